"""A course as pages for reading, made from its notebooks' stored outputs."""

import ast
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from warlab.errors import WarlabError
from warlab.publish.lab.folder import lessons
from warlab.publish.site.cells import Cell, Output, output_html, read_cells, source_html, title_of
from warlab.views.text.sentences import count
from warlab.views.web.viewer import WEB, page_html

Answers = dict[tuple[str, ...], list[Output]]  # {the code up to a cell's end: its outputs}
FRONT_PAGE = "index.ipynb"
TITLE = "Programming and probability with the card game War"
READING_COPY = "This is a reading copy: its code doesn't run."
STILL = '<p class="still">This is a still picture. {how} it has controls.</p>'
GUESS_FIRST = "Guess first, then open the result"


def course_pages(course: dict[str, bytes], *, live: bool) -> dict[str, bytes]:
    """index.html, and then a page for each lesson among these files.

    A course with an index.ipynb is a teacher's own. That is its front page, in any language.
    """
    answers = _shipped_answers()
    titles, bodies = {}, {}
    for name, data in course.items():
        if name.lower() == FRONT_PAGE and name != FRONT_PAGE:
            raise WarlabError(f"Rename {name}: to {FRONT_PAGE}, if it is the site's front page.")
        if name.endswith(".ipynb"):
            try:
                cells = read_cells(data)
                titles[name] = title_of(cells) or name.removesuffix(".ipynb")
                bodies[name] = _notebook_html(name, cells, answers, live)
            except Exception as error:  # a damaged notebook can fail in any way
                raise WarlabError(
                    f"Can't read the notebook {name}, so nothing was exported. Open it in"
                    " JupyterLab and save it again, or move it out of the folder."
                ) from error
    language = "" if FRONT_PAGE in course else "en"
    title, front = titles.pop(FRONT_PAGE, TITLE), bodies.pop(FRONT_PAGE, _our_front_page(live))
    pages = {"index.html": page_html(title, front + _contents(titles, live), language)}
    for_print = (WEB / "print.js").read_text(encoding="utf-8")
    for name, body in bodies.items():
        up = "../" * name.count("/")
        links = _links(name, titles, up)
        how = "Where it says to run a cell or press a key, it means in JupyterLab."
        if live:
            how = f'<a class="run" href="{up}{_live_address(name)}">Run this lesson</a>'
        top = f'<header><nav aria-label="Top">{links}</nav><p>{READING_COPY} {how}</p></header>'
        foot = f'<nav aria-label="Foot">{links}</nav><script type="module">{for_print}</script>'
        pages[_page_name(name)] = page_html(titles[name], top + body + foot, language)
    return {name: page.encode(errors="replace") for name, page in pages.items()}


def _page_name(notebook: str) -> str:
    return notebook.removesuffix(".ipynb") + ".html"


def _live_address(notebook: str) -> str:
    return f"live/lab/index.html?path={quote(notebook)}"


def _our_front_page(live: bool) -> str:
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


def _links(name: str, titles: dict[str, str], up: str) -> str:
    links = f'<a href="{up}index.html">All lessons</a>'
    names = list(titles)
    if name != names[-1]:
        following = names[names.index(name) + 1]
        address = up + quote(_page_name(following))
        links += f'<a href="{address}">Next: {escape(titles[following])}</a>'
    return links


def _notebook_html(name: str, cells: list[Cell], answers: Answers, live: bool) -> str:
    """Every cell, and under it only the outputs that its code is known to have made."""
    still = STILL.format(how="Choose Run, at the top, and" if live else "In JupyterLab")
    parts, left_out = [], 0
    for cell, code_so_far in zip(cells, _code_so_far(cells), strict=True):
        ours = cell["metadata"].get("warlab", {})
        outputs = cell.get("outputs", [])
        if ours and cell.get("execution_count") is None:  # a cell of our lessons, not yet run
            if "outputs" in ours:
                outputs = answers.get(code_so_far, [])
            elif _meaning(ours["source"]) != _meaning(cell["source"]):
                outputs = []
            left_out += not outputs and bool(ours.get("outputs") or cell["outputs"])
        shown = "".join(output_html(output, still) for output in outputs)
        tags = cell["metadata"].get("tags", [])
        if shown and "slider" in tags:
            shown += still
        if shown and "answer" in tags:
            shown = f"<details><summary>{GUESS_FIRST}</summary>{shown}</details>"
        parts += [source_html(cell), shown]
    if left_out:
        print(
            f"The page of {name} leaves out the output of {count(left_out, 'cell')}, as the code"
            " there or above has changed. To show it, run the notebook and save it."
        )
    return "".join(parts)


def _shipped_answers() -> Answers:
    """Our lessons hand out the answer to a prediction put aside, in its cell's metadata.

    Nobody sees it go stale there, so it holds only for the very code that led to it.
    """
    answers = {}
    for lesson in lessons():
        cells = read_cells(lesson.read_bytes())
        for cell, code_so_far in zip(cells, _code_so_far(cells), strict=True):
            if outputs := cell["metadata"].get("warlab", {}).get("outputs"):
                answers[code_so_far] = outputs
    return answers


def _code_so_far(cells: list[Cell]) -> Iterator[tuple[str, ...]]:
    """For each cell, all the code that has run by the end of it."""
    code: tuple[str, ...] = ()
    for cell in cells:
        if cell["cell_type"] == "code" and (meaning := _meaning(cell["source"])):
            code += (meaning,)
        yield code


def _meaning(source: str) -> str:
    """Code without its comments and layout, which a teacher may change freely."""
    try:
        return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError):
        return source
