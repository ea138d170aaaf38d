"""The rules and the deal as a record of plain numbers, which is all that compiled code can read."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from warlab.cards import ACE, JOKER, MAX_CARDS
from warlab.games.dealing import Dealer
from warlab.games.flip import who_wins, worth
from warlab.history import NOBODY
from warlab.rules import (
    PointsRules,
    Rules,
    WarRules,
    at_limit,
    can_cycle,
)
from warlab.simulation.result_table import CUT_OFF, DRAW, WIN, IntArray

State: TypeAlias = Any  # one game's fields: a NumPy record of the type STATE, below
States: TypeAlias = NDArray[np.void]
Engine: TypeAlias = Callable[[States, int, IntArray], None]  # such as `play.play_games`

LAST_CARD, REUSE, LOSE, DRAW_AT_ONCE = range(4)
WHEN_SHORT = {"last_card": LAST_CARD, "reuse": REUSE, "lose": LOSE, "draw": DRAW_AT_ONCE}
AT_LIMIT = {"cut_off": CUT_OFF, "most_cards": WIN, "draw": DRAW}

RANDOM, WON_PILE, AS_LAID, BY_RANK, SEAT_ORDER, WINNER_FIRST, LOSER_FIRST = range(7)
PICKUPS = {  # each pickup as a basic order, and whether that order is reversed
    "random": (RANDOM, False),
    "won_pile": (WON_PILE, False),
    "as_laid": (AS_LAID, False),
    "newest_first": (AS_LAID, True),
    "low_first": (BY_RANK, False),
    "high_first": (BY_RANK, True),
    "seat_order": (SEAT_ORDER, False),
    "winner_first": (WINNER_FIRST, False),
    "loser_first": (LOSER_FIRST, False),
}

# Both piles live in one array: player 1's in the first PILE_SPACE bytes, and player 2's after.
# Cards leave at a pile's head and are added at its tail, so the pile drifts along the array. It is
# moved back to the start of its space once its head passes MAX_HEAD.
MAX_HEAD = 2_000
# Beyond MAX_HEAD there must be space for the cards laid in one round, and then for a whole pile.
# The 200 is a margin: up to 64 rounds are played between checks of the head, and a few bytes are
# written past the end of a pile.
PILE_SPACE = MAX_HEAD + 2 * MAX_CARDS + 200

# The fields of a state, in groups. A flag is stored as 0 or 1.
#
# The deal: the first `first_pile` cards are shuffled, and the rest are shuffled separately. Hand 1
# is then `size1` cards from index 0, and hand 2 is `size2` cards from `start2`, `stride` apart.
DEAL = ["shuffle", "first_pile", "size1", "size2", "start2", "stride"]
GAME_RULES = ["points", "egyptian", "scores_cards", "max_rounds", "at_limit", "can_cycle"]
ROUND_RULES = ["face_down", "when_short", "has_won_pile", "ace", "doubles", "sandwiches"]
# The position. Player 1's pile starts at index `head1` and has `held1` cards, and likewise for
# player 2. With the "won_pile" pickup, the cards from index `won_pile_start1` on have been won but
# not yet shuffled. `wind_or_starter` has two uses: in take-all War it is 1 while the wind is
# turned, and in Egyptian War it is the player (0 or 1) who starts the next round.
POSITION = [
    "head1",
    "head2",
    "held1",
    "held2",
    "won_pile_start1",
    "won_pile_start2",
    "wind_or_starter",
]
# A saved position can repeat only when the same two cards are on top. So, to find a cycle,
# play pauses for a full comparison whenever the `pair_index` of the top cards equals `pause_on`.
PROGRESS = ["ending", "pause_on", "rounds", "flips", "wars"]
# The lead is player 1's score minus player 2's. `last_lead` is the latest lead that wasn't 0.
LEADS = ["lowest_lead", "highest_lead", "last_lead", "lead_changes"]
STATISTICS = ["with_statistics", "double_wars", "deepest_war", "aces_captured", *LEADS]
STATE_COUNT = 4  # one to play on, and three spares for finding cycles
STATE = np.dtype(
    [
        *[(name, np.int64) for name in DEAL + GAME_RULES + ROUND_RULES],
        *[(name, np.int64) for name in POSITION + PROGRESS + STATISTICS],
        *[(name, np.uint64) for name in ("seed", "key", "stream")],
        ("snap_chance", np.float64),
        ("pickups", np.int64, (2, 2)),  # for each player, an entry of PICKUPS
        ("outcomes", np.int8, (2, 256, 2, 4)),  # see the function `outcomes`
        ("counts", np.int64, 16),  # scratch space for sorting cards
        ("cards", np.uint8, MAX_CARDS),  # the cards before the shuffle
        ("deck", np.uint8, MAX_CARDS),  # the cards after the shuffle
        ("piles", np.uint8, 2 * PILE_SPACE),
    ]
)


def make_states(rules: Rules, dealer: Dealer, seed: int) -> States:
    """Return the states that the engine works on, with the rules and the cards filled in."""
    aces = getattr(rules, "aces", "high")
    cards = [worth(rank, aces) for pile in dealer.piles for rank in pile.ranks]
    first_pile = len(dealer.piles[0])
    # Deal the cards' indexes in place of the cards, to learn where each hand's cards come from.
    piles = [range(first_pile), range(first_pile, len(cards))][: len(dealer.piles)]
    places1, places2 = cast(tuple[range, range], dealer.split(piles))

    states = np.zeros(STATE_COUNT, STATE)
    states["cards"][:, : len(cards)] = cards
    states["seed"], states["shuffle"], states["first_pile"] = seed, dealer.shuffle, first_pile
    states["size1"], states["size2"] = len(places1), len(places2)
    states["start2"], states["stride"] = places2.start, places2.step
    if isinstance(rules, PointsRules):
        states["points"], states["outcomes"] = True, outcomes(rules)
        states["scores_cards"] = rules.scoring == "cards"
        return states

    states["max_rounds"], states["at_limit"] = rules.max_rounds, AT_LIMIT[at_limit(rules)]
    states["can_cycle"] = can_cycle(rules)
    if isinstance(rules, WarRules):
        states["outcomes"], states["ace"] = outcomes(rules), worth(ACE, aces)
        states["face_down"], states["when_short"] = rules.face_down, WHEN_SHORT[rules.when_short]
        states["pickups"] = [PICKUPS[pickup] for pickup in rules.pickups]
        states["has_won_pile"] = "won_pile" in rules.pickups
    else:
        states["egyptian"], states["snap_chance"] = True, rules.snap_chance
        states["doubles"], states["sandwiches"] = "double" in rules.snaps, "sandwich" in rules.snaps
    return states


@lru_cache
def outcomes(rules: PointsRules | WarRules) -> NDArray[np.int8]:
    """Return a lookup table of every possible flip: `outcomes[wind, 16 * card1 + card2, coin]`.

    `wind` is 1 if the lower card wins, and `coin` is the toss that orders a random pickup.

    An entry holds player 1's gain (1, -1, or 0 for a tie), and then the two cards in the order in
    which the winner picks them up. With it, a flip takes the same few steps under any rules.
    """
    table = np.zeros((2, 256, 2, 4), np.int8)
    pickups = rules.pickups if isinstance(rules, WarRules) else ("as_laid", "as_laid")
    for rank1, rank2 in product(range(2, JOKER + 1), repeat=2):
        higher = who_wins(rules, rank1, rank2)
        if higher == NOBODY:
            continue
        card1, card2 = worth(rank1, rules.aces), worth(rank2, rules.aces)
        for wind, coin in product((0, 1), repeat=2):
            won = (higher == 1) != wind
            order, backwards = PICKUPS[pickups[0 if won else 1]]
            # Whether each pickup order puts player 2's card first, before any reversal.
            swaps = {RANDOM: coin, BY_RANK: card2 < card1, WINNER_FIRST: not won, LOSER_FIRST: won}
            pair = (card2, card1) if swaps.get(order, False) != backwards else (card1, card2)
            table[wind, 16 * card1 + card2, coin, :3] = (1 if won else -1, *pair)
    return table
