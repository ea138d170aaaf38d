"""`warlab export`: building a course's site, and writing it over an older one without loss."""

import re
from pathlib import Path
from urllib.parse import quote

from warlab.errors import WarlabError
from warlab.publish.lab.folder import built_in_course, student_copies
from warlab.publish.site.leak_checks import check_for_leaks, check_sample_sheets
from warlab.publish.site.pages import course_pages
from warlab.publish.site.publish_list import PUBLISH_LIST, SITE_RECORD, read_course, short_list
from warlab.publish.written_files import WrittenFiles, fingerprint, write_file
from warlab.views.web.viewer import GENERATOR

LIVE_SITE_FILE = "live/warlab.js"  # every live site has this file
# This file of a site says which kind of course it holds, with one of the two values below it.
COURSE_KIND_FILE = ".warlab-course"
BUILT_IN_COURSE, TEACHER_COURSE = b"warlab's lessons", b"a teacher's own course"
# A backup goes beside the site, in a folder whose name ends like this. warlab 1.1 made a folder of
# this name inside the site, where it was public.
BACKUP_FOLDER = "before-export"


def export_site(
    folder: Path, *, live: bool = False, pyodide: str | None = None, source: Path | None = None
) -> list[Path]:
    """Write a course as a static web site.

    The whole site is built and checked before any of it is written, so an error leaves the
    previous site as it was.

    Args:
        folder: Where to write the site.
        live: Whether the lessons should also run in the browser.
        pyodide: For a live site, the folder or address to get Pyodide from.
        source: A teacher's course folder. Only the files in its publish.txt are published. By
            default, the built-in lessons are.

    Returns:
        The paths of index.html and of each lesson's page.
    """
    if pyodide and not live:
        raise WarlabError("--pyodide is for the live lessons. Add --live, or leave it out.")
    if not live and (folder / LIVE_SITE_FILE).is_file():
        raise WarlabError(
            f"{folder} has live lessons, and students reach their saved work through them."
            " Add --live. To take them away, delete its folder live first."
        )
    written = WrittenFiles(folder / SITE_RECORD)
    if not source and _holds_a_teachers_course(written):
        raise WarlabError(
            f"{folder} has a course of your own, which warlab's lessons would replace. Add --from"
            " and your notebooks' folder. To export warlab's lessons, choose a new folder."
        )
    check_sample_sheets()
    course, unlisted = read_course(source, folder) if source else (built_in_course(), [])
    for name in course:
        if live and set(name) & set("#%?"):
            raise WarlabError(f"Rename {name}: a live lesson can't open a name with #, % or ?.")
    check_for_leaks(course, unlisted)

    pages = course_pages(course, live=live)
    site = {COURSE_KIND_FILE: TEACHER_COURSE if source else BUILT_IN_COURSE}
    site[".nojekyll"] = b""  # without it, GitHub Pages leaves some files out
    if live:
        from warlab.publish.live.build import live_site

        live_files = live_site(student_copies(course), pyodide)
        site |= {f"live/{name}": data for name, data in live_files.items()}
    site |= pages  # written after the live files, so that no page links to a missing lesson
    data_files = [name for name in course if source and not name.endswith(".ipynb")]
    for name in data_files:
        if name.casefold() in map(str.casefold, [*site, SITE_RECORD]):
            raise WarlabError(f"The site needs the name {name} for itself. Rename it in {source}.")
        site[name] = course[name]
    if source:
        _check_for_leftovers(site, written, source)
    _write_site(site, written)

    public = [name for name in course if live or source or name.endswith(".ipynb")]
    print("Whoever can open the site can read:", *public, sep="\n  ")
    if unlisted:
        print(f"Kept private, as not listed in {PUBLISH_LIST}: {short_list(unlisted)}.")
    return [folder / name for name in pages]


def _holds_a_teachers_course(written: WrittenFiles) -> bool:
    """Return whether this site was exported with --from."""
    if (written.folder / COURSE_KIND_FILE).is_file():
        return (written.folder / COURSE_KIND_FILE).read_bytes() == TEACHER_COURSE
    # warlab 1.0 didn't write that file. Its built-in site had just an index and lessons 1 to 8.
    names = {name for name in written.fingerprints if not name.startswith((".", "live/"))}
    lessons = [name for name in built_in_course() if name.endswith(".ipynb") and name[:2] != "00"]
    pages = {"index.html", *(name.replace(".ipynb", ".html") for name in lessons)}
    return bool(names) and names != pages


def _check_for_leftovers(site: dict[str, bytes], written: WrittenFiles, source: Path) -> None:
    """Raise an error if the site's folder has files that may be private, and would stay there.

    Export deletes only the files that it has a record of writing. So it can't clean a site whose
    record is lost, one of the course's own sub-folders, or a backup that warlab 1.1 made.
    """
    folder, index = written.folder, written.folder / "index.html"
    is_old_site = index.is_file() and GENERATOR.encode() in index.read_bytes()
    is_in_course = folder.resolve().is_relative_to(source.resolve())
    pattern = f"{BACKUP_FOLDER}*/**/*"
    if not written.fingerprints and (is_old_site or is_in_course):
        pattern = "**/*"
    names = [path.relative_to(folder).as_posix() for path in folder.glob(pattern) if path.is_file()]
    if leftovers := sorted(name for name in names if name not in site and not name.startswith(".")):
        raise WarlabError(
            f"Nothing was exported. These files in {folder} aren't part of the course, but would be"
            f" public: {short_list(leftovers)}. Move them out of the site, or export to a new"
            " folder."
        )


def _write_site(site: dict[str, bytes], written: WrittenFiles) -> None:
    """Write a site over an older one. A file that was edited by hand is never lost."""
    folder = written.folder
    withdrawn = sorted(written.fingerprints.keys() - site.keys())
    if edited := [name for name in withdrawn if written.is_edited(name)]:
        raise WarlabError(
            f"Nothing was exported. These files in {folder} are no longer part of the course, but"
            f" you have edited them: {', '.join(edited)}. So that they don't stay public, move"
            " them out of the site or delete them, and export again."
        )
    for page in site:
        if page.endswith(".html") and written.is_edited(page):
            html = (folder / page).read_text("utf-8", errors="replace")
            if linked := [name for name in withdrawn if re.search(_link_to(name), html)]:
                raise WarlabError(
                    f"Nothing was exported. You have edited {folder / page}, and it still links to"
                    f" {short_list(linked)}, which is no longer part of the course. Remove the"
                    " link, or move that page out of the site, and export again."
                )
    recorded = {name.casefold() for name in written.fingerprints}  # some disks ignore case
    existing = [name for name in site if (folder / name).is_file()]
    unrecorded = [name for name in existing if name.casefold() not in recorded]
    _back_up([name for name in unrecorded if written.differs(name, site[name])], folder)
    # Those files are now safe, so record them as warlab's own, which allows replacing them.
    written.fingerprints |= {name: fingerprint((folder / name).read_bytes()) for name in unrecorded}

    for draft in folder.rglob(".warlab-*.tmp"):  # left by an export that was killed
        draft.unlink()
    # Delete before writing: on a disk that ignores case, the old Extra.html is the same file as
    # the new extra.html.
    for name in withdrawn:
        written.remove(name)
    for name in written.write(site):
        print(f"Kept your edited {name}. For a new one, rename yours and export again.")


def _link_to(name: str) -> str:
    """Return a regular expression that finds a link to this file in any page of the site."""
    return rf'href="(\.\./)*{re.escape(quote(name))}["#]'


def _back_up(names: list[str], folder: Path) -> None:
    """Back up files that are about to be replaced, when the record can't say if they were edited.

    A file that warlab didn't make at all stops the export instead.
    """
    old = {name: (folder / name).read_bytes() for name in names}
    for name, data in old.items():
        in_live_site = name.startswith("live/") and (folder / LIVE_SITE_FILE).is_file()
        if GENERATOR.encode() not in data and not in_live_site:
            raise WarlabError(
                f"{folder / name} is there already, and warlab didn't make it. Choose a new folder."
            )
    backup = Path(f"{folder.resolve()}-{BACKUP_FOLDER}")
    while backup.exists():  # an earlier backup is kept too
        backup = Path(f"{backup}-again")
    for name, data in old.items():
        write_file(backup / name, data)
    if old:
        print(f"The old pages are in {backup}. Unless you had edited them, delete that folder.")
