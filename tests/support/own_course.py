"""A teacher's course in Spanish, made by following the manual's steps and examples."""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from warlab.publish.lab.folder import copy_lessons, lesson, lessons

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, EXERCISES = ((DOCS / page).read_text("utf-8") for page in ("own-course.md", "exercises.md"))
CHECKS, IMPORTS, VALUE, FUNCTION = re.findall(r"```python\n(.*?)\n```", EXERCISES, re.DOTALL)[:4]
EXPORT = re.search(r"python start.py (export .*--live.*)", GUIDE)[1].split()
FORMULA = re.search(r"`(\$.+?\$)`", GUIDE)[1]
LESSON = "02_ases.ipynb"


def list_everything(folder):
    """Write a publish.txt that lists every visible file in a course folder."""
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    lines = [f"./{name}\n" for name in sorted(names) if "/." not in f"/{name}"]
    (folder / "publish.txt").write_text("".join(lines), encoding="utf-8")


def make(folder):
    """Make the course, with lesson 1 and two notebooks of the teacher's own, ready to export."""
    copy_lessons(folder)
    for path in lessons():
        if path != lesson(1):
            (folder / path.name).unlink()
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
    list_everything(folder)


# Each cell as a student may leave it, and what its report says.
ANSWERS = [
    (VALUE, "Exercise face_cards: not tried yet."),
    (VALUE.replace("...", "3"), "That is one suit."),
    (VALUE.replace("...", "4 * 3"), "Exercise face_cards: right!"),
    (FUNCTION, "Exercise aces: not tried yet."),
    (FUNCTION.replace("...", "ranks.count(1)"), "An ace is 14."),
    (FUNCTION.replace("return ...", "while True: pass"), "wl.watch(count_aces, [])"),
    (FUNCTION.replace("...", "ranks.count(14)"), "One card in 13 is an ace."),
]
