"""Deals of the whole deck, arranged so that the result doesn't depend on the pickup order.

If the won cards are shuffled, or may go under in any order, either player can win an ordinary
deal, so it tests nothing. The deals here end before the order matters. Each has a few opening
rounds and one long chain of wars, so that a single flip decides who takes nearly every card.

These are only candidates: test_cases.py solves each one, and drops those that it can't use.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import TypeAlias

from warlab.cards import WINDMILL
from warlab.chance import Stream
from warlab.games.flip import who_wins
from warlab.rules import WarRules
from warlab.teaching.game_checker.expected import Deal

# A plan says what each position of the two hands holds: two given ranks, any two equal cards, or
# any two cards at all.
TIE, FACE_DOWN = "tie", "face down"
Plan: TypeAlias = list[tuple[int, int] | str]

MIXED_DEALS = 60


def arranged_deals(rules: WarRules) -> Iterator[Deal]:
    """Yield the deals that this deck has the right cards for."""
    stream = Stream(3)
    for plan in _plans(rules, stream):
        if deal := _deal_by_plan(plan, rules.deck.ranks, stream):
            yield deal


def ranks_by_strength(rules: WarRules) -> list[int]:
    """Return the deck's ranks, without Windmills, in order of how many others each one beats."""
    ranks = sorted(set(rules.deck.ranks) - {WINDMILL})
    return sorted(ranks, key=lambda rank: sum(who_wins(rules, rank, each) == 1 for each in ranks))


def _plans(rules: WarRules, stream: Stream) -> Iterator[Plan]:
    size = len(rules.deck) // 2
    war: Plan = [TIE, *[FACE_DOWN] * rules.face_down]
    ranks = ranks_by_strength(rules)

    def then_wars(opening: Plan) -> Plan:
        return (opening + war * size)[:size]

    yield [*then_wars([])[:-1], TIE]  # nothing but ties: a draw

    # Each pair of ranks decides a game twice: in the opening rounds, and in the last war.
    # With no cards face down, all the other cards must tie, so the pair has to be played twice.
    # Otherwise it is repeated until the chain of wars would end on a tie in the last position.
    repeats = 2 if rules.face_down == 0 else (size - 2) % len(war) + 1
    wars = war * ((size - 2) // len(war))
    for pair in permutations(ranks, 2):
        yield then_wars([pair] * repeats)
        yield wars + [pair] * (size - len(wars))

    # Openings with wars in them. If both players win cards, one wins high ones and the other low
    # ones, so that those cards can decide the last war in whatever order they were picked up.
    for _ in range(MIXED_DEALS if len(ranks) >= 4 else 0):
        high: Plan = war * (stream.word() % 3) + [(ranks[-1], ranks[-2])] * (1 + stream.word() % 2)
        low: Plan = [(ranks[0], ranks[1])] * (stream.word() % 3)
        opening = low + high if stream.word() % 2 else high + low
        yield then_wars(opening)
        yield then_wars([slot if isinstance(slot, str) else slot[::-1] for slot in opening])


def _deal_by_plan(plan: Plan, deck: list[int], stream: Stream) -> Deal | None:
    """Deal the deck as the plan says, or return None if it doesn't have the cards for that."""
    unused = stream.shuffled(deck)
    pairs = {}
    # Place the given ranks first, then the ties, and then whatever is left.
    for position in sorted(range(len(plan)), key=lambda i: (plan[i] == FACE_DOWN, plan[i] == TIE)):
        slot = plan[position]
        if isinstance(slot, str):
            ties = ((rank, rank) for rank in unused if slot == TIE and unused.count(rank) > 1)
            slot = next(ties, None) or (unused[0], unused[1])
        for rank in slot:
            if rank not in unused:
                return None
            unused.remove(rank)
        pairs[position] = slot
    first, second = zip(*(pairs[position] for position in range(len(plan))), strict=True)
    return (*first, *unused), second  # an odd card goes to player 1
