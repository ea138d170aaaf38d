"""publish.txt: the list of the files in a teacher's folder that `warlab export` may publish."""

import os
import posixpath
from pathlib import Path

from warlab.errors import WarlabError
from warlab.files.disk import check_size, decode, read_bytes
from warlab.publish.lab import folder as lessons_folder
from warlab.publish.written_files import WrittenFiles, fingerprint, write_file
from warlab.views.text.sentences import count

PUBLISH_LIST = "publish.txt"
SITE_RECORD = ".warlab-site.json"  # which files export wrote; every exported site has one
MAX_FILES = 1000
MAX_TOTAL_BYTES = 200_000_000
NAMES_TO_SHOW = 5
INSTRUCTIONS = """\
# warlab export publishes only the files that are listed here, one on each line.
# Lessons appear in this order. A line that starts with # is ignored:
# to publish that file, delete the #. This list itself is not published.

"""


def read_course(source: Path, site: Path) -> tuple[dict[str, bytes], list[str]]:
    """Read the files that a folder's publish.txt lists. If it has no such list, write one first.

    Args:
        source: The teacher's course folder.
        site: The folder that the site will be written to.

    Returns:
        The listed files' contents by name, in the list's order, and the other files' names.
    """
    if not source.is_dir():
        raise WarlabError(f'There is no folder "{source}". Give --from your notebooks\' folder.')
    if source.resolve().is_relative_to(site.resolve()):
        raise WarlabError(
            "The site needs a folder of its own, without your notebooks' folder inside it,"
            " because everything in the site's folder becomes public."
        )
    present = _file_names(source, site)
    if not (source / PUBLISH_LIST).exists():
        _write_first_list(source, present)
    listed = _listed_names(source)
    course, size = {}, 0
    for name, line in listed.items():
        if problem := _why_unusable(source, name):
            raise WarlabError(f'Line {line} of {source / PUBLISH_LIST}: "{name}" {problem}')
        course[name] = read_bytes(source / name)
        size += len(course[name])
        check_size(size, MAX_TOTAL_BYTES, f"The course in {PUBLISH_LIST}")
    if not any(name.endswith(".ipynb") for name in course):
        raise WarlabError(
            f"{source / PUBLISH_LIST} lists no notebook. Add a line for each of your lessons, or"
            " delete the # in front of it."
        )
    published = {name.casefold() for name in course}  # some disks ignore case
    return course, [name for name in present if name.casefold() not in published]


def short_list(names: list[str]) -> str:
    """Return the first few of these file names on one line, and say how many more there are."""
    more = f" and {len(names) - NAMES_TO_SHOW:,} more" if len(names) > NAMES_TO_SHOW else ""
    return ", ".join(names[:NAMES_TO_SHOW]) + more


def _file_names(source: Path, site: Path) -> list[str]:
    """List a folder's files, apart from hidden and temporary files and exported sites."""

    def is_ignored(path: Path) -> bool:
        # A name with a line break in it can't be written as one line of the list.
        hidden = path.name.startswith((".", "~$", "__pycache__")) or not path.name.isprintable()
        return hidden or path.resolve() == site.resolve() or os.path.lexists(path / SITE_RECORD)

    names = []
    for parent, folders, files in os.walk(source):
        folders[:] = sorted(name for name in folders if not is_ignored(Path(parent, name)))
        paths = [Path(parent, name) for name in sorted(files)]
        names += [path.relative_to(source).as_posix() for path in paths if not is_ignored(path)]
    return [name for name in names if name != PUBLISH_LIST]


def _write_first_list(source: Path, present: list[str]) -> None:
    """Write publish.txt, with a # before every file that isn't known to be safe to publish.

    If any file gets a #, raise an error, so that the teacher reviews the list first.
    """
    if not any(name.endswith(".ipynb") for name in present):
        raise WarlabError(f'There is no notebook in "{source}". Is it the right folder?')
    public = _unchanged_built_in_files(source, present) | {lessons_folder.FRONT_PAGE}
    private = [name for name in present if name not in public]
    # "./" keeps a name that starts with # from being read as a comment.
    lines = [
        ("" if name in public else "# ") + ("./" if name.startswith("#") else "") + f"{name}\n"
        for name in present
    ]
    write_file(source / PUBLISH_LIST, (INSTRUCTIONS + "".join(lines)).encode())
    if private:
        raise WarlabError(
            f"Nothing was exported yet, because you need to choose what students may see.\n"
            f"warlab wrote the list {source / PUBLISH_LIST}. A file with a # in front stays"
            f" private. That is now {count(len(private), 'file')}: {short_list(private)}.\n"
            "Open the list, delete the # in front of each file that belongs to the course, save"
            " it, and run this command again."
        )


def _unchanged_built_in_files(source: Path, present: list[str]) -> set[str]:
    """Find the lessons and sample data that nobody has edited since warlab copied them here."""
    written = WrittenFiles(source / lessons_folder.COPIES_RECORD)
    built_in = lessons_folder.built_in_course()
    copies = lessons_folder.student_copies(built_in)
    unchanged = set()
    for name in built_in.keys() & present:
        data = read_bytes(source / name)
        known = fingerprint(built_in[name]), fingerprint(copies[name])
        if fingerprint(data) in known or written.matches(name, data):
            unchanged.add(name)
    return unchanged


def _listed_names(source: Path) -> dict[str, int]:
    """Return each name in publish.txt, in order, with the number of its line."""
    text = decode(read_bytes(source / PUBLISH_LIST), PUBLISH_LIST)
    listed: dict[str, int] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        name = posixpath.normpath(line.strip('"').replace("\\", "/"))
        if line and not line.startswith("#") and name.casefold() != PUBLISH_LIST:
            listed.setdefault(name, number)
    if len(listed) > MAX_FILES:
        raise WarlabError(f"{source / PUBLISH_LIST} lists more than {MAX_FILES:,} files.")
    return listed


def _why_unusable(source: Path, name: str) -> str:
    """Return the end of a sentence on why this name can't be published, or "" if it can."""
    path = source / name
    if Path(name).anchor or name.split("/")[0] == "..":
        return "is not a path inside the folder. Copy the file into it, and list it from there."
    if path.resolve() != source.resolve() / name:
        return "is a link, or is in a linked folder. Put a copy of the file in its place."
    if path.is_dir():
        return "is a folder. List each of its files on a line of its own."
    if not path.is_file():
        return "doesn't exist. Give one file's exact name on each line, or delete the line."
    return ""
