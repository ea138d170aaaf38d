import itertools, random, sys

SUITS = "H D S C".split()
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def main():
    deck = list(itertools.product(SUITS, RANKS))
    random.shuffle(deck)
    hands = [deck[:26], deck[26:]]
    points = [0, 0]
    while hands[0]:
        up = [hand.pop(0) for hand in hands]
        print(up)
        first, second = RANKS.index(up[0][1]), RANKS.index(up[1][1])
        if first != second:
            points[first < second] += 1
    print("points", points)
    sys.exit(0)


if __name__ == "__main__":
    main()
