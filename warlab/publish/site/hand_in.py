"""A student's notebook as a single page to hand in, which opens without Jupyter or a network.

`warlab lab` calls this from the template hand_in.html.j2, and the live site from its
"Download as a page" button. `warlab marks` reads the name and the tally back from the page.
"""

from html import escape
from pathlib import Path

from warlab.publish.exercise_results import (
    COUNTS_AS_RIGHT,
    Result,
    exercise_results,
    explanations,
    student_name,
    was_run,
)
from warlab.publish.site.cells import output_html, read_cells, source_html
from warlab.publish.site.linked_pictures import with_pictures_embedded
from warlab.views.text.sentences import count
from warlab.views.web.viewer import page_html

SNAPSHOT_CAPTION = '<p class="still">This is a still picture.</p>'
NOT_RUN = '<p class="still">This cell was not run.</p>'


def hand_in_page(notebook: str, name: str, folder: str | None = None) -> str:
    """Return the HTML page of a notebook, with a tally of its exercises at the top.

    Args:
        notebook: The text of the notebook's file.
        name: The notebook's file name.
        folder: The notebook's folder. Pictures that its text links to are taken from there.
    """
    cells = read_cells(notebook)
    results = exercise_results(cells)
    exercise_cells = {result.cell for result in results.values()}
    parts, not_run = [], 0
    for position, cell in enumerate(cells):
        if position in exercise_cells:
            parts.append(f'<div id="cell-{position}"></div>')
        if not cell["source"].strip():
            continue
        parts.append(with_pictures_embedded(source_html(cell), Path(folder) if folder else None))
        if was_run(cell):
            parts += [output_html(output, SNAPSHOT_CAPTION) for output in cell.get("outputs", [])]
        elif cell["cell_type"] == "code":  # its outputs, if any, aren't the student's own
            parts.append(NOT_RUN)
            not_run += 1

    name, student = name.removesuffix(".ipynb"), student_name(cells)
    summary = f"Not run: {count(not_run, 'cell')}." if not_run else "Every cell was run."
    if results:
        right = sum(result.status in COUNTS_AS_RIGHT for result in results.values())
        summary = f"{right} of {count(len(results), 'exercise')} right. {summary}"
    title = f"{student}: {name}" if student else name
    top = (
        f'<p class="handed-in" data-student="{escape(student)}">'
        f"<b>{escape(title)}</b> {summary}</p>"
    )
    return page_html(title, top + _tally_html(results) + "".join(parts), language="")


def _tally_html(results: dict[str, Result]) -> str:
    """Return a list of the exercises and their statuses, each linked to its cell."""
    items = [
        f'<li><a href="#cell-{cell}" data-exercise="{escape(exercise)}" data-status="{status}">'
        f"<b>{escape(exercise)}</b> {status}</a></li>"
        for exercise, (status, cell) in results.items()
    ]
    statuses = {result.status for result in results.values()}
    notes = [f'<p class="still">{sentence}</p>' for sentence in explanations(statuses)]
    return f'<ul class="tally">{"".join(items)}</ul>{"".join(notes)}' if items else ""
