import csv
import random

with open("my_deck.csv") as file:
    deck = list(csv.DictReader(file))
random.shuffle(deck)

hand1 = deck[:26]
hand2 = deck[26:]
score1 = score2 = 0
for card1, card2 in zip(hand1, hand2):
    print(card1["picture"], card2["picture"])
    if int(card1["points"]) > int(card2["points"]):
        score1 += 1
    if int(card2["points"]) > int(card1["points"]):
        score2 += 1
print("Result", score1, score2)
