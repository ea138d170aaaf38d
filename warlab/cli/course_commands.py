"""`warlab lab` and `warlab export`."""

import os
from argparse import Namespace

from warlab.cli.options import Parser
from warlab.errors import WarlabError, read_number, whole_number
from warlab.files.disk import as_path
from warlab.publish.lab.folder import copy_lessons, front_page, run_lab
from warlab.simulation.series import compile_fast_engine


def add_commands(parser: Parser) -> None:
    """Add the commands that hand out the lessons."""
    command = parser.add_command("lab", "copy the lessons to a folder and open them", _lab)
    usual = os.environ.get("WARLAB_LESSONS", "warlab-lessons")
    command.add_argument(
        "folder", nargs="?", default=usual, metavar="DIR", help="default: %(default)s"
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
        "--from", dest="source", metavar="FOLDER", help="export your own notebooks and data files"
    )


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
        compile_fast_engine()  # on a hub, the teacher does this once for everyone
    else:
        print("Starting JupyterLab. Keep this window open; Ctrl-C twice stops it.", flush=True)
        run_lab(folder, port=port, browser=not options.no_browser)


def _export(options: Namespace) -> None:
    try:
        from warlab.publish.site.export import export_site
    except ImportError as error:
        raise WarlabError(f"This needs {error.name}. Run: pip install {error.name}") from None
    folder = as_path(options.folder)
    source = None if options.source is None else as_path(options.source)
    index, *pages = export_site(folder, live=options.live, pyodide=options.pyodide, source=source)
    count = "1 lesson" if len(pages) == 1 else f"{len(pages)} lessons"
    if options.live:
        print(f"Wrote {count}. Copy {folder} to a web space.")
        print(f"To try it first, run: python {folder / 'live' / 'preview.py'}")
    else:
        print(f"Wrote {count}. Open {index}, or copy its folder to a web space.")
