"""Right games of War, written in the styles that students use. `edited` makes one wrong."""

import inspect
import linecache
import random
from collections import deque

import numpy as np

import warlab as wl


def edited(function, *changes):
    """The function, with each old text of its source replaced by the new, as if in a cell."""
    source = inspect.getsource(function)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    name, names = f"<cell {hash(source)}>", dict(function.__globals__)
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), names)
    return names[function.__name__]


def who_won(pile1, pile2):
    if len(pile1) > 0:
        return 1
    if len(pile2) > 0:
        return 2
    return 0


def not_written_yet(pile1, pile2):
    return ...


def popping(pile1, pile2):
    table1, table2 = [], []
    rounds = 0
    while len(pile1) > 0 and len(pile2) > 0:
        if not table1:
            rounds += 1
        card1 = pile1.pop(0)
        card2 = pile2.pop(0)
        table1.append(card1)
        table2.append(card2)
        if card1 > card2:
            pile1.extend(table1 + table2)
            table1, table2 = [], []
        elif card2 > card1:
            pile2.extend(table2 + table1)
            table1, table2 = [], []
    return who_won(pile1, pile2)


def slicing(me, you):
    turns = 0
    while me and you:
        turns += 1
        n = 1
        while n < min(len(me), len(you)) and me[n - 1] == you[n - 1]:
            n += 1
        if me[n - 1] > you[n - 1]:
            me, you = me[n:] + me[:n] + you[:n], you[n:]
        elif me[n - 1] < you[n - 1]:
            me, you = me[n:], you[n:] + you[:n] + me[:n]
        else:
            me, you = me[n:], you[n:]
    return who_won(me, you), turns


def indexing(a, b):
    i = start = 0
    while i < len(a) and i < len(b):
        i = i + 1
        if a[i - 1] > b[i - 1]:
            a += a[start:i] + b[start:i]
            start = i
        if b[i - 1] > a[i - 1]:
            b += b[start:i] + a[start:i]
            start = i
    if len(a) == len(b):
        return 0
    return 1 if len(a) > len(b) else 2


def with_deques(hand1, hand2):
    piles, tables = (deque(hand1), deque(hand2)), ([], [])
    while all(piles):
        for pile, table in zip(piles, tables, strict=True):
            table.append(pile.popleft())
        if tables[0][-1] != tables[1][-1]:
            best = int(tables[1][-1] > tables[0][-1])
            piles[best].extend(tables[best] + tables[1 - best])
            tables = [], []
    return np.int64(bool(piles[0]) + 2 * bool(piles[1]))


def with_classes(first, second):
    class Player:
        def __init__(self, cards):
            self.cards = cards
            self.laid = []

        def flip(self):
            self.laid.append(self.cards.pop(0))
            return self.laid[-1]

        def take(self, loser):
            self.cards = self.cards + self.laid + loser.laid
            self.laid, loser.laid = [], []

    ana, ben = Player(first), Player(second)
    while ana.cards and ben.cards:
        difference = ana.flip() - ben.flip()
        if difference > 0:
            ana.take(ben)
        elif difference < 0:
            ben.take(ana)
    return who_won(ana.cards, ben.cards)


def with_arrays(x, y):
    x, y, k = np.array(x), np.array(y), 0
    while k < x.size and k < y.size:
        k += 1
        if x[k - 1] > y[k - 1]:
            x, y, k = np.concatenate([x[k:], x[:k], y[:k]]), y[k:], 0
        elif x[k - 1] < y[k - 1]:
            x, y, k = x[k:], np.concatenate([y[k:], y[:k], x[:k]]), 0
    return who_won(x[k:], y[k:])


def recursive(a, b, x=(), y=()):
    if not a or not b:
        return 1 if a else 2 if b else 0
    x, y = [*x, a[0]], [*y, b[0]]
    if a[0] == b[0]:
        return recursive(a[1:], b[1:], x, y)
    if a[0] > b[0]:
        return recursive(a[1:] + x + y, b[1:])
    return recursive(a[1:], b[1:] + y + x)


def from_the_end(deck1, deck2):
    decks = {1: deck1[::-1], 2: deck2[::-1]}
    pot = {1: [], 2: []}
    while True:
        try:
            for player in decks:
                pot[player].append(decks[player][-1])
        except IndexError:
            return who_won(decks[1], decks[2])
        up1, up2 = decks[1].pop(), decks[2].pop()
        print(f"{up1} against {up2}")
        if up1 != up2:
            winner, loser = (1, 2) if up1 > up2 else (2, 1)
            for card in pot[winner] + pot[loser]:
                decks[winner].insert(0, card)
            pot = {1: [], 2: []}


def shuffling(p1, p2):
    pot = []
    for turn in range(100_000):  # noqa: B007
        if not p1 or not p2:
            break
        pot += [p1.pop(0), p2.pop(0)]
        if pot[-2] != pot[-1]:
            winner = p1 if pot[-2] > pot[-1] else p2
            random.shuffle(pot)
            winner.extend(pot)
            pot = []
    return who_won(p1, p2)


def three_down(north, south):
    rounds = 0
    while north and south:
        rounds += 1
        mine, theirs = [north.pop(0)], [south.pop(0)]
        while mine[-1] == theirs[-1]:
            if not north or not south:
                return who_won(north, south), rounds
            mine += [north.pop(0) for _ in range(min(4, len(north)))]
            theirs += [south.pop(0) for _ in range(min(4, len(south)))]
        if mine[-1] > theirs[-1]:
            north += np.random.permutation(mine + theirs).tolist()
        else:
            south += np.random.permutation(theirs + mine).tolist()
    return who_won(north, south), rounds


def setting_aside(hand1, hand2):
    hands, won, pot = [hand1, hand2], [[], []], []
    while hands[0] + won[0] and hands[1] + won[1]:
        for i in (0, 1):
            if not hands[i]:
                hands[i], won[i] = random.sample(won[i], len(won[i])), []
            pot.append(hands[i].pop(0))
        if pot[-2] != pot[-1]:
            won[pot[-1] > pot[-2]] += pot
            pot = []
    return who_won(hands[0] + won[0], hands[1] + won[1])


def two_beats_ace(rank, other):
    return rank == 2 if {rank, other} == {2, 14} else rank > other


def house_rules(left, right):
    table, rounds = [], 0
    while left and right and rounds < 100:
        table = [right.pop(0), left.pop(0), *table]
        if table[0] != table[1]:
            (left if two_beats_ace(table[1], table[0]) else right).extend(table)
            table = []
            rounds += 1
    if len(left) == len(right):
        return 0
    return 1 if len(left) > len(right) else 2


HOUSE_RULES = wl.WarRules(
    face_down=0, beats=two_beats_ace, pickup="newest_first", max_rounds=100, at_limit="most_cards"
)


def as_in_lesson_1(A, B):  # noqa: N803
    score1 = 0
    score2 = 0
    i = 0
    while i < 26:
        if A[i] > B[i]:
            score1 = score1 + 1
        elif B[i] > A[i]:
            score2 = score2 + 1
        i = i + 1
    return score1, score2


def as_in_matlab(hand1, hand2):
    a, b = np.array(hand1), np.array(hand2)
    return np.array([np.sum(a > b), np.sum(a < b)])


def capturing(mine, yours):
    scores, waiting = [0, 0], 0
    for my_card, your_card in zip(mine, yours, strict=True):
        waiting += 2
        if my_card != your_card:
            scores[your_card > my_card] += waiting
            waiting = 0
    return scores
