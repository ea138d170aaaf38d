"""A teacher's course in Spanish, made by the steps and the examples of the teacher's guide."""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from warlab.publish.lab.folder import copy_lessons, lessons

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = "".join((DOCS / page).read_text("utf-8") for page in ("own-course.md", "exercises.md"))
SECTION = GUIDE.split("\n## Your own course\n")[1].split("\n## ")[0]
CHECKS, IMPORTS, VALUE, FUNCTION = re.findall(r"```python\n(.*?)\n```", SECTION, re.DOTALL)
EXPORT = re.search(r"^python start.py (export .*)", SECTION, re.MULTILINE)[1].split()
FORMULA = re.search(r"`(\$.+?\$)`", SECTION)[1]
LESSON = "02_ases.ipynb"


def make(folder):
    copy_lessons(folder)
    for lesson in lessons()[1:]:
        (folder / lesson.name).unlink()
    (folder / "our_checks.py").write_text(CHECKS)
    cells_that_were_run = [
        new_code_cell(code, execution_count=1) for code in (IMPORTS, VALUE, FUNCTION)
    ]
    notebooks = {
        "index.ipynb": [new_markdown_cell("# La guerra\n\n¡Bienvenidos!")],
        LESSON: [new_markdown_cell("# Los ases"), *cells_that_were_run],
        "03_azar.ipynb": [new_markdown_cell(f"# El azar\n\nAsí que {FORMULA}.")],
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for name, cells in notebooks.items():
        nbformat.write(new_notebook(cells=cells, metadata=kernel), folder / name)


# Each cell as a student may leave it, and what she is told.
ANSWERS = [
    (VALUE, "Exercise face_cards: not tried yet."),
    (VALUE.replace("...", "3"), "That is one suit."),
    (VALUE.replace("...", "4 * 3"), "Exercise face_cards: right!"),
    (FUNCTION, "Exercise aces: not tried yet."),
    (FUNCTION.replace("...", "ranks.count(1)"), "An ace is 14."),
    (FUNCTION.replace("return ...", "while True: pass"), "wl.watch(count_aces, [])"),
    (FUNCTION.replace("...", "ranks.count(14)"), "One card in 13 is an ace."),
]
