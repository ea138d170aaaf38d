import collections
import random
import sys

sys.stdout.reconfigure(encoding="utf-8")
Karte = collections.namedtuple("Karte", "face suit")
FACES = "23456789TJQKA"
RED, RESET = "\033[31m", "\033[0m"


def play(piles):
    won = collections.Counter()
    while piles["Ana"]:
        table = {who: pile.pop(0) for who, pile in piles.items()}
        print(RED + table["Ana"].face + table["Ana"].suit + RESET)
        won[max(table, key=lambda who: FACES.index(table[who].face))] += 1
    return won


pack = random.sample([Karte(face, suit) for face in FACES for suit in "♡♢♧♤"], 52)
piles = {"Ana": pack[:26], "Ben": pack[26:]}
print("Won:", dict(play(piles)))
