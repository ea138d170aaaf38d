"""A course as a folder for a web space: what goes in, and writing it without losing any work."""

import os
from pathlib import Path

from warlab.course.folder import own_course
from warlab.course.ledger import Ledger, fingerprint, write_file
from warlab.course.pages import course_pages
from warlab.errors import WarlabError
from warlab.files.disk import check_size, read_bytes
from warlab.show.viewer import GENERATOR

LEDGER = ".warlab-site.json"
LIVE_MARK = "live/warlab.js"  # every live site has this file
BACKUP = "before-export"
LEFT_OUT = ("solutions", "__pycache__")
MAX_FILES = 1000
MAX_TOTAL_BYTES = 200_000_000


def export_site(
    folder: Path, *, live: bool = False, pyodide: str | None = None, source: Path | None = None
) -> list[Path]:
    """Write index.html and a page for each lesson, and return their paths.

    With `live`, the lessons also run in the browser, on the Pyodide in the folder or at the address
    `pyodide`. With `source`, the lessons are the notebooks in that folder, and not warlab's own.
    The whole site is made before any of it is written, so a mistake leaves the old one as it was.
    """
    if pyodide and not live:
        raise WarlabError("--pyodide is for the live lessons. Add --live, or leave it out.")
    if not live and (folder / LIVE_MARK).is_file():
        raise WarlabError(
            f"{folder} has live lessons, and students reach their saved work through them."
            " Add --live. To take them away, delete its folder live first."
        )
    course = (
        _teachers_course(source, folder)
        if source
        else {n: p.read_bytes() for n, p in own_course().items()}
    )
    for name in course:
        if live and set(name) & set("#%?"):
            raise WarlabError(f"Rename {name}: a live lesson can't open a name with #, % or ?.")
    pages = course_pages(course, live=live)
    site = {".nojekyll": b""}  # without it, GitHub Pages leaves some files out
    if live:
        from warlab.course.live import live_site

        site |= {f"live/{name}": data for name, data in live_site(course, pyodide).items()}
    site |= pages  # last, so that no page ever links to a lesson that isn't there yet
    data_files = [name for name in course if source and not name.endswith(".ipynb")]
    for name in data_files:
        if name in site:
            raise WarlabError(f"The site needs the name {name} for itself. Rename it in {source}.")
        site[name] = course[name]
    _publish(site, folder)
    if data_files:
        print(f"Whoever can open the site can also read: {', '.join(data_files)}")
    return [folder / name for name in pages]


def _teachers_course(source: Path, site: Path) -> dict[str, bytes]:
    """Every file in a folder, but for hidden files, solutions and exported sites."""
    if not source.is_dir():
        raise WarlabError(f'There is no folder "{source}". Give --from your notebooks\' folder.')
    if source.resolve() == site.resolve():
        raise WarlabError("The site needs a folder of its own, apart from your notebooks.")
    course, size = {}, 0
    for above, folders, files in os.walk(source):
        folders[:] = sorted(name for name in folders if _is_for_students(Path(above, name), site))
        for path in sorted(Path(above, name) for name in files if not name.startswith((".", "~$"))):
            course[path.relative_to(source).as_posix()] = data = read_bytes(path)
            size += len(data)
            check_size(size, MAX_TOTAL_BYTES, f'The folder "{source}"')
            if len(course) > MAX_FILES:
                raise WarlabError(
                    f'"{source}" has more than {MAX_FILES:,} files. Is it the right folder?'
                )
    if not any(name.endswith(".ipynb") for name in course):
        raise WarlabError(f'There is no notebook in "{source}". Is it the right folder?')
    return course


def _is_for_students(folder: Path, site: Path) -> bool:
    if folder.name.startswith(".") or folder.name.lower() in LEFT_OUT:
        return False
    return folder.resolve() != site.resolve() and not (folder / LEDGER).exists()


def _publish(site: dict[str, bytes], folder: Path) -> None:
    """Write a site over an older one. A file that was edited since we wrote it stays."""
    ledger = Ledger(folder / LEDGER)
    unlisted = [name for name in site if name not in ledger.marks and (folder / name).is_file()]
    _back_up([name for name in unlisted if ledger.differs(name, site[name])], folder)
    ledger.marks |= {name: fingerprint((folder / name).read_bytes()) for name in unlisted}
    for name in ledger.marks.keys() - site.keys():
        if not ledger.is_edited(name):
            ledger.remove(name)
    for name in ledger.write(site):
        print(f"Kept your edited {name}. For a new one, rename yours and export again.")


def _back_up(names: list[str], folder: Path) -> None:
    """Copy files that the ledger doesn't list, as we can't tell whether they were edited."""
    old = {name: (folder / name).read_bytes() for name in names}
    for name, data in old.items():
        in_live_site = name.startswith("live/") and (folder / LIVE_MARK).is_file()
        if GENERATOR.encode() not in data and not in_live_site:
            raise WarlabError(
                f"{folder / name} is there already, and warlab didn't make it. Choose a new folder."
            )
    backup, number = folder / BACKUP, 1
    while backup.exists():
        number += 1
        backup = folder / f"{BACKUP}-{number}"
    for name, data in old.items():
        write_file(backup / name, data)
    if old:
        print(f"The old pages are in {backup}. Unless you had edited them, delete that folder.")
