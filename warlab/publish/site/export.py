"""A course as a folder for a web space: making it, and writing it without losing any work."""

import re
from pathlib import Path

from warlab.errors import WarlabError
from warlab.publish.lab.folder import lessons, own_course
from warlab.publish.ledger import Ledger, fingerprint, write_file
from warlab.publish.site.pages import course_pages
from warlab.publish.site.publish_list import LEDGER, teachers_course
from warlab.views.web.viewer import GENERATOR

LIVE_MARK = "live/warlab.js"  # every live site has this file
WHOSE = ".warlab-course"  # it holds one of these:
BUILT_IN_COURSE, TEACHER_COURSE = b"warlab's lessons", b"a teacher's own course"
BACKUP = "before-export"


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
    ledger = Ledger(folder / LEDGER)
    if source:
        course, left_out = teachers_course(source, folder)
    elif _is_a_teachers(ledger):
        raise WarlabError(
            f"{folder} has a course of your own, which warlab's lessons would replace. Add --from"
            " and your notebooks' folder. To export warlab's lessons, choose a new folder."
        )
    else:
        course, left_out = {name: path.read_bytes() for name, path in own_course().items()}, []
    for name in course:
        if live and set(name) & set("#%?"):
            raise WarlabError(f"Rename {name}: a live lesson can't open a name with #, % or ?.")
    pages = course_pages(course, live=live)
    site = {WHOSE: TEACHER_COURSE if source else BUILT_IN_COURSE}
    site[".nojekyll"] = b""  # without it, GitHub Pages leaves some files out
    if live:
        from warlab.publish.live.build import live_site

        unrun = {name: _as_if_unrun(name, data) for name, data in course.items()}
        site |= {f"live/{name}": data for name, data in live_site(unrun, pyodide).items()}
    site |= pages  # last, so that no page ever links to a lesson that isn't there yet
    data_files = [name for name in course if source and not name.endswith(".ipynb")]
    for name in data_files:
        if name.casefold() in map(str.casefold, site):
            raise WarlabError(f"The site needs the name {name} for itself. Rename it in {source}.")
        site[name] = course[name]
    _publish(site, ledger)
    public = [name for name in course if live or source or name.endswith(".ipynb")]
    print("Whoever can open the site can read:", *public, sep="\n  ")
    if left_out:
        print("Left out:", *left_out, sep="\n  ")
    return [folder / name for name in pages]


def _as_if_unrun(name: str, data: bytes) -> bytes:
    """A notebook without its run numbers, which would tempt a student to skip those cells."""
    if not name.endswith(".ipynb"):
        return data
    return re.sub(rb'"execution_count": *\d+', b'"execution_count": null', data)


def _is_a_teachers(ledger: Ledger) -> bool:
    """Was this site made with --from? One from warlab 1.0 doesn't say, but its files show it."""
    if (ledger.folder / WHOSE).is_file():
        return (ledger.folder / WHOSE).read_bytes() == TEACHER_COURSE
    names = {name for name in ledger.marks if not name.startswith((".", "live/"))}
    ours = {"index.html", *(f"{lesson.stem}.html" for lesson in lessons())}
    return bool(names) and names != ours


def _publish(site: dict[str, bytes], ledger: Ledger) -> None:
    """Write a site over an older one. A file that was edited since we wrote it stays."""
    folder = ledger.folder
    listed = {name.casefold() for name in ledger.marks}  # some disks ignore case
    there = [name for name in site if (folder / name).is_file()]
    unlisted = [name for name in there if name.casefold() not in listed]
    _back_up([name for name in unlisted if ledger.differs(name, site[name])], folder)
    ledger.marks |= {name: fingerprint((folder / name).read_bytes()) for name in unlisted}

    for draft in folder.rglob(".warlab-*.tmp"):  # left by an export that was killed
        draft.unlink()
    # Old files go first, since on such a disk Extra.html is the same file as the new extra.html.
    for name in sorted(ledger.marks.keys() - site.keys()):
        if ledger.is_edited(name):
            print(f"Still public: {name}. You edited it, so to withdraw it, delete it yourself.")
        else:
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
