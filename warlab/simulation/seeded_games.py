"""The numbered games that one seed gives, and the choice of the engine that plays them."""

import sys
from dataclasses import dataclass
from functools import cache

import numpy as np

from warlab.cards import Hand
from warlab.games.dealing import Dealer, make_dealer
from warlab.games.play import play_hands
from warlab.history import Game
from warlab.randomness import game_key
from warlab.rules import PRESETS, PointsRules, Rules
from warlab.simulation import numpy_engine
from warlab.simulation.fast.state import Engine, make_states
from warlab.simulation.result_table import ALL_COLUMNS, IntArray, table_of


@dataclass(frozen=True)
class GameSeries:
    """An unlimited sequence of games, numbered from 0.

    Game number `i` depends only on the rules, the dealer, the seed and `i`. So any range of the
    games can be played on any thread or machine, and any one game can be replayed by itself.
    """

    rules: Rules
    dealer: Dealer
    seed: int

    def hands(self, index: int) -> tuple[Hand, Hand]:
        """Return the two hands that one game starts with."""
        return self.dealer.deal_by_key(game_key(self.seed, index))

    def game(self, index: int) -> Game:
        """Play one game with the readable engine, `warlab.games`, which keeps every round."""
        return play_hands(self.rules, self.hands(index), game_key(self.seed, index))

    def table(self, games: range, columns: int) -> IntArray:
        """Play these games with the fastest engine available, and return their result table."""
        engine, why_not = _find_engine()
        if engine:
            return self._fast_table(engine, games, columns)
        if isinstance(self.rules, PointsRules):
            return numpy_engine.play_points(self.rules, self.dealer, self.seed, games)[:columns]
        _say_once(f"{why_not}, so the same games are played slowly.")
        return table_of(self.game(index) for index in games)[:columns]

    def _fast_table(self, engine: Engine, games: range, columns: int) -> IntArray:
        table = np.empty((columns, len(games)), np.int64)
        engine(make_states(self.rules, self.dealer, self.seed), games.start, table)
        return table

    def dealt_ranks(self, indexes: IntArray) -> tuple[IntArray, IntArray]:
        """Return each player's dealt ranks, with a row for each of these games."""
        first, second = (np.empty((len(indexes), len(hand)), np.int64) for hand in self.hands(0))
        for start in range(0, len(indexes), 10_000):  # in batches that fit in the CPU's cache
            rows = slice(start, start + 10_000)
            hand1, hand2 = numpy_engine.deal(self.dealer, self.seed, indexes[rows])
            first[rows], second[rows] = hand1.T, hand2.T
        return first, second


def compile_fast_engine() -> None:
    """Compile all of the fast engine now, so that nobody has to wait for it in class."""
    engine, _ = _find_engine()
    if engine:
        for preset in ("classroom", "standard"):
            _preset_series(preset)._fast_table(engine, range(1), ALL_COLUMNS)


@cache
def _find_engine() -> tuple[Engine | None, str]:
    """Return the fast engine, or else None and the reason why it can't be used."""
    if sys.platform == "emscripten":
        return _engine_in_browser()
    try:
        from warlab.simulation.fast.play import play_games
    except (ImportError, OSError):
        return None, "Numba isn't available here"
    return play_games, ""


def _engine_in_browser() -> tuple[Engine | None, str]:
    """Load the fast engine as WebAssembly, and check it against the readable engine."""
    from warlab.simulation.fast import wasm

    try:
        engine = wasm.load()
        for series in map(_preset_series, PRESETS):
            expected = table_of([series.game(0), series.game(1)])
            if not np.array_equal(series._fast_table(engine, range(2), ALL_COLUMNS), expected):
                return None, "The fast engine failed its check in this browser"
    except Exception:  # the file may be missing, or the browser may refuse it in any way
        return None, "The fast engine didn't load in this browser"
    return engine, ""


def _preset_series(preset: str) -> GameSeries:
    return GameSeries(PRESETS[preset], make_dealer(PRESETS[preset], None, None, True), seed=1)


@cache
def _say_once(notice: str) -> None:
    print(notice, file=sys.stderr)
