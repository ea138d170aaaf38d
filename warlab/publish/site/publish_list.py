"""Which files of a teacher's folder may become public."""

import os
import re
from pathlib import Path

from warlab.errors import WarlabError
from warlab.files.disk import check_size, read_bytes

LEDGER = ".warlab-site.json"  # every exported site has this file
MAX_FILES = 1000
MAX_TOTAL_BYTES = 200_000_000
# warlab's marks, and those of nbgrader. Neither is left in a students' notebook.
SOLUTION_MARK = re.compile(rb"# *(SOLUTION\b|(?i:BEGIN (SOLUTION|HIDDEN TESTS)))")


def teachers_course(source: Path, site: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files for students, and a line on each thing left out. Hidden files need no line."""
    if not source.is_dir():
        raise WarlabError(f'There is no folder "{source}". Give --from your notebooks\' folder.')
    if source.resolve() == site.resolve():
        raise WarlabError("The site needs a folder of its own, apart from your notebooks.")
    course, left_out, size = {}, [], 0
    for above, folders, files in os.walk(source):
        names, folders[:] = sorted([*files, *folders]), []
        for path in (Path(above, name) for name in names):
            name = path.relative_to(source).as_posix()
            if path.name.startswith((".", "~$", "__pycache__")) or path.resolve() == site.resolve():
                continue
            if reason := _why_private(path):
                left_out.append(f"{name} ({reason})")
            elif path.is_dir():
                folders.append(path.name)  # so os.walk goes into it
            else:
                course[name] = read_bytes(path)
                size += len(course[name])
            check_size(size, MAX_TOTAL_BYTES, f'The folder "{source}"')
            if len(course) > MAX_FILES:
                raise WarlabError(
                    f'"{source}" has more than {MAX_FILES:,} files. Is it the right folder?'
                )
    if not any(name.endswith(".ipynb") for name in course):
        private = f" These are left out: {', '.join(left_out)}." if left_out else ""
        raise WarlabError(f'There is no notebook in "{source}". Is it the right folder?{private}')
    return course, left_out


def _why_private(path: Path) -> str:
    """Why this file or folder must stay out of the site, or "" if it may go in."""
    if path.resolve() != path.parent.resolve() / path.name:
        return "it is a link; to publish it, put a copy in its place"
    if path.is_dir() and path.name.lower() == "solutions":
        return "a folder of solutions"
    if path.is_dir():
        return "an exported site" if (path / LEDGER).exists() else ""
    is_code = path.suffix.lower() in (".ipynb", ".py")
    return "it has solution marks" if is_code and SOLUTION_MARK.search(read_bytes(path)) else ""
