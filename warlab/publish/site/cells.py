"""A notebook's cells and their stored outputs, as HTML. No code is run."""

import json
import re
from html import escape
from typing import Any

from warlab.errors import WarlabError
from warlab.files.saved_games import game_from_data
from warlab.history import Game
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

Cell = dict[str, Any]
Output = dict[str, Any]


def read_cells(notebook: bytes | str) -> list[Cell]:
    """The cells of a notebook file, each with its source as one string."""
    return [{**cell, "source": "".join(cell["source"])} for cell in json.loads(notebook)["cells"]]


def title_of(cells: list[Cell]) -> str:
    """A notebook's first heading, or "" if it has none."""
    headings = (first_heading(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return next(filter(None, headings), "")


def source_html(cell: Cell) -> str:
    """A cell without its outputs."""
    if cell["cell_type"] == "markdown":
        return markdown_html(cell["source"], cell.get("attachments", {}))
    return code_html(cell["source"]) if cell["cell_type"] == "code" else text_html(cell["source"])


def output_html(output: Output, still: str) -> str:
    """One output. A replay works, and any other widget is a picture with `still` under it."""
    if output["output_type"] == "stream":
        printed = "".join(output["text"])
        return text_html(printed) if printed.strip() else ""  # a progress bar leaves only spaces
    if output["output_type"] == "error":
        return text_html("\n".join(output["traceback"]))
    recipe = output.get("metadata", {}).get("warlab", {})
    if "drawn" in recipe:  # under a slider
        return "".join(output_html(drawn, still) for drawn in recipe["drawn"]) + still
    if "game" in recipe and (game := _game(recipe["game"])):
        viewer = viewer_html(game, tuple(recipe["names"]), int(recipe["round"]))
        return _boxed(recipe.get("above", "")) + viewer
    if WIDGET_VIEW in output["data"]:  # only its name
        return ""
    data = {kind: "".join(value) for kind, value in output["data"].items() if "json" not in kind}
    if html := _boxed(data.get("text/html", "").replace(SNAPSHOT_NOTE, still)):
        return html
    if text := data.get("text/markdown") or data.get("text/latex"):
        return markdown_html(text, {})
    words = re.sub(r"^<Figure: (.*)>$", r"\1", data.get("text/plain", ""), flags=re.DOTALL)
    if picture := picture_address(data):
        return _boxed(f'<img class="chart" src="{escape(picture)}" alt="{escape(words)}">')
    return text_html(words) if words else ""


def _game(data: dict[str, Any]) -> Game | None:
    """The game behind a replay's still, or None if this warlab can't play it again."""
    # JupyterLite leaves every None out of an output's metadata.
    result = {"winner": None, "cycle_length": None} | data["result"]
    try:
        return game_from_data({"seed": None} | data | {"result": result}, "The game")
    except WarlabError:
        return None


def _boxed(html: str) -> str:
    """HTML made safe, in a box that scrolls if it must. With nothing to show there is no box."""
    html = safe_html(html).strip()
    return f'<div class="output" tabindex="0">{html}</div>' if html else ""
