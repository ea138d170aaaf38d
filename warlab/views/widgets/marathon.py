"""`marathon`: rematch after rematch, with a live histogram, until somebody presses Stop."""

import time
from collections.abc import Iterator, Sequence
from threading import RLock, Thread
from typing import Any, ClassVar

from ipywidgets import HTML, Button, Dropdown, VBox

from warlab.cards import ACE
from warlab.errors import friendly_call_errors, whole_number
from warlab.history import NAMES
from warlab.rules import PointsRules, Rules, WarRules
from warlab.simulation.series import Series
from warlab.simulation.simulate import MarathonStatus, make_series, run_marathon
from warlab.simulation.totals import Record, Totals
from warlab.simulation.workers import MAX_THREADS
from warlab.views.plots.axes import detached_axes, image_html
from warlab.views.plots.many_games import plot_lengths, plot_scores
from warlab.views.text.sentences import checked_names
from warlab.views.text.summaries import (
    RECORD_WORDS,
    TextTable,
    marathon_status_line,
    record_words,
    rules_name,
)
from warlab.views.web.card_html import caption_html
from warlab.views.widgets.base import SnapshotMixin, close_with_children
from warlab.views.widgets.controls import (
    REDRAW_SECONDS,
    TURN_SECONDS,
    Clock,
    Status,
    control_row,
    side_by_side,
)
from warlab.views.widgets.replay import Replay


class Marathon(SnapshotMixin, VBox):  # type: ignore[misc]  # ipywidgets has no types
    """What `marathon` returns."""

    _needs_python = True
    _latest: ClassVar["Marathon | None"] = None

    def __init__(self, series: Series, threads: int | None, names: tuple[str, str]) -> None:
        self._series, self._threads, self.names = series, threads, names
        self.seed = series.seed
        self._standing = MarathonStatus()
        self._playing: Iterator[MarathonStatus] | None = None
        self._thread: Thread | None = None  # it only plays, and never draws
        self._error: Exception | None = None
        # Jupyter may answer a button while a cell is running.
        self._lock, self._drawing = RLock(), RLock()
        self._drawn_at = 0.0
        self._watched: Record | None = None
        self._status, self._board, self._viewer = Status(), HTML(), VBox()
        self._clock = Clock(self._take_turn, on_gone=self._halt)
        start, stop = Button(description="Start"), Button(description="Stop")
        start.on_click(lambda _: self._begin())
        stop.on_click(lambda _: self._halt())
        records = [("a record game...", ""), *_records_kept(series.rules)]
        look = {"style": {"description_width": "initial"}, "layout": {"width": "240px"}}
        self._watch = Dropdown(description="Watch", options=records, **look)
        self._watch.observe(self._open_record, "value")
        self._status.say(f"Press Start for endless rematches of {rules_name(series.rules)}.")
        row = control_row(start, stop, self._watch, self._clock)
        super().__init__([row, self._status, self._board, self._viewer])
        if Marathon._latest:
            Marathon._latest._halt()
        Marathon._latest = self

    @property
    def totals(self) -> Totals | None:
        """The totals so far, or None before the first game."""
        if not self._thread:
            self._play()  # or a cell that waits for more games would wait for ever
        return self._standing.totals

    @property
    def revenges(self) -> tuple[int, int]:
        """How many rematches the loser won, and how many rematches there were."""
        standing = self._standing
        return standing.revenges, standing.rematches

    def start(self) -> None:
        """Start, or go on from where it stopped."""
        self._begin()
        if self._thread:
            return
        # The caller may have no browser to give it turns, so a thread plays, if there can be one.
        thread = Thread(target=self._play_on, name="warlab-marathon", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            self._play()
        else:
            self._thread = thread

    def stop(self) -> None:
        """Stop, and keep the totals."""
        self._halt()
        if self._error:
            raise self._error

    def close(self) -> None:
        self._halt()
        super().close()

    def _begin(self) -> None:
        if not self._playing:
            self._halt()
            self._status.say("Starting...")
            self._error, self._drawn_at = None, 0.0
            self._playing = run_marathon(self._series, self._standing, self._threads)
        self._clock.ask_for_turn()  # even if it is playing, as Interrupt can swallow a turn

    def _halt(self) -> None:
        was_playing, self._playing = self._playing, None
        while (thread := self._thread) and thread.is_alive():
            thread.join(0.1)  # in short spells, because Windows can't interrupt a long one
        self._thread = None
        if was_playing:
            with self._lock:  # a turn may not have ended yet
                self._draw()

    def _play(self) -> None:
        """Play for a moment, unless the marathon is stopped."""
        with self._lock:
            began = time.perf_counter()
            try:
                while (playing := self._playing) and time.perf_counter() - began < TURN_SECONDS:
                    self._standing = next(playing)
            except KeyboardInterrupt:  # which has ended the generator
                self._playing = run_marathon(self._series, self._standing, self._threads)
                raise
            except Exception as error:
                self._playing, self._error = None, error

    def _play_on(self) -> None:
        while self._playing:
            self._play()

    def _take_turn(self) -> None:
        try:
            if thread := self._thread:
                thread.join(TURN_SECONDS)
            else:
                self._play()
            is_due = time.perf_counter() - self._drawn_at > REDRAW_SECONDS
            if self._error or (self._playing and is_due):
                self._draw()
            if self._playing:
                self._clock.ask_for_turn()
        except KeyboardInterrupt:  # with no cell running, Interrupt does what Stop does
            self._halt()

    def _draw(self) -> None:
        with self._drawing:
            standing = self._standing
            if self._error:
                self._status.explain(self._error)
            else:
                self._status.say(
                    ("" if self._playing else "Stopped. ") + marathon_status_line(standing)
                )
            if totals := standing.totals:  # after the words, as a second Interrupt may end this
                self._board.value = _board(totals, self.names)
                if totals.records.get(self._watch.value) != self._watched:
                    self._open_record()
            self._update_snapshot()
            self._drawn_at = time.perf_counter()

    def _open_record(self, _: object = None) -> None:
        """Show the game that now holds the chosen record."""
        with self._drawing:
            name, totals = self._watch.value, self._standing.totals
            self._watched = totals.records.get(name) if totals else None
            for old in self._viewer.children:
                close_with_children(old)
            if self._watched:
                game, number = self._watched.game, 0
                if name == "deepest_war":
                    number = max(game.history, key=lambda played: played.wars).number
                replay = Replay(game, self.names, number)
                replay.observe(self._update_snapshot, "round")
                self._viewer.children = [replay]
            else:
                self._viewer.children = [HTML("No game holds that record yet.")] if name else []
            self._update_snapshot()

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        with self._drawing:
            above = self._status.value + self._board.value
            if not self._watched:
                return above, {}
            above += caption_html(f"{self._watch.label}:")
            html, recipe = self._viewer.children[0]._snapshot()
            return above + html, {"above": above, **recipe}

    def __repr__(self) -> str:
        return f"<Marathon of {rules_name(self._series.rules)}>"


def _records_kept(rules: Rules) -> list[tuple[str, str]]:
    """The title and the name of each record that games by these rules keep."""
    left_out = set() if ACE in rules.deck.ranks else {"most_aces_captured"}
    if not isinstance(rules, WarRules):
        left_out = {"most_wars", "most_double_wars", "deepest_war", "most_aces_captured"}
    return [(title, name) for name, (title, _) in RECORD_WORDS.items() if name not in left_out]


def _board(totals: Totals, names: tuple[str, str]) -> str:
    """The histogram, and the records."""
    ax = detached_axes((5.8, 3.8))
    if isinstance(totals.rules, PointsRules):
        plot_scores(totals, names=names, ax=ax)
    else:
        plot_lengths(totals, log=True, ax=ax)
    records = TextTable(["Record", "Stands at"], [record_words(totals, n) for n in totals.records])
    return side_by_side({image_html(ax): 540, records.html(): 400})


@friendly_call_errors
def marathon(
    rules: str | Rules = "extreme",
    *,
    seed: int | None = None,
    threads: int | None = None,
    names: Sequence[str] = NAMES,
) -> Marathon:
    """A widget that plays the games of `tally` from Start until Stop, while other cells still run.

    Making a new marathon stops the one before, and so does clearing its output.

    >>> run = wl.marathon("extreme", seed=1)
    >>> run.start()
    >>> run.stop()  # run.totals keeps all that was played
    """
    threads = None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    return Marathon(make_series(rules, seed), threads, checked_names(names))
