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
from warlab.simulation.seeded_games import GameSeries
from warlab.simulation.simulate import MarathonStatus, make_series, run_marathon
from warlab.simulation.totals import Record, Totals
from warlab.simulation.workers import MAX_THREADS
from warlab.views.plots.axes import detached_axes, image_html
from warlab.views.plots.many_games import plot_lengths, plot_scores
from warlab.views.text.sentences import checked_names, rules_name
from warlab.views.text.summaries import (
    RECORD_WORDS,
    marathon_status_line,
    record_words,
)
from warlab.views.text.text_tables import TextTable
from warlab.views.web.card_html import caption_html
from warlab.views.widgets.base import SnapshotMixin, close_with_children
from warlab.views.widgets.controls import StatusLine, control_row, side_by_side
from warlab.views.widgets.replay import Replay
from warlab.views.widgets.time_slices import REDRAW_SECONDS, SLICE_SECONDS, TimeSlicer


class Marathon(SnapshotMixin, VBox):  # type: ignore[misc]  # ipywidgets has no types
    """The widget that `marathon` returns.

    Attributes:
        totals: The totals of the games so far.
        revenges: How often the loser of a game won the next one.
        seed: The seed that gives these games again.
        names: The two players' names.

    >>> run = wl.marathon("classroom", seed=1)
    >>> run.totals is None
    True
    """

    _needs_python = True
    _newest: ClassVar["Marathon | None"] = None  # it is stopped when another one is made

    def __init__(self, series: GameSeries, threads: int | None, names: tuple[str, str]) -> None:
        self._series, self._threads, self.names = series, threads, names
        self.seed = series.seed
        self._progress = MarathonStatus()
        # Each `next` plays a batch of games and yields the new progress. It is None while stopped.
        self._batches: Iterator[MarathonStatus] | None = None
        self._thread: Thread | None = None  # made by `start`: it plays games, but never draws
        self._error: Exception | None = None
        # Jupyter may handle a click on another thread while a cell is running.
        self._play_lock, self._draw_lock = RLock(), RLock()
        self._drawn_at = 0.0
        self._shown_record: Record | None = None
        self._status, self._chart_and_records, self._viewer = StatusLine(), HTML(), VBox()
        self._slicer = TimeSlicer(self._run_slice, on_removed=self._stop_playing)
        start, stop = Button(description="Start"), Button(description="Stop")
        start.on_click(lambda _: self._start_playing())
        stop.on_click(lambda _: self._stop_playing())
        records = [("a record game...", ""), *_records_kept(series.rules)]
        appearance = {"style": {"description_width": "initial"}, "layout": {"width": "240px"}}
        self._record_menu = Dropdown(description="Watch", options=records, **appearance)
        self._record_menu.observe(self._open_record, "value")
        self._status.show(f"Press Start for endless rematches of {rules_name(series.rules)}.")
        row = control_row(start, stop, self._record_menu, self._slicer)
        super().__init__([row, self._status, self._chart_and_records, self._viewer])
        if Marathon._newest:
            Marathon._newest._stop_playing()
        Marathon._newest = self

    @property
    def totals(self) -> Totals | None:
        """The totals so far, as `tally` returns them, or None before the first game."""
        if not self._thread:
            # No time slice can start while a cell is running, so a cell that loops until `totals`
            # grows would wait for ever. Play some games here instead.
            self._play_one_slice()
        return self._progress.totals

    @property
    def revenges(self) -> tuple[int, int]:
        """The pair (rematches won by the previous game's loser, all rematches)."""
        progress = self._progress
        return progress.revenges, progress.rematches

    def start(self) -> None:
        """Start playing, or carry on from where the marathon stopped.

        >>> run = wl.marathon("classroom", seed=1)
        >>> run.start()
        >>> run.stop()
        """
        self._start_playing()
        if self._thread:
            return
        # A script has no browser to start time slices, so play on a background thread.
        thread = Thread(target=self._play_until_stopped, name="warlab-marathon", daemon=True)
        try:
            thread.start()
        except RuntimeError:  # Python in a browser has no threads
            self._play_one_slice()
        else:
            self._thread = thread

    def stop(self) -> None:
        """Stop playing, and keep the totals. If an error stopped the games, it is raised here.

        >>> run = wl.marathon("classroom", seed=1)
        >>> run.stop()
        """
        self._stop_playing()
        if self._error:
            raise self._error

    def close(self) -> None:
        """Stop playing, and remove the widget from the notebook."""
        self._stop_playing()
        super().close()

    def _start_playing(self) -> None:
        """Do what the Start button does: start playing in time slices."""
        if not self._batches:
            self._stop_playing()
            self._status.show("Starting...")
            self._error, self._drawn_at = None, 0.0
            self._batches = run_marathon(self._series, self._progress, self._threads)
        self._slicer.forget_interrupts()
        # Ask even if the marathon is already playing: pressing Interrupt can make the kernel drop
        # the message that would have started the next slice.
        self._slicer.request_slice()

    def _stop_playing(self) -> None:
        """Do what the Stop button does: stop playing, and draw the final totals."""
        was_playing, self._batches = self._batches, None
        while (thread := self._thread) and thread.is_alive():
            thread.join(0.1)  # short waits, because Ctrl-C can't interrupt a join on Windows
        self._thread = None
        if was_playing:
            with self._play_lock:  # wait for the current time slice to end
                self._draw()

    def _play_one_slice(self) -> None:
        """Play games for one time slice, unless the marathon is stopped."""
        with self._play_lock:
            began = time.perf_counter()
            try:
                while (playing := self._batches) and time.perf_counter() - began < SLICE_SECONDS:
                    self._progress = next(playing)
            except KeyboardInterrupt:  # the exception ended the generator, so make a new one
                self._batches = run_marathon(self._series, self._progress, self._threads)
                raise
            except Exception as error:
                self._batches, self._error = None, error

    def _play_until_stopped(self) -> None:
        while self._batches:
            self._play_one_slice()

    def _run_slice(self) -> None:
        """Play for one time slice, redraw if that is due, and request the next slice."""
        try:
            self._slicer.raise_if_interrupted()
            if thread := self._thread:
                thread.join(SLICE_SECONDS)  # the thread is playing the games, so just wait
            else:
                self._play_one_slice()
            is_due = time.perf_counter() - self._drawn_at > REDRAW_SECONDS
            if self._error or (self._batches and is_due):
                self._draw()
            if self._batches:
                self._slicer.request_slice()
        except KeyboardInterrupt:  # with no cell running, Interrupt does what Stop does
            self._stop_playing()

    def _draw(self) -> None:
        with self._draw_lock:
            progress = self._progress
            if self._error:
                self._status.show_error(self._error)
            else:
                self._status.show(
                    ("" if self._batches else "Stopped. ") + marathon_status_line(progress)
                )
            # The chart is slow to draw, so it comes second. Then the status line is right even if
            # pressing Interrupt again cuts the drawing short.
            if totals := progress.totals:
                self._chart_and_records.value = _totals_html(totals, self.names)
                if totals.records.get(self._record_menu.value) != self._shown_record:
                    self._open_record()
            self._update_snapshot()
            self._drawn_at = time.perf_counter()

    def _open_record(self, _: object = None) -> None:
        """Show the game that now holds the chosen record."""
        with self._draw_lock:
            name, totals = self._record_menu.value, self._progress.totals
            self._shown_record = totals.records.get(name) if totals else None
            for old in self._viewer.children:
                close_with_children(old)
            if self._shown_record:
                game, number = self._shown_record.game, 0
                if name == "deepest_war":
                    number = max(game.history, key=lambda played: played.wars).number
                replay = Replay(game, self.names, number)
                replay.observe(self._update_snapshot, "round")
                self._viewer.children = [replay]
            else:
                self._viewer.children = [HTML("No game holds that record yet.")] if name else []
            self._update_snapshot()

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        with self._draw_lock:
            above = self._status.value + self._chart_and_records.value
            if not self._shown_record:
                return above, {}
            above += caption_html(f"{self._record_menu.label}:")
            html, metadata = self._viewer.children[0]._snapshot()
            # Export replaces the replay's picture with a working replay, below the HTML in "above".
            return above + html, {"above": above, **metadata}

    def __repr__(self) -> str:
        return f"<Marathon of {rules_name(self._series.rules)}>"


def _records_kept(rules: Rules) -> list[tuple[str, str]]:
    """Return the title and the name of each record that applies to these rules."""
    left_out = set() if ACE in rules.deck.ranks else {"most_aces_captured"}
    if not isinstance(rules, WarRules):
        left_out = {"most_wars", "most_double_wars", "deepest_war", "most_aces_captured"}
    return [(title, name) for name, (title, _) in RECORD_WORDS.items() if name not in left_out]


def _totals_html(totals: Totals, names: tuple[str, str]) -> str:
    """Return the histogram beside the table of records."""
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
    """Play rematch after rematch, from Start until Stop, with a live histogram and records.

    Other cells still run meanwhile. A marathon also stops when you make a new one, or clear its
    output.

    Args:
        rules: A preset's name, or rules of your own.
        seed: A whole number that fixes the games, which are the same as those of `tally`. By
            default they differ each time.
        threads: How many threads play. By default, warlab chooses for this computer.
        names: The two players' names, for the chart and the replays.

    Returns:
        A widget, with `start()`, `stop()`, `totals` and `revenges`.

    >>> run = wl.marathon("extreme", seed=1)
    >>> run.start()
    >>> run.stop()  # run.totals keeps all that was played
    """
    threads = None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    return Marathon(make_series(rules, seed), threads, checked_names(names))
