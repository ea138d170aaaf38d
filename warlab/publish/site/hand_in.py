"""A student's notebook as one page to hand in, which opens with no Jupyter and no network.

`warlab lab` makes it through hand_in.html.j2, and the live site from its button.
"""

from html import escape

from warlab.publish.site.cells import output_html, read_cells, source_html
from warlab.views.text.sentences import count
from warlab.views.web.viewer import page_html

STILL = '<p class="still">This is a still picture.</p>'
NOT_RUN = '<p class="still">This cell was not run.</p>'


def hand_in_page(notebook: str, name: str) -> str:
    """The page of the notebook that has this text and this file name."""
    parts, not_run = [], 0
    for cell in read_cells(notebook):
        if not cell["source"].strip():
            continue
        parts.append(source_html(cell))
        if cell.get("execution_count"):
            parts += [output_html(output, STILL) for output in cell["outputs"]]
        elif cell["cell_type"] == "code":  # any output that it has came with the lesson
            parts.append(NOT_RUN)
            not_run += 1
    name = name.removesuffix(".ipynb")
    state = f"Not run: {count(not_run, 'cell')}." if not_run else "Every cell was run."
    top = f'<p class="handed-in"><b>{escape(name)}</b> {state}</p>'
    return page_html(name, top + "".join(parts), language="")
