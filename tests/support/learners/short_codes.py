from random import shuffle
from time import sleep

ORDER = "2 3 4 5 6 7 8 9 10 J Q K A".split()

def power(c):
    return ORDER.index(c[:-1])

cards = [r + s for r in ORDER for s in "hdcs"]
shuffle(cards)
p1, p2 = cards[::2], cards[1::2]
pot = []
for turn in range(200):
    if not p1 or not p2:
        break
    a = p1.pop(0); b = p2.pop(0)
    print(a, "vs", b)
    sleep(0.5)
    pot += [a, b]
    if power(a) > power(b):
        p1 += pot; pot = []
    elif power(b) > power(a):
        p2 += pot; pot = []
print("Cards left:", len(p1), len(p2))
