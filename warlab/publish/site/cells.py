"""Reading a notebook's cells, and turning them and their saved outputs into HTML."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from warlab.errors import WarlabError
from warlab.files.saved_games import game_from_data
from warlab.history import Game
from warlab.publish.exercise_results import Cell
from warlab.publish.site.markdown import (
    code_html,
    first_heading,
    markdown_html,
    picture_address,
    text_html,
)
from warlab.publish.site.safe_html import safe_html
from warlab.views.web.viewer import viewer_html
from warlab.views.widgets.base import SNAPSHOT_NOTE, WIDGET_VIEW

Output = dict[str, Any]


def read_cells(notebook: bytes | str) -> list[Cell]:
    """Return the cells of a notebook file, each with its source joined into one string."""
    cells = json.loads(notebook)["cells"]
    return [{"metadata": {}, **cell, "source": "".join(cell["source"])} for cell in cells]


@contextmanager
def readable_notebook(name: str) -> Iterator[None]:
    """Report any error inside the block as damage to the notebook that is being exported."""
    try:
        yield
    except Exception as error:  # a damaged notebook can raise almost anything
        raise WarlabError(
            f"Can't read the notebook {name}, so nothing was exported. Open it in JupyterLab and"
            " save it again, or take it out of publish.txt."
        ) from error


def title_of(cells: list[Cell]) -> str:
    """Return a notebook's first heading, or "" if it has none."""
    headings = (first_heading(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return next(filter(None, headings), "")


def source_html(cell: Cell) -> str:
    """Return a cell's text or code as HTML, without its outputs."""
    if cell["cell_type"] == "markdown":
        return markdown_html(cell["source"], cell.get("attachments", {}))
    return code_html(cell["source"]) if cell["cell_type"] == "code" else text_html(cell["source"])


def output_html(output: Output, caption: str) -> str:
    """Return one saved output as HTML.

    A replay becomes a working replay. Any other widget becomes its snapshot, with the HTML
    `caption` under it.
    """
    if output["output_type"] == "stream":
        printed = "".join(output["text"])
        return text_html(printed) if printed.strip() else ""  # a progress bar leaves only spaces
    if output["output_type"] == "error":
        return text_html("\n".join(output["traceback"]))
    # warlab's widgets store here what is needed to show them without a running Python.
    snapshot = output.get("metadata", {}).get("warlab", {})
    if "drawn" in snapshot:  # the outputs that an `interact` slider last produced
        return "".join(output_html(drawn, caption) for drawn in snapshot["drawn"]) + caption
    if "game" in snapshot and (game := _saved_game(snapshot["game"])):
        viewer = viewer_html(game, tuple(snapshot["names"]), int(snapshot["round"]))
        return _boxed(snapshot.get("above", "")) + viewer
    if WIDGET_VIEW in output["data"]:  # a live widget: only a running Python could draw it
        return ""
    data = {kind: "".join(value) for kind, value in output["data"].items() if "json" not in kind}
    if html := _boxed(data.get("text/html", "").replace(SNAPSHOT_NOTE, caption)):
        return html
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return markdown_html(markdown, {})
    # The plain text of one of warlab's charts is "<Figure: a description>".
    text = re.sub(r"^<Figure: (.*)>$", r"\1", data.get("text/plain", ""), flags=re.DOTALL)
    if picture := picture_address(data):
        return _boxed(f'<img class="chart" src="{escape(picture)}" alt="{escape(text)}">')
    return text_html(text) if text else ""


def _saved_game(data: dict[str, Any]) -> Game | None:
    """Return the game stored with a replay's snapshot, or None if this version can't replay it."""
    # JupyterLite drops every None from an output's metadata, so put back the keys that can be None.
    result = {"winner": None, "cycle_length": None} | data["result"]
    try:
        return game_from_data({"seed": None} | data | {"result": result}, "The game")
    except WarlabError:
        return None


def _boxed(html: str) -> str:
    """Return the HTML sanitised and in a scrollable box, or "" if nothing is left of it."""
    html = safe_html(html).strip()
    return f'<div class="output" tabindex="0">{html}</div>' if html else ""
