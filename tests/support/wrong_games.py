"""One game of each family with its choices left open, and the wrong ways to make them."""

import random
from itertools import combinations

from warlab.cards import RANK_LABELS


def worths(rules):
    """What each rank of the deck is worth in a right game."""
    ranks = sorted(set(rules.deck.ranks) - {0})
    return {rank: 1 if (rank, rules.aces) == (14, "low") else rank for rank in ranks}


def reordered(worth):
    """Each swap of two ranks, each turn of their order, two ranks made equal, and habits."""
    order = sorted(worth, key=worth.get)
    for a, b in combinations(order, 2):
        yield f"{a} and {b} swapped", worth | {a: worth[b], b: worth[a]}
    for turn in range(1, len(order)):
        turned = order[turn:] + order[:turn]
        yield f"{turned[0]} lowest", {rank: place for place, rank in enumerate(turned)}
        yield f"{turned[0]} equal to {turned[-1]}", worth | {turned[0]: worth[turned[-1]]}
    habits = {"str": str, "label": RANK_LABELS.get, "backwards": lambda rank: -rank, "as is": int}
    habits |= {"% 13": lambda rank: rank % 13, "% 14": lambda rank: rank % 14}
    habits["pictures are 10"] = lambda rank: min(rank, 10)
    for name, habit in habits.items():
        yield name, {rank: habit(rank) for rank in worth}


def flips_by(worth):
    """{(rank 1, rank 2): the winner of their flip}"""
    return {(a, b): (worth[a] > worth[b]) + 2 * (worth[a] < worth[b]) for a in worth for b in worth}


def right_flips(rules):
    """The winner of each flip by these rules."""
    flips = flips_by(worths(rules))
    for a, b in flips if rules.beats else []:
        if 15 not in (a, b):
            flips[a, b] = rules.beats(a, b) + 2 * rules.beats(b, a)
    return flips


def wrong_orders(rules):
    """The flips of each wrong order of the ranks, and of each wrong winner of every tie."""
    right = right_flips(rules)
    tables = {name: flips_by(worth) for name, worth in reordered(worths(rules))}
    for player in (1, 2):
        tables[f"ties to {player}"] = {pair: winner or player for pair, winner in right.items()}
    return {name: flips for name, flips in tables.items() if flips != right}


def wrong_pairs(rules):
    """The flips of each game that has just one pair of ranks wrong."""
    right = right_flips(rules)
    return {
        f"{pair} to {winner}": right | {pair: winner}
        for pair in right
        for winner in {0, 1, 2} - {right[pair]}
    }


def points(rules, flips=None, mistake=""):
    """A points game that counts on whole hands, as most do."""
    flips, rounds = flips or right_flips(rules), len(rules.deck) // 2
    prize = 2 if rules.scoring == "cards" else 1

    def game(hand1, hand2):
        scores, ties = [0, 0, 0], 0
        for i in range(rounds):
            winner = flips[hand1[i], hand2[i]]
            captures = (rules.scoring == "cards") != (mistake == "the other scoring")
            if winner:
                kept = min(ties, 1) if mistake == "only one tie is kept" else ties
                scores[winner] += prize * (1 + kept * captures)
                scores[winner] += mistake == "a bonus for aces" and 14 in (hand1[i], hand2[i])
                scores[3 - winner] -= mistake == "the loser pays"
                ties = 0
            else:
                ties += 1
                scores[1] += mistake == "a tie scores for both"
                scores[2] += mistake in ("a tie scores for both", "a tie scores for 2")
                scores[1] += mistake == "a second tie scores" and ties == 2
                scores[1] += mistake == "a last tie scores" and i == rounds - 1
            if mistake == "it stops when one is sure to win" and max(scores) > prize * rounds / 2:
                break
        return sorted(scores[1:]) if mistake == "lower score first" else scores[1:]

    return game


POINTS_MISTAKES = [
    "the other scoring",
    "only one tie is kept",
    "a bonus for aces",
    "the loser pays",
]
POINTS_MISTAKES += ["a tie scores for both", "a tie scores for 2", "a second tie scores"]
POINTS_MISTAKES += ["a last tie scores", "it stops when one is sure to win", "lower score first"]


def take_all(rules, flips=None, *, in_wars=None, in_wind=None, sorting=None, mistake=""):
    """Take-all War that returns only its winner, which gives the least away."""
    right = right_flips(rules)
    flips, sorting = flips or right, sorting or worths(rules)
    in_wars, in_wind = in_wars or flips, in_wind or flips

    def game(hand1, hand2):
        hands, turned = {1: hand1, 2: hand2}, False
        for _ in range(100_000 if rules.has_chance else 3000):
            laid, winner, wars = {1: [], 2: []}, 0, 0
            while not winner:
                if not hand1 or not hand2:
                    return 1 if hand1 else 2 if hand2 or mistake == "no draws" else 0
                down = rules.face_down if wars else 0
                down += mistake == f"one more down in war {wars}"
                for player, hand in hands.items():
                    laid[player] += hand[: down + 1]
                    del hand[: down + 1]
                pair = laid[1][-1], laid[2][-1]
                turned ^= pair.count(0) == 1
                winner = (in_wind if turned else in_wars if wars else flips).get(pair, 0)
                winner = 3 - winner if winner and turned else winner
                winner = winner or int(mistake == f"1 wins tie {wars + 1}")
                wars += not winner
            won = laid[winner] + laid[3 - winner]
            if mistake == f"war {wars} is picked up backwards":
                won.reverse()
            if mistake == f"war {wars} loses the tied cards":
                won = list(pair)
            if rules.pickup == "random":
                random.shuffle(won)
            elif rules.pickup == "high_first":
                won.sort(key=sorting.get, reverse=True)
            hands[winner] += won
        return None

    return game


WAR_MISTAKES = ["no draws", "1 wins tie 1", "1 wins tie 2", "1 wins tie 3"]
WAR_MISTAKES += [f"one more down in war {wars}" for wars in (1, 2, 3)]
WAR_MISTAKES += [f"war {wars} loses the tied cards" for wars in (1, 2, 3)]
PICKUP_MISTAKES = [f"war {wars} is picked up backwards" for wars in (0, 1, 2, 3)]


def beggar(demands):
    """Beggar-my-neighbour, in which each rank demands so many cards."""

    def game(hand1, hand2):
        hands, player = {1: hand1, 2: hand2}, 1
        for _ in range(3000):
            if not hand1 or not hand2:
                return 1 if hand1 else 2
            table, owed = [], 0
            while hands[player]:
                table.append(hands[player].pop(0))
                if demands[table[-1]] or not owed:
                    player, owed = 3 - player, demands[table[-1]]
                elif (owed := owed - 1) == 0:
                    break
            player = 3 - player
            hands[player] += table
        return None

    return game


def wrong_demands(right):
    """Each swap of two ranks' demands, each turn of their order, and each demand one out."""
    ranks, demands = list(right), list(right.values())
    tables = [right | {a: right[b], b: right[a]} for a, b in combinations(right, 2)]
    tables += [dict(zip(ranks[n:] + ranks[:n], demands, strict=True)) for n in range(len(ranks))]
    tables += [right | {rank: abs(right[rank] + more)} for rank in right for more in (-1, 1)]
    return [table for table in tables if table != right]
