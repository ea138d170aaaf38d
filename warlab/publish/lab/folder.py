"""The lessons that come with warlab, and copying them to a folder without overwriting work."""

import json
from pathlib import Path

from warlab.files.package_data import shipped_folder
from warlab.publish.written_files import WrittenFiles

COPIES_RECORD = ".warlab-copies.json"  # which files warlab copied to a lessons folder
FRONT_PAGE = "index.ipynb"
# The files in data/ are listed by name, because a teacher may have saved a class list in that
# folder of warlab's source code, and it must never be handed out.
SAMPLE_DATA = [
    "README.md",
    "class_scores.csv",
    "class_typos.csv",
    "deck.csv",
    "deck.mat",
    "famous_deals.json",
    "war.m",
]


def lessons() -> list[Path]:
    """Return the paths of the students' notebooks that come with warlab, in order."""
    folder = shipped_folder("notebooks")
    # Go by the solutions' names, to leave out any other notebook that someone saved in the folder.
    return [folder / path.name for path in sorted(folder.glob("solutions/[0-9][0-9]_*.ipynb"))]


def lesson(number: int) -> Path:
    """Return the path of the built-in lesson with this number."""
    return next(path for path in lessons() if path.name.startswith(f"{number:02}_"))


def built_in_course() -> dict[str, bytes]:
    """Return the built-in lessons and the sample data, by their names in a course folder."""
    paths = {path.name: path for path in lessons()}
    paths |= {f"data/{name}": shipped_folder("data") / name for name in SAMPLE_DATA}
    return {name: path.read_bytes() for name, path in paths.items()}


def student_copies(course: dict[str, bytes]) -> dict[str, bytes]:
    """Return a course's files as students get them: no notebook looks as if it had been run."""
    return {
        name: _without_outputs(data) if name.endswith(".ipynb") else data
        for name, data in course.items()
    }


def _without_outputs(data: bytes) -> bytes:
    """Remove a notebook's outputs and run numbers, and the outputs stored in its metadata."""
    notebook = json.loads(data)
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        cell["metadata"].pop("warlab", None)
        if cell["cell_type"] == "code":
            cell |= {"execution_count": None, "outputs": []}
    # This is the layout that Jupyter writes, so saving an unchanged notebook doesn't alter it.
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    return text.encode(errors="replace")


def front_page(folder: Path) -> Path | None:
    """Return the folder's index.ipynb, if it has one. That marks it as a teacher's own course."""
    return next((path for path in folder.glob("*") if path.name.lower() == FRONT_PAGE), None)


def copy_lessons(folder: Path, *, solutions: bool = False) -> list[str]:
    """Copy the lessons to a folder, updating the earlier copies that nobody has edited.

    Missing lessons are added, unless the folder is a teacher's own course.

    Args:
        folder: The lessons folder. It is created if necessary.
        solutions: Whether to add the solutions. Those that are there already are always updated.

    Returns:
        The names of the files that have a newer version, but were kept because they were edited.
    """
    written = WrittenFiles(folder / COPIES_RECORD)
    files = student_copies(built_in_course())
    if front_page(folder):
        files = {name: data for name, data in files.items() if (folder / name).exists()}
    for path in lessons():
        name = f"solutions/{path.name}"
        if (folder / name).exists() or (solutions and path.name in files):
            files[name] = (path.parent / name).read_bytes()
    recorded = [name for name in files if name in written.fingerprints]
    deleted = [name for name in recorded if not (folder / name).exists()]
    edited = written.write(files)
    if deleted:
        print(f"Put back {', '.join(deleted)}.")
        print("For a course with your own choice of lessons, add a notebook called index.ipynb.")
    # An edited file is worth mentioning only if warlab's version has changed since it was copied.
    return [name for name in edited if not written.matches(name, files[name])]
