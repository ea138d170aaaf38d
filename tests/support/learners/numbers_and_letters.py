import random

deck = [2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K", "A"] * 4
faces = {"J": 11, "Q": 12, "K": 13, "A": 14}
players = ["Jack", "Ace"]
random.shuffle(deck)
left = deck[:26]
right = deck[26:]
how_many = int(input("How many rounds? "))
for n in range(how_many):
    a = left.pop(0)
    b = right.pop(0)
    print("<" + str(a) + ">", b)
    if faces.get(a, a) > faces.get(b, b):
        print(players[0], "wins it")
    elif a != b:
        print(players[1], "wins it")
print("That's all")
