"""Small tables that can be shown as plain text in a terminal, or as HTML in a notebook."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from warlab.views.style import BLUE, escape_text

# The CSS width of a bar at 100%. It shrinks to 0 on a phone, where there is no room for it.
FULL_BAR_WIDTH = "min(180px,40vw - 200px)"


class TextTable(NamedTuple):
    """A table of text, with the first column aligned left and the others right.

    Attributes:
        headings: The heading of each column.
        rows: The cells of each row.
        bars: Optionally, a share for each row as (value, low, high). HTML shows it as a bar with
            its interval, after the third cell.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[tuple[float, float, float]] = ()

    def text(self) -> str:
        """Return the table as lines of plain text, padded so that the columns line up."""
        lines = [self.headings, *self.rows]
        widths = [max(len(cell) for cell in column) for column in zip(*lines, strict=True)]
        padded = []
        for line in lines:
            cells = [cell.rjust(width) for cell, width in zip(line, widths, strict=True)]
            cells[0] = line[0].ljust(widths[0])
            padded.append("  ".join(cells).rstrip())
        return "\n".join(padded)

    def html(self) -> str:
        """Return the table as an HTML <table>."""
        head = _row_html(self.headings, "th", "" if self.bars else None)
        body = ""
        for number, row in enumerate(self.rows):
            body += _row_html(row, "td", _bar_html(self.bars[number]) if self.bars else None)
        style = "font-size:min(1.1em,3.4vw);margin:0 0 0.6em"  # smaller on a phone, to fit
        return f'<table style="{style}"><thead>{head}</thead><tbody>{body}</tbody></table>'


class Summary(NamedTuple):
    """A title, some tables, and notes to go below them."""

    title: str
    tables: Sequence[TextTable]
    notes: Sequence[str] = ()

    def text(self) -> str:
        """Return the summary as plain text, with one table below another."""
        notes = "\n".join(textwrap.fill(note, 79) for note in self.notes)
        return "\n\n".join(filter(None, [self.title, *(t.text() for t in self.tables), notes]))

    def html(self) -> str:
        """Return the summary as HTML, with tables side by side where they fit."""
        tables = "".join(f"<div>{table.html()}</div>" for table in self.tables)
        notes = "".join(f"<div>{escape_text(note)}</div>" for note in self.notes)
        return (
            f"<p><b>{escape_text(self.title)}</b></p>"
            f'<div style="display:flex;flex-wrap:wrap;column-gap:2em">{tables}</div>{notes}'
        )


def _row_html(cells: Sequence[str], tag: str, bar: str | None) -> str:
    """Return a <tr>. Unless `bar` is None, that HTML gets a cell of its own, after the third."""
    first, *rest = (escape_text(cell) for cell in cells)
    others = [f'<{tag} style="text-align:right">{cell}</{tag}>' for cell in rest]
    if bar is not None:
        others.insert(2, f'<td style="padding:0">{bar}</td>')
    return f'<tr><th style="text-align:left">{first}</th>{"".join(others)}</tr>'


def _bar_html(share: tuple[float, float, float]) -> str:
    """Return a bar for a share, with its interval beneath it.

    Both are drawn as CSS borders, because browsers leave out background colours when printing.
    """
    value, low, high = (f"{100 * part:.1f}%" for part in share)
    return (
        f'<div style="width:{FULL_BAR_WIDTH};overflow:hidden">'
        f'<div style="width:{value};border-top:10px solid {BLUE}"></div>'
        f'<div style="margin-left:{low};width:calc({high} - {low});height:5px;'
        'box-sizing:border-box;border:2px solid;border-top:0"></div></div>'
    )
