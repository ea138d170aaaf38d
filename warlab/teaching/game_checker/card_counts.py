"""Detect cards that are lost or duplicated, by measuring the student's lists as the game runs.

When the won cards are shuffled or may go under in any order, a few missing cards seldom change who
can win, so the function's answers alone may never show the fault.
"""

from collections import deque
from collections.abc import Callable, Mapping
from types import FrameType, ModuleType
from typing import Any

from warlab.games.flip import who_wins
from warlab.rules import WarRules
from warlab.teaching.game_checker.arranged_deals import ranks_by_strength
from warlab.teaching.game_checker.attempts import Fault, Runner
from warlab.teaching.game_checker.expected import Deal
from warlab.teaching.game_checker.test_cases import short_trial
from warlab.user_code.guard import Guard, StudentError, Typist, seeded_by

MEASURED_STEPS = 2_000  # the most lines that are run in one measured game
WARS = {1: "a war", 2: "a double war", 3: "a triple war"}


def cards_lost_in_a_war(runner: Runner) -> Fault | None:
    """Return a fault if the winner ends a game with the wrong number of cards, or else None.

    First we have to find which of the student's lists is the winner's pile. It is the one that
    ends up with every card in two games without ties. If there is none, nothing is reported.
    """
    rules = runner.rules
    if not isinstance(rules, WarRules) or runner.whole_deck_only:
        return None
    low, high = ranks_by_strength(rules)[0], ranks_by_strength(rules)[-1]
    if who_wins(rules, high, low) != 1:  # a deck of one rank, or an unusual `beats` rule
        return None

    def play(winner: int, wars: int, rounds: int) -> tuple[Deal, int, dict[str, int]]:
        """Play some wars, then some rounds. Return the deal, its size, and each list's size."""
        # The game ends with an ordinary round, so no early `return` can skip the war's pickup.
        # The winner has one card that is never played. A list of all the cards played therefore
        # ends one card short, and is not mistaken for the winner's pile.
        ties = (low,) * wars * (1 + rules.face_down)
        hands = (*ties, *[high] * (rounds + 1)), (*ties, *[low] * rounds)
        deal = hands if winner == 1 else hands[::-1]
        dealt = len(deal[0] + deal[1])
        return deal, dealt, _measure(runner.function, deal, Typist(runner.inputs)).sizes

    for winner in (1, 2):
        (_, dealt, sizes), (_, more_dealt, more_sizes) = play(winner, 0, 2), play(winner, 0, 3)
        piles = [
            name for name in sizes if (sizes[name], more_sizes.get(name)) == (dealt, more_dealt)
        ]
        for wars, description in WARS.items() if piles else ():
            deal, dealt, sizes = play(winner, wars, 2)
            trial = short_trial(rules, deal, runner.any_pickup)
            if trial and sizes and all(sizes.get(name, dealt) != dealt for name in piles):
                finding = (
                    f"{dealt} cards were dealt, and player {winner} wins them all, but {piles[0]}"
                    f" ends with {sizes[piles[0]]}. After {description}, does the winner take every"
                    " card on the table, exactly once?"
                )
                return runner.call(trial), [finding]
    return None


def multiplying_cards(function: Callable[..., object], deal: Deal, typist: Typist) -> str:
    """Play this deal, and describe a pile that grows to twice the cards dealt, or return ""."""
    too_large = _measure(function, deal, typist).too_large
    if too_large is None:
        return ""
    name, size = too_large
    return (
        f"In your game the cards multiply: {len(deal[0] + deal[1])} were dealt, but {name} came to"
        f" hold {size}. Is the table emptied each time that it is won?"
    )


class _ListMeasurer(Guard):
    """A guard that measures the student's lists before every line.

    Attributes:
        sizes: The latest size of each list, by name. It is emptied if the game doesn't finish.
        too_large: The name and size of the first pile to hold more than `limit` cards. A pile is
            a list that has shrunk at least once; one that only grows may just be a log.
    """

    def __init__(self, typist: Typist, limit: int) -> None:
        super().__init__(MEASURED_STEPS, typist)
        self.limit = limit
        self.sizes: dict[str, int] = {}
        self.too_large: tuple[str, int] | None = None
        self._piles: set[str] = set()

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        used_globals = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
        for name, cards in _lists_in({**used_globals, **frame.f_locals}).items():
            if len(cards) < self.sizes.get(name, 0):
                self._piles.add(name)
            self.sizes[name] = len(cards)
            if name in self._piles and len(cards) > self.limit:
                self.too_large = self.too_large or (name, len(cards))
        return super().on_line(frame, event, value)


def _measure(function: Callable[..., object], deal: Deal, typist: Typist) -> _ListMeasurer:
    hands = [list(hand) for hand in deal]
    measurer = _ListMeasurer(typist, limit=2 * len(deal[0] + deal[1]))
    try:
        with seeded_by(hands):
            measurer.call(function, *hands)
    except StudentError:
        measurer.sizes.clear()
    return measurer


def _lists_in(variables: Mapping[str, Any], depth: int = 2) -> dict[str, Any]:
    """Return the lists and deques among some variables, by name.

    That includes those inside an object, or inside a pair or dict of piles, which get names such
    as `player.cards` and `piles[0]`.
    """
    found = {}
    for name, value in variables.items():
        parts = {}
        if isinstance(value, list | deque):
            found[name] = value
        if isinstance(value, list | tuple) and len(value) <= 3:
            parts = {f"{name}[{index}]": item for index, item in enumerate(value)}
        elif isinstance(value, dict) and len(value) <= 10:
            parts = {f"{name}[{key!r}]": item for key, item in value.items()}
        elif not isinstance(value, ModuleType) and not callable(value):
            attributes = getattr(value, "__dict__", {})
            parts = {f"{name}.{attribute}": item for attribute, item in attributes.items()}
        if depth:
            found |= _lists_in(parts, depth - 1)
    return found
