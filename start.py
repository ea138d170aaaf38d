"""Start here: `python start.py` installs warlab beside this file and opens lesson 1.

`python start.py test` runs the tests. Any other arguments go to the `warlab` command.
"""

import sys

# This file must stay valid Python 2, so that an old Python can print these messages.
NEEDED = "warlab needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
if sys.version_info < (3,):  # noqa: UP036
    sys.exit(NEEDED + "Try python3 start.py, or install a newer Python from python.org.")
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        NEEDED + "Install a newer one from python.org, open a new terminal, and try again.\n"
        "If you have one already, start with its full name, such as: python3.13 start.py"
    )

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # this folder, where a student's random.py would hide Python's own

    import runpy
    from pathlib import Path

    launcher = Path(__file__).resolve().parent / "scripts" / "launcher.py"
    runpy.run_path(str(launcher), run_name="__main__")
