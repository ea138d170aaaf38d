import random


def one_game():
    deck = [f"{suit}-{number}" for suit in "CDHS" for number in range(2, 15)]
    random.shuffle(deck)
    first, second = deck[:26], deck[26:]
    print("Top card:", first[0])
    lead = 0
    while first:
        a = int(first.pop(0)[2:])
        b = int(second.pop(0)[2:])
        if a > b:
            lead += 1
        elif b > a:
            lead -= 1
    return lead


draws = 0
for game in range(10_000):
    if one_game() == 0:
        draws += 1
print("Draws:", draws)
