"""`explore`: histograms that are redrawn when you change the rules, number of games or seed."""

import gc
import re
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from threading import RLock
from typing import Any

from ipywidgets import HTML, Button, Dropdown, Text, VBox

from warlab.errors import WarlabError, friendly_call_errors, quote, read_number, whole_number
from warlab.history import NAMES
from warlab.randomness import resolve_seed
from warlab.rules import PRESETS, PointsRules, Rules, as_rules
from warlab.simulation.counts import Counts, add_counts, count_games
from warlab.simulation.result_table import ENDING, PLAIN_COLUMNS
from warlab.simulation.results import Results, collect
from warlab.simulation.seeded_games import GameSeries
from warlab.simulation.simulate import make_series
from warlab.simulation.workers import Workers
from warlab.views.plots.axes import detached_axes, image_html, label
from warlab.views.plots.many_games import plot_lengths, plot_scores, plot_wins
from warlab.views.style import GREEN
from warlab.views.text.sentences import checked_names, count, percent, rules_name
from warlab.views.web.viewer import most_points
from warlab.views.widgets.base import SnapshotMixin, shows_snapshots_only
from warlab.views.widgets.controls import StatusLine, control_row, side_by_side
from warlab.views.widgets.time_slices import REDRAW_SECONDS, SLICE_SECONDS, TimeSlicer

GAME_COUNTS = [0, 1, 10, 100, 1_000, 10_000, 100_000, 1_000_000]
MAX_GAMES = 10_000_000
NUMBER = r"(\d{1,7}|[1-9]\d{0,2}(?:,\d{3}){1,2})"  # like 1213 or 1,213, but not 12,13
# A guess is one number, or a range such as 5-8 or 5 to 8.
GUESS = re.compile(rf"{NUMBER}(?:\s*(?:-|–|to)\s*{NUMBER})?")


class Explorer(SnapshotMixin, VBox):  # type: ignore[misc]  # ipywidgets has no types
    """The widget that `explore` returns.

    It keeps only histograms, because the games themselves would take far more memory.

    Attributes:
        rules: The Rules dropdown. Setting a control's `value` does the same as using it.
        games: The Games dropdown.
        seed: The Seed box.
        guess: The Guess box.
        names: The two players' names.
        results: The games that the controls now ask for.

    >>> explorer = wl.explore(games=0, seed=1)
    >>> explorer.games.value = 100
    >>> explorer.results.games
    100
    """

    _needs_python = True

    def __init__(self, rules: Rules, games: int, seed: int, names: tuple[str, str]) -> None:
        self.names = names
        self._choices = {**PRESETS, rules_name(rules): rules}
        game_counts = [(f"{n:,}" if n else "none yet", n) for n in sorted({*GAME_COUNTS, games})]
        appearance = {"style": {"description_width": "initial"}, "layout": {"width": "170px"}}
        text_box = {"continuous_update": False, **appearance}
        self.rules = Dropdown(
            description="Rules", options=list(self._choices), value=rules_name(rules), **appearance
        )
        self.games = Dropdown(description="Games", options=game_counts, value=games, **appearance)
        self.seed = Text(str(seed), description="Seed", **text_box)
        self.guess = Text(description="Guess", placeholder="like 5-8", **text_box)
        more = Button(description="More games", tooltip="Ten times as many games")
        more.on_click(self._more_games)
        self._status, self._charts = StatusLine(), HTML(layout={"min_height": "340px"})
        self._slicer = TimeSlicer(self._run_slice)
        self._lock = RLock()  # Jupyter may handle a control's event while a cell is running
        self._counts: Counts | None = None  # of the games played so far
        # Each `next` plays a batch of games and yields its counts. None when no games are left.
        self._batches: Iterator[Counts] | None = None
        self._drawn_at = 0.0
        row = control_row(self.rules, self.guess, self.games, more, self.seed, self._slicer)
        super().__init__([row, self._status, self._charts])
        self.rules.observe(self._on_new_rules, "value")
        self.games.observe(self._start, "value")
        self.seed.observe(self._start, "value")
        self.guess.observe(self._on_new_guess, "value")
        self._start()

    @property
    def results(self) -> Results | None:
        """The chosen games, as `simulate` returns them, or None if Games is "none yet"."""
        with self._lock:
            series = self._series()
            if not self.games.value:
                return None
            results = _results(series, self.games.value)
            if self._batches:  # all the games have just been played, so the charts can finish too
                self._counts, self._batches = results.counts, None
                self._draw()
            return results

    def _series(self) -> GameSeries:
        return make_series(self._choices[self.rules.value], read_number(self.seed.value))

    def _more_games(self, _: object) -> None:
        self.games.index = min(self.games.index + 1, len(self.games.options) - 1)

    def _on_new_rules(self, change: Any) -> None:
        with self._lock:
            self._counts = self._batches = None
            old, new = self._choices[change["old"]], self._choices[change["new"]]
            if _max_points(old) != _max_points(new):
                self.guess.value = ""  # a guess in points says nothing about rounds
            self._start()

    def _on_new_guess(self, _: object) -> None:
        with self._lock:
            self._draw()

    def _start(self, _: object = None) -> None:
        """Discard the games so far, and start on those that the controls now ask for."""
        if not self.seed.value.strip():
            self.seed.value = str(resolve_seed(None))  # the change calls this method again
            return
        with self._lock:
            self._counts = self._batches = None
            self._drawn_at = 0.0
            if self.games.value:
                self._status.show(f"Playing {count(self.games.value, 'game')}...")
                self._batches = self._count_in_batches()
                self._slicer.forget_interrupts()
                self._run_slice()
            else:
                self._draw()

    def _count_in_batches(self) -> Iterator[Counts]:
        job = partial(_play_and_count, self._series())
        for _, counts in Workers(progress=False).run(job, self.games.value):
            yield counts

    def _run_slice(self) -> None:
        """Play for one time slice, and redraw if the games are finished or a redraw is due."""
        with self._lock:
            if not self._batches:
                return
            began = time.perf_counter()
            try:
                self._slicer.raise_if_interrupted()
                for counts in self._batches:
                    self._counts = add_counts(self._counts, counts) if self._counts else counts
                    if time.perf_counter() - began > SLICE_SECONDS:
                        break
                else:
                    self._batches = None
                if not self._batches or began - self._drawn_at > REDRAW_SECONDS:
                    self._draw()
                    self._drawn_at = time.perf_counter()
                if self._batches:
                    self._slicer.request_slice()
            except KeyboardInterrupt:
                self._stop_with_error(
                    WarlabError("Stopped. Change Rules, Games or Seed to play again.")
                )
                raise  # so that a running cell stops too
            except Exception as error:
                self._stop_with_error(error)

    def _stop_with_error(self, error: Exception) -> None:
        self._counts = self._batches = None
        self._charts.value = ""
        self._status.show_error(error)
        self._update_snapshot()

    def _draw(self) -> None:
        try:
            rules = self._series().rules
        except WarlabError as error:
            self._stop_with_error(error)
            return
        guess = _read_guess(self.guess.value)
        self._charts.value = _charts_html(rules, self._counts, guess, self.names)
        self._status.show(self._status_text(rules, guess))
        self._update_snapshot()

    def _status_text(self, rules: Rules, guess: range | None) -> str:
        counts, points = self._counts, isinstance(rules, PointsRules)
        if counts is None:
            what = f"points for {self.names[0]}" if points else "rounds in a game"
            words = f"How many {what}? Type a guess, then press More games."
        elif self._batches:
            words = f"Playing {count(self.games.value, 'game')}: {counts.games:,} so far."
        else:
            words = f"{count(counts.games, 'game')} of {rules_name(rules)}."
        if counts and guess:
            seen = counts.by_one_score(0) if points else counts.by_rounds
            right_in = sum(games for value, games in seen.items() if value in guess)
            words += f" The guess was right in {percent(right_in / counts.games)} of them."
        if self.guess.value.strip() and not guess:
            typed = quote(self.guess.value)
            words += f" {typed} is not a guess. Type a number, or a range like 5-8."
        return words

    def _ipython_display_(self) -> None:
        self._slicer.forget_interrupts()
        while self._batches and shows_snapshots_only():  # no browser will start the slices
            self._run_slice()
        super()._ipython_display_()

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        return self._status.value + self._charts.value, {}

    def _free(self) -> None:
        super()._free()
        if self._batches:
            # Discarding the old generator stops its worker threads. Its replacement plays nothing
            # unless the widget is displayed again.
            self._counts, self._batches = None, self._count_in_batches()
        gc.collect()  # figures have reference cycles, so they would otherwise stay in memory

    def __repr__(self) -> str:
        return f"<Explorer: {count(self.games.value, 'game')} of {self.rules.value}>"


@friendly_call_errors
def explore(
    rules: str | Rules = "classroom",
    *,
    games: int = 1000,
    seed: int | None = None,
    names: Sequence[str] = NAMES,
) -> Explorer:
    """Show histograms of many games, with controls for the rules, the number of games and the seed.

    Args:
        rules: The rules to start with: a preset's name, or rules of your own.
        games: How many games to start with, up to 10 million. With 0 the charts start empty, so
            that a class can guess first.
        seed: A whole number that fixes the games. By default they differ each time.
        names: The two players' names, for the charts.

    Returns:
        A widget. Its `results` are the same as `simulate` gives for its settings.

    >>> wl.explore("classroom", games=1000, seed=1).results.games
    1000
    """
    games = whole_number("games", games, 0, MAX_GAMES)
    return Explorer(as_rules(rules), games, resolve_seed(seed), checked_names(names))


@lru_cache(maxsize=1)
def _results(series: GameSeries, games: int) -> Results:
    return collect(series, games, Workers(progress=False))


def _play_and_count(series: GameSeries, games: range) -> Counts:
    table = series.table(games, PLAIN_COLUMNS)
    return count_games(series, table, table[ENDING])


def _max_points(rules: Rules) -> int | None:
    """Return the highest possible score, or None if these rules' chart shows rounds, not points."""
    return most_points(rules, len(rules.deck)) if isinstance(rules, PointsRules) else None


def _read_guess(text: str) -> range | None:
    """Return the numbers that a typed guess covers, or None if the text is not a guess."""
    found = GUESS.fullmatch(text.strip())
    if not found:
        return None
    ends = [int(number.replace(",", "")) for number in found.groups() if number]
    return range(min(ends), max(ends) + 1)


def _charts_html(
    rules: Rules, counts: Counts | None, guess: range | None, names: tuple[str, str]
) -> str:
    """Return the histogram, with the guess shaded, beside the chart of wins."""
    points = _max_points(rules)
    histogram = detached_axes((5.6, 3.8))
    if counts is None:
        label(histogram, "No games yet", f"{names[0]}: points" if points else "Rounds", "Games")
        histogram.set(xlim=(0, points or 1000), yticks=[])
    elif points:
        plot_scores(counts, names=names, ax=histogram)
    else:
        plot_lengths(counts, ax=histogram)
    if guess:
        low, high = guess[0] - 0.5, guess[-1] + 0.5
        histogram.axvspan(low, high, color=GREEN, alpha=0.3, zorder=0)
        histogram.set_xlim(right=max(histogram.get_xlim()[1], high + 0.2))
        histogram.set_xlabel(f"{histogram.get_xlabel()} (the guess is shaded)")
    pictures = {image_html(histogram): 504}  # each chart's HTML, and its width in pixels
    if counts:
        wins = detached_axes((4.8, 3.8))
        pictures[image_html(plot_wins(counts, names=names, ax=wins))] = 432
    return side_by_side(pictures)
