"""`scoreboard`: collect the scores of a class's real games, and chart them against the theory.

Pasted text may hold students' names. It arrives as a message, which no notebook stores, and only
its numbers go into the file, the widget's state and the snapshot.
"""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from matplotlib.ticker import MultipleLocator

from warlab.errors import WarlabError, friendly_call_errors, quote
from warlab.exact.goodness_of_fit import verdict
from warlab.files.disk import as_path
from warlab.files.scoreboard_file import Entry, read_entries, unused_name, write_entries
from warlab.files.sheets.load_scores import ClassScores
from warlab.files.sheets.reader import read_pasted
from warlab.files.sheets.score_columns import UnclearColumnsError
from warlab.files.sheets.suspect_rows import CLASSROOM, Status, judge_score
from warlab.views.plots.axes import detached_axes, image_html
from warlab.views.plots.many_games import plot_scores, plot_wins
from warlab.views.style import escape_text
from warlab.views.text.sentences import count
from warlab.views.web.viewer import script
from warlab.views.widgets.base import SnapshotMixin
from warlab.views.widgets.controls import side_by_side

MAX_GAMES = 2000
MAX_LINES_NAMED = 5  # the most left-out lines of a paste that a message lists
# If this many consecutive pasted scores are already on the board, in the same order, then the same
# games have probably been pasted twice.
REPEATED_RUN = 4
SCORES_SIZE, WINS_SIZE = (5.6, 3.1), (4.8, 3.1)  # inches
PIXELS_PER_INCH = 90


class Scoreboard(SnapshotMixin, AnyWidget):
    """The widget that `scoreboard` returns.

    Attributes:
        scores: The games that are counted.
        path: The file in which the games are kept.

    >>> wl.scoreboard("period3.csv").scores is None
    True
    """

    _needs_python = True
    _esm = script("scoreboard.js", SCOREBOARD_CSS="scoreboard.css", SCORE_SHEET="score_sheet.html")
    _view = traitlets.Dict().tag(sync=True)  # the games, the message and any question
    _results = traitlets.Unicode().tag(sync=True)  # the charts and the verdict, as HTML

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = as_path(path).absolute()
        if not self.path.parent.is_dir():
            raise WarlabError(f'There is no folder "{as_path(path).parent}". Make it first.')
        self._entries = read_entries(self.path)
        self._undo_stack: list[list[Entry]] = []
        # While the teacher is being asked a question: each answer's label, and what it does.
        self._choices: dict[str, Callable[[], str]] = {}
        self._charted_scores: list[tuple[int, ...]] = []  # the scores that `_results` shows
        super().__init__()
        self.on_msg(self._on_message)
        loaded = f"Loaded {count(len(self._entries), 'game')} from {self.path.name}."
        self._show(loaded if self._entries else "")
        self._draw()

    @property
    def scores(self) -> ClassScores | None:
        """The games that are counted, as `load_scores` returns them, or None if there are none."""
        counted = self._counted_scores()
        return ClassScores(np.array(counted, dtype=np.int64), CLASSROOM, ()) if counted else None

    def paste(self, text: str, *, columns: Sequence[str] | None = None) -> None:
        r"""Add the games in some rows of text, as copied from a spreadsheet.

        A suspect or impossible score is added, but isn't counted until you confirm or correct it.

        Args:
            text: A line for each game. Cells that aren't scores, such as names, are discarded.
            columns: The headings or letters of the score columns, player 1's first. This is only
                needed if an error says that the columns are unclear.

        >>> board = wl.scoreboard("period3.csv")
        >>> board.paste("Ana\t14\t10\nBen\t11\t13")
        >>> board.scores.score.tolist()
        [[14, 10], [11, 13]]
        """
        if not isinstance(text, str):
            raise WarlabError(f'paste needs text, such as "14,10\\n11,13", not {quote(text)}.')
        self._reload()
        try:
            self._show(self._add_pasted(*_read_games(text, columns)))
        except UnclearColumnsError as error:
            ways = (f"\n    columns={list(c.columns)}  # {c.sample}" for c in error.choices)
            raise WarlabError(f"{error.reason} Choose the columns:{''.join(ways)}") from None
        self._draw()

    def _on_message(self, _: object, message: dict[str, Any], __: object) -> None:
        """Carry out an action from scoreboard.js, and show the result.

        Drawing is slow, so the browser asks for it separately, once no more scores are arriving.
        That way a score never waits in a queue, unsaved, behind a redraw for each earlier one.
        """
        if message["action"] == "draw":
            self._draw()
            return
        try:
            self._reload()
            self._show(self._act(**message))
        except WarlabError as error:
            self._show(f"Nothing was changed. {error}", is_error=True)

    def _act(self, action: str, **details: Any) -> str:
        """Carry out one action, and return the message that reports it."""
        actions: dict[str, Callable[..., str]] = {
            "add": self._add,
            "paste": self._paste_or_ask,
            "choose": self._choose,
            "correct": self._correct,
            "count": self._count_anyway,
            "remove": self._remove,
            "undo": self._undo,
            "new class": self._new_class,
        }
        if action != "choose":
            self._choices = {}
        return actions[action](**details)

    def _add(self, score: list[int]) -> str:
        self._save([*self._entries, _new_entry(score)])
        return self._describe(len(self._entries) - 1)

    def _correct(self, index: int, old: list[int], score: list[int]) -> str:
        self._replace(index, old, [_new_entry(score)])
        return self._describe(index)

    def _count_anyway(self, index: int, old: list[int]) -> str:
        self._replace(index, old, [Entry(tuple(old), counted=True)])
        return self._describe(index)

    def _remove(self, index: int, old: list[int]) -> str:
        self._replace(index, old, [])
        return f"Removed game {index + 1}, {old[0]} to {old[1]}."

    def _replace(self, index: int, old: list[int], new: list[Entry]) -> None:
        """Replace the game at `index` with the games in `new`, which may be none.

        `old` is the score that the browser showed there. If the game's score is now different, the
        list has changed in the meantime, so this raises WarlabError.
        """
        if [entry.score for entry in self._entries[index : index + 1]] != [tuple(old)]:
            raise WarlabError("The list of games had just changed. Please try again.")
        self._save([*self._entries[:index], *new, *self._entries[index + 1 :]])

    def _undo(self) -> str:
        if not self._undo_stack:
            return "There is nothing to undo."
        write_entries(self.path, self._undo_stack[-1])
        self._entries = self._undo_stack.pop()
        return "The last change is undone."

    def _new_class(self) -> str:
        if not self._entries:
            return "The scoreboard is already empty."
        backup = unused_name(self.path)
        write_entries(backup, self._entries)
        self._save([])
        return f"Ready for a new class. The last class's games are in {backup.name}."

    def _paste_or_ask(self, text: str, columns: Sequence[str] | None = None) -> str:
        """Add pasted games, or ask first if the columns are unclear or the games look repeated."""
        try:
            entries, notes = _read_games(text, columns)
        except UnclearColumnsError as error:
            self._choices = {
                choice.label: partial(self._paste_or_ask, text, choice.columns)
                for choice in error.choices
            }
            return f"{error.reason} Which columns hold the scores?"
        new = _without_repeats(entries, self._entries)
        if len(new) == len(entries):
            return self._add_pasted(entries, notes)
        new_games = "new game" if len(new) == 1 else f"{len(new)} new games"
        self._choices = {
            f"Add only the {new_games}": partial(self._add_pasted, new, notes),
            f"Add all {len(entries)}": partial(self._add_pasted, entries, notes),
        }
        return f"{len(entries) - len(new)} of these games seem to be on the scoreboard already."

    def _choose(self, label: str) -> str:
        """Answer the open question. Any other label, such as "Cancel", just closes it."""
        choices, self._choices = self._choices, {}
        return choices[label]() if label in choices else "Nothing was added."

    def _add_pasted(self, entries: list[Entry], notes: list[str]) -> str:
        self._save([*self._entries, *entries])
        waiting = sum(not entry.counted for entry in entries)
        marked = f", with {waiting} marked for you to check" if waiting else ""
        return " ".join([f"Added {count(len(entries), 'game')}{marked}.", *notes])

    def _reload(self) -> None:
        """Pick up any change that another scoreboard has made to the same file."""
        if (entries := read_entries(self.path)) != self._entries:
            self._entries, self._undo_stack = entries, []

    def _save(self, entries: list[Entry]) -> None:
        """Make these the board's games. If the file can't be written, nothing changes."""
        if len(entries) > max(MAX_GAMES, len(self._entries)):
            raise WarlabError(f"A scoreboard holds up to {MAX_GAMES:,} games. Use wl.load_scores.")
        write_entries(self.path, entries)
        self._undo_stack.append(self._entries)
        self._entries = entries

    def _counted_scores(self) -> list[tuple[int, ...]]:
        return [entry.score for entry in self._entries if entry.counted]

    def _describe(self, index: int) -> str:
        (first, second), counted = self._entries[index]
        outcome = "is counted" if counted else "is marked for you to check"
        return f"Game {index + 1}, {first} to {second}, {outcome}."

    def _show(self, message: str, *, is_error: bool = False) -> None:
        """Send the list of games, a message and any question to the browser."""
        self._view = {
            "games": [_game_data(entry) for entry in self._entries],
            "message": message,
            "isError": is_error,
            "choices": list(self._choices),
            "canUndo": bool(self._undo_stack),
            # The browser is only sent changes. This makes even a repeated message count as one.
            "updates": self._view.get("updates", 0) + 1,
        }

    def _draw(self) -> None:
        """Bring the charts, the verdict and the snapshot up to date."""
        if (counted := self._counted_scores()) != self._charted_scores:
            self._results, self._charted_scores = _results_html(self.scores), counted
        self._update_snapshot()

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        games = ", ".join(
            f"{first}–{second}{'' if counted else ' (not counted)'}"
            for (first, second), counted in self._entries
        )
        return f"{self._results}<p>Games on the scoreboard: {games or 'none yet'}.</p>", {}

    def __repr__(self) -> str:
        return f"<Scoreboard of {count(len(self._counted_scores()), 'game')}>"


@friendly_call_errors
def scoreboard(path: str | PathLike[str] = "scoreboard.csv") -> Scoreboard:
    """Show a scoreboard for the projector, which collects the scores of games with real cards.

    Type each pair's scores, or paste cells from a spreadsheet. The charts compare the class's
    games with the exact chances for the classroom game. Students' names are never kept.

    Args:
        path: The CSV file that keeps the games. It is written after every change, and read again
            when the cell is run. A file that a scoreboard didn't write is refused.

    Returns:
        A widget. Its `scores` are the counted games, as `load_scores` returns them.

    >>> board = wl.scoreboard("period3.csv")
    """
    return Scoreboard(path)


def _new_entry(score: list[int]) -> Entry:
    """Return a typed game, which is counted unless its score is suspect or impossible."""
    return Entry(tuple(score), counted=judge_score(tuple(score))[0] is Status.COUNTED)


def _read_games(text: str, columns: Sequence[str] | None) -> tuple[list[Entry], list[str]]:
    """Return the games in pasted text, and a sentence about each line that was left out."""
    entries, notes = [], []
    for row in read_pasted(text, columns).rows:
        if row.score and row.status is not Status.LEFT_OUT:
            entries.append(Entry(row.score, counted=row.status is Status.COUNTED))
        else:
            notes.append(f"Left out: line {row.line} of your paste {row.reason}.")
    if len(notes) > MAX_LINES_NAMED:
        notes[MAX_LINES_NAMED:] = [f"And {len(notes) - MAX_LINES_NAMED} more."]
    return entries, notes


def _without_repeats(pasted: list[Entry], board: list[Entry]) -> list[Entry]:
    """Return the pasted games without those that seem to be on the board already.

    Nothing is dropped unless at least REPEATED_RUN consecutive scores match the board's. If they
    do, the shorter matching runs are dropped too.
    """
    new, old = [entry.score for entry in pasted], [entry.score for entry in board]
    runs = SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks()
    if all(run.size < REPEATED_RUN for run in runs):
        return pasted
    # `run.a` is the index in `pasted` at which the run starts.
    repeated = {run.a + offset for run in runs for offset in range(run.size)}
    return [entry for index, entry in enumerate(pasted) if index not in repeated]


def _game_data(entry: Entry) -> dict[str, object]:
    """Return a game as scoreboard.js lists it, with the reason if it isn't counted."""
    status = judge_score(entry.score)[0]
    problem = {
        Status.IMPOSSIBLE: "No game of 26 rounds can end with this score.",
        Status.SUSPECT: "This score is nearly impossible.",
        Status.COUNTED: "This looks like a summary of the rows above it.",
    }[status]
    return {
        "score": entry.score,
        "problem": "" if entry.counted else problem,
        "canCount": status is not Status.IMPOSSIBLE,
    }


def _results_html(scores: ClassScores | None) -> str:
    """Return the histogram and the shares of wins, with the verdict below them."""
    if scores is None:
        return ""
    charts = {}
    for plot, size in ((plot_scores, SCORES_SIZE), (plot_wins, WINS_SIZE)):
        ax = plot(scores, exact=True, ax=detached_axes(size))
        ax.title.set_text(ax.get_title().partition(":")[0])  # drop the rules' name: it takes a line
        if plot is plot_scores:  # every bar is then at a label, or between two
            ax.xaxis.set_major_locator(MultipleLocator(2))
        charts[image_html(ax)] = round(PIXELS_PER_INCH * size[0])
    return f'{side_by_side(charts)}<p class="verdict">{escape_text(verdict(scores).text)}</p>'
