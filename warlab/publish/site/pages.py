"""The reading pages of a course, made from its notebooks and their saved outputs."""

import ast
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from warlab.errors import WarlabError
from warlab.publish.exercise_results import Cell, was_run
from warlab.publish.lab.folder import FRONT_PAGE, lessons
from warlab.publish.site.cells import (
    Output,
    output_html,
    read_cells,
    readable_notebook,
    source_html,
    title_of,
)
from warlab.publish.site.markdown import undrawn_formulas
from warlab.views.text.sentences import count
from warlab.views.web.viewer import WEB, page_html

TITLE = "Programming and probability with the card game War"
READING_COPY = "This is a reading copy: its code doesn't run."
SNAPSHOT_CAPTION = '<p class="still">This is a still picture. {where} it has controls.</p>'
GUESS_FIRST = "Guess first, then open the result"


def course_pages(course: dict[str, bytes], *, live: bool) -> dict[str, bytes]:
    """Return index.html and a page for each notebook of a course, in the course's order.

    Args:
        course: The course's files, by name. An index.ipynb becomes the top of index.html.
        live: Whether the pages should link to the live lessons.
    """
    built_in = _BuiltInOutputs()
    titles, bodies = {}, {}
    for name, data in course.items():
        if name.lower() == FRONT_PAGE and name != FRONT_PAGE:
            raise WarlabError(f"Rename {name} to {FRONT_PAGE}, if it is the site's front page.")
        if name.endswith(".ipynb"):
            with readable_notebook(name):
                cells = read_cells(data)
                titles[name] = title_of(cells) or name.removesuffix(".ipynb")
                bodies[name] = _notebook_html(name, cells, built_in, live)
            for tex in undrawn_formulas(bodies[name]):
                print(f"Couldn't draw this formula in {name}, so its page shows the text: {tex}")
    language = "" if FRONT_PAGE in course else "en"  # a teacher's course can be in any language
    title = titles.pop(FRONT_PAGE, TITLE)
    front = bodies.pop(FRONT_PAGE, _default_front_page(live))
    pages = {"index.html": page_html(title, front + _contents(titles, live), language)}
    print_script = f'<script type="module">{(WEB / "print.js").read_text("utf-8")}</script>'
    for name, body in bodies.items():
        to_root = "../" * name.count("/")
        links = _navigation_links(name, titles, to_root)
        how = "Where it says to run a cell or press a key, it means in JupyterLab."
        if live:
            how = f'<a class="run" href="{to_root}{_live_address(name)}">Run this lesson</a>'
        top = f'<header><nav aria-label="Top">{links}</nav><p>{READING_COPY} {how}</p></header>'
        foot = f'<nav aria-label="Foot">{links}</nav>{print_script}'
        pages[_page_name(name)] = page_html(titles[name], top + body + foot, language)
    return {name: page.encode(errors="replace") for name, page in pages.items()}


def _page_name(notebook: str) -> str:
    return notebook.removesuffix(".ipynb") + ".html"


def _live_address(notebook: str) -> str:
    return f"live/lab/index.html?path={quote(notebook)}"


def _default_front_page(live: bool) -> str:
    how = "choose Run: there is nothing to install" if live else "open the lesson in JupyterLab"
    return (
        f"<h1>{TITLE}</h1><p>A lesson's title opens a copy for reading."
        f" To run the code, play a duel or do the exercises, {how}.</p>"
    )


def _contents(titles: dict[str, str], live: bool) -> str:
    rows = []
    for name, title in titles.items():
        row = f'<a href="{quote(_page_name(name))}">{escape(title)}</a>'
        if live:
            label = escape(f"Run {title}")
            row += f' <a class="run" href="{_live_address(name)}" aria-label="{label}">Run</a>'
        rows.append(f"<li>{row}</li>")
    return f'<ul class="contents">{"".join(rows)}</ul>'


def _navigation_links(name: str, titles: dict[str, str], to_root: str) -> str:
    links = f'<a href="{to_root}index.html">All lessons</a>'
    names = list(titles)
    if name != names[-1]:
        following = names[names.index(name) + 1]
        address = to_root + quote(_page_name(following))
        links += f'<a href="{address}">Next: {escape(titles[following])}</a>'
    return links


class _BuiltInOutputs:
    """The outputs of the built-in lessons, for the pages of copies that nobody has run.

    Attributes:
        by_code: A cell's outputs, keyed by all the code from the lesson's start to that cell.
            So an output is used only if all the code that could affect it is unchanged.
        cell_ids: The ids of the built-in cells that have outputs.
    """

    def __init__(self) -> None:
        self.by_code: dict[tuple[str, ...], list[Output]] = {}
        self.cell_ids: set[str] = set()
        for lesson in lessons():
            for cell, code in _with_code_so_far(read_cells(lesson.read_bytes())):
                # Where students are asked to guess a cell's result first, its outputs are stored
                # in its metadata, so that JupyterLab doesn't show them.
                hidden = cell["metadata"].get("warlab", {}).get("outputs")
                if outputs := cell.get("outputs") or hidden:
                    self.by_code[code] = outputs
                    self.cell_ids.add(cell["id"])


def _notebook_html(name: str, cells: list[Cell], built_in: _BuiltInOutputs, live: bool) -> str:
    """Return a notebook as HTML, leaving out any output that may not match its code.

    A cell that was run shows its saved outputs. One that wasn't run shows those of the same cell
    in the built-in lesson.
    """
    caption = SNAPSHOT_CAPTION.format(
        where="Choose Run, at the top, and" if live else "In JupyterLab"
    )
    parts, left_out = [], 0
    for cell, code in _with_code_so_far(cells):
        tags = cell["metadata"].get("tags", [])
        if "student-name" in tags:  # nobody can type a name on a reading page
            continue
        outputs = cell.get("outputs", [])
        if code and not was_run(cell):
            outputs = built_in.by_code.get(code) or _outputs_unless_stale(cell)
            left_out += not outputs and cell.get("id") in built_in.cell_ids
        shown = "".join(output_html(output, caption) for output in outputs)
        if "slider" in tags and "<img" in shown and caption not in shown:
            shown += caption
        if shown and "answer" in tags:
            shown = f"<details><summary>{GUESS_FIRST}</summary>{shown}</details>"
        parts += [source_html(cell), shown]
    if left_out:
        print(
            f"The page of {name} leaves out the output of {count(left_out, 'cell')}, as the code"
            " there or above has changed. To show it, run the notebook and save it."
        )
    return "".join(parts)


def _outputs_unless_stale(cell: Cell) -> list[Output]:
    """Return an unrun cell's own outputs, unless its code has changed since they were made.

    warlab 1.1 handed out lessons with outputs, and noted in each cell the code that made them.
    """
    original = cell["metadata"].get("warlab", {}).get("source", cell["source"])
    return cell["outputs"] if _normalised(original) == _normalised(cell["source"]) else []


def _with_code_so_far(cells: list[Cell]) -> Iterator[tuple[Cell, tuple[str, ...]]]:
    """Pair each code cell with all the code up to and including its own, and others with ()."""
    code_so_far: tuple[str, ...] = ()
    for cell in cells:
        if cell["cell_type"] == "code" and (code := _normalised(cell["source"])):
            code_so_far += (code,)
            yield cell, code_so_far
        else:
            yield cell, ()


def _normalised(source: str) -> str:
    """Return code without its comments and layout, which a teacher may change freely."""
    try:
        return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError):
        return source
