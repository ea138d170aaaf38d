"""The commands for running a class: `warlab lab`, `warlab export` and `warlab marks`."""

import os
import shutil
import sys
from argparse import Namespace

from warlab.cli.options import Parser
from warlab.errors import WarlabError, read_number, whole_number
from warlab.files.disk import as_path
from warlab.publish.lab.folder import copy_lessons, front_page
from warlab.publish.lab.server import run_lab
from warlab.simulation.seeded_games import compile_fast_engine
from warlab.views.text.sentences import count


def add_commands(parser: Parser) -> None:
    """Add the commands that hand out the lessons and mark the work."""
    command = parser.add_command("lab", "copy the lessons to a folder and open them", _lab)
    default_folder = os.environ.get("WARLAB_LESSONS", "warlab-lessons")
    command.add_argument(
        "folder", nargs="?", default=default_folder, metavar="DIR", help="default: %(default)s"
    )
    command.add_argument("--solutions", action="store_true", help="copy the solutions too")
    command.add_argument("--copy-only", action="store_true", help="don't start JupyterLab")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    command.add_argument("--port", type=read_number, default=8888, help="the first port to try")

    command = parser.add_command("export", "write the lessons as a static web site", _export)
    command.add_argument("folder", metavar="DIR", help="where to write the pages")
    command.add_argument("--live", action="store_true", help="let them run in the browser too")
    command.add_argument(
        "--pyodide", metavar="FOLDER_OR_URL", help="where to get Pyodide, the browser's Python"
    )
    command.add_argument(
        "--from",
        dest="source",
        metavar="FOLDER",
        help="export your own course: the files that FOLDER/publish.txt lists",
    )

    command = parser.add_command("marks", "show who got which exercise right", _marks)
    command.add_argument("folder", metavar="FOLDER", help="the handed-in notebooks and pages")
    command.add_argument("--csv", metavar="FILE", help="also save the table for a spreadsheet")


def _lab(options: Namespace) -> None:
    folder = as_path(options.folder)
    port = whole_number("--port", options.port, 0, 65535)
    how = "run this on a new folder" if front_page(folder) else "rename yours and run this again"
    for name in copy_lessons(folder, solutions=options.solutions):
        print(f"Kept your {name}. For warlab's newer one, {how}.")
    for name in ("warlab.py", "numpy.py", "matplotlib.py"):
        if (folder / name).exists():
            print(f"Rename your {name}: the lessons beside it would import it by mistake.")
    print(f"The lessons are in {folder.resolve()}", flush=True)
    if options.copy_only:
        compile_fast_engine()  # on a shared server, this saves every student the wait
    else:
        print("Starting JupyterLab. Keep this window open; Ctrl-C twice stops it.", flush=True)
        run_lab(folder, port=port, browser=not options.no_browser)


def _export(options: Namespace) -> None:
    # Imported here, like the modules of `marks`, so that the other commands start quickly.
    from warlab.publish.site.export import export_site

    folder = as_path(options.folder)
    source = None if options.source is None else as_path(options.source)
    index, *pages = export_site(folder, live=options.live, pyodide=options.pyodide, source=source)
    lessons = count(len(pages), "lesson")
    if options.live:
        print(f"Wrote {lessons}. Copy {folder} to a web space.")
        print(f"To try it first, run: python {folder / 'live' / 'preview.py'}")
    else:
        print(f"Wrote {lessons}. Open {index}, or copy its folder to a web space.")


def _marks(options: Namespace) -> None:
    from warlab.publish.marks.class_table import ClassTable, printable
    from warlab.publish.marks.submissions import read_submissions

    folder = as_path(options.folder)
    submissions, problems = read_submissions(folder)
    not_marked = [f"Not marked: {printable(problem)}" for problem in problems]
    if not submissions:
        raise WarlabError("\n".join([f'There is nothing to mark in "{folder}".', *not_marked]))
    table = ClassTable(submissions)
    # Output that goes to a file or another program isn't split to fit the terminal.
    print(table.text(shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize))
    print(f"\nMarked {count(len(submissions), 'file')}.", *not_marked, sep="\n")
    if options.csv is not None:
        table.save_csv(as_path(options.csv))
        print(f"Saved {options.csv}.")
