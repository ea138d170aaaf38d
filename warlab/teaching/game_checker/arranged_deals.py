"""Deals of the whole deck, arranged so that the result doesn't depend on the pickup order.

If the won cards are shuffled, or may go under in any order, either player can win an ordinary
deal, so it tests nothing. The deals here end before the order matters. Each has a few opening
rounds and one long chain of wars, so that a single flip decides who takes nearly every card.

These are only candidates. test_cases.py works out the correct answers for each one, and drops the
deal if that takes too long or its game might never end.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import TypeAlias

from warlab.cards import WINDMILL
from warlab.games.flip import who_wins
from warlab.randomness import Stream
from warlab.rules import WarRules
from warlab.teaching.game_checker.expected import Deal

# A plan describes a deal from the top of the hands down. Each item gives a card to both players:
# a pair of ranks means exactly those, TIE means any two equal cards, and FACE_DOWN any two cards.
TIE, FACE_DOWN = "tie", "face down"
Plan: TypeAlias = list[tuple[int, int] | str]

RANDOM_OPENINGS = 60  # how many plans begin with a random mixture of wars and ordinary rounds


def arranged_deals(rules: WarRules) -> Iterator[Deal]:
    """Yield a deal for each plan, except where the deck lacks the cards that the plan needs."""
    stream = Stream(3)
    for plan in _plans(rules, stream):
        if deal := _deal_by_plan(plan, rules.deck.ranks, stream):
            yield deal


def ranks_by_strength(rules: WarRules) -> list[int]:
    """Return the deck's ranks, without Windmills, from the weakest to the strongest."""
    ranks = sorted(set(rules.deck.ranks) - {WINDMILL})
    return sorted(ranks, key=lambda rank: sum(who_wins(rules, rank, each) == 1 for each in ranks))


def _plans(rules: WarRules, stream: Stream) -> Iterator[Plan]:
    size = len(rules.deck) // 2
    war: Plan = [TIE, *[FACE_DOWN] * rules.face_down]
    ranks = ranks_by_strength(rules)

    def then_wars(opening: Plan) -> Plan:
        """Fill the rest of the hands with one war after another."""
        return (opening + war * size)[:size]

    yield [*then_wars([])[:-1], TIE]  # nothing but ties: a draw

    # Test how each pair of ranks is compared, with two deals. In the first, the pair is played in
    # the opening rounds, and the cards won there then decide the chain of wars. In the second, the
    # pair itself ends the chain.
    # `repeats` is the number of opening rounds. It is chosen so that the last cards dealt are a
    # tie. With no cards face down it must be even, so that the cards left over can all form ties.
    repeats = 2 if rules.face_down == 0 else (size - 2) % len(war) + 1
    wars = war * ((size - 2) // len(war))
    for pair in permutations(ranks, 2):
        yield then_wars([pair] * repeats)
        yield wars + [pair] * (size - len(wars))

    # Now make openings that include wars. Player 1 wins only high cards in them, and player 2 only
    # low ones, so player 1 wins the last war in whatever order those cards were picked up. Each
    # opening is then used again with the players swapped. `stream.word() % 3` is 0, 1 or 2.
    for _ in range(RANDOM_OPENINGS if len(ranks) >= 4 else 0):
        high: Plan = war * (stream.word() % 3) + [(ranks[-1], ranks[-2])] * (1 + stream.word() % 2)
        low: Plan = [(ranks[0], ranks[1])] * (stream.word() % 3)
        opening = low + high if stream.word() % 2 else high + low
        yield then_wars(opening)
        yield then_wars([slot if isinstance(slot, str) else slot[::-1] for slot in opening])


def _deal_by_plan(plan: Plan, deck: list[int], stream: Stream) -> Deal | None:
    """Deal the deck as the plan says, or return None if it doesn't have the cards for that."""
    unused = stream.shuffled(deck)
    pairs = {}
    # Fill the positions that need particular ranks first, then the ties, and the face-down ones
    # last, since any leftover cards will do for those. (False sorts before True.)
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
