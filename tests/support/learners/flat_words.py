import random
import time

suits = ["Hearts", "Diamonds", "Clubs", "Spades"]
ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]

deck = []
for suit in suits:
    for rank in ranks:
        deck.append(rank + " of " + suit)
random.shuffle(deck)

mine = deck[:26]
theirs = deck[26:]
name = input("What is your name? ")
my_score = 0
their_score = 0
while len(mine) > 0:
    input("Press Enter to flip")
    my_card = mine.pop(0)
    their_card = theirs.pop(0)
    print(name, "has", my_card, "and the computer has", their_card)
    time.sleep(1)
    if ranks.index(my_card.split()[0]) > ranks.index(their_card.split()[0]):
        my_score += 1
    elif ranks.index(my_card.split()[0]) < ranks.index(their_card.split()[0]):
        their_score += 1
print("Final score:", my_score, "to", their_score)
