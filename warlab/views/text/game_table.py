"""A game as a table, with a row for each round."""

from collections.abc import Sequence

from warlab.files.round_columns import round_row
from warlab.history import Round
from warlab.views.text.sentences import count
from warlab.views.text.text_tables import Summary, TextTable

MAX_ROWS, END_ROWS = 30, 5  # a longer table shows only its first and last END_ROWS rows
ALWAYS_SHOWN = ["round", "card1", "card2", "winner", "score1", "score2"]
# Each of these columns is left out if all the rounds shown have its usual value.
USUAL_VALUES = {"wars": 0, "cards": 2, "reason": "flip", "wind_turned": False}


def history_summary(history: Sequence[Round]) -> Summary:
    """Return a table of these rounds, leaving out columns that hold only their usual value."""
    long = len(history) > MAX_ROWS
    shown = [*history[:END_ROWS], *history[-END_ROWS:]] if long else history
    rows = [round_row(played) for played in shown]
    varying = [
        name for name, usual in USUAL_VALUES.items() if any(row[name] != usual for row in rows)
    ]
    headings = ALWAYS_SHOWN + varying
    cells = [[str(row[name]) for name in headings] for row in rows]
    notes = ["A winner of 0 is nobody."] if any(not played.winner for played in shown) else []
    if long:
        cells.insert(END_ROWS, ["..."] * len(headings))
        notes.append(f"A slice of up to {MAX_ROWS} rounds, such as history[10:20], shows them all.")
    return Summary(count(len(history), "round"), [TextTable(headings, cells)], notes)
