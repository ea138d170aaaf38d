"""A working folder of lessons: copying them without overwriting anybody's work, and opening it."""

import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warlab.errors import WarlabError
from warlab.files.package_data import shipped_folder
from warlab.publish.lab import output_limit as flood
from warlab.publish.ledger import Ledger

LEDGER = ".warlab-copies.json"
SETTINGS = Path(__file__).parent / "lab_settings"
WARM_UP = "from warlab.simulation.series import compile_fast_engine; compile_fast_engine()"
PORTS_TO_TRY = 100
# A user's Jupyter settings may name another folder, through any of these classes.
FOLDER_CLASSES = [
    "ServerApp",
    "ContentsManager",
    "FileContentsManager",
    "AsyncFileContentsManager",
    "AsyncLargeFileManager",
]


def lessons() -> list[Path]:
    """The students' notebooks that come with warlab, in order."""
    return sorted(shipped_folder("notebooks").glob("[0-9][0-9]_*.ipynb"))


def own_course() -> dict[str, Path]:
    """The lessons and their data, by their names in a course's folder."""
    data = sorted(shipped_folder("data").glob("*.*"))
    return {path.name: path for path in lessons()} | {f"data/{path.name}": path for path in data}


def front_page(folder: Path) -> Path | None:
    """The notebook that makes a folder a teacher's own course, if it has one."""
    return next((path for path in folder.glob("*") if path.name.lower() == "index.ipynb"), None)


def copy_lessons(folder: Path, *, solutions: bool = False) -> list[str]:
    """Renew what is unchanged since we copied it, and add what is missing.

    A teacher's own course gets no new lesson. Returns the names of the files that somebody has
    edited and that have a newer version.
    """
    ledger, is_hers = Ledger(folder / LEDGER), front_page(folder) is not None
    sources = {
        name: path for name, path in own_course().items() if not is_hers or (folder / name).exists()
    }
    for lesson in lessons():
        name = f"solutions/{lesson.name}"
        if (folder / name).exists() or (solutions and lesson.name in sources):
            sources[name] = lesson.parent / name
    files = {name: source.read_bytes() for name, source in sources.items()}
    deleted = [name for name in files if name in ledger.marks and not (folder / name).exists()]
    kept = ledger.write(files)
    if deleted:
        print(f"Put back {', '.join(deleted)}.")
        print("For a course with your own choice of lessons, add a notebook called index.ipynb.")
    return [name for name in kept if not ledger.lists(name, files[name])]


def run_lab(folder: Path, *, port: int, browser: bool) -> None:
    """Serve the front page, or lesson 1, to this computer alone, behind a token, until Ctrl-C.

    If the port is in use, the next free one is taken.
    """
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise WarlabError(
            f"JupyterLab isn't installed here. The lessons are in {folder}: open them as you do"
            " other notebooks, or run: pip install jupyterlab"
        ) from None
    with _reserved_port(port) as free_port, _compiling_meanwhile():
        flags = _lab_flags(folder.resolve(), free_port, browser)
        server = LabApp.initialize_server(flags)  # type: ignore[no-untyped-call]
        server.identity_provider.token_generated = True  # or the address is printed without it
        flood.add_to_kernels(server.kernel_spec_manager)
        server.start()


def _lab_flags(folder: Path, port: int, browser: bool) -> list[str]:
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.allow_root": True,  # in a container everyone is root
        "ServerApp.open_browser": browser,
        # Jupyter's usual way into the browser is through a file, which the browser of a
        # Chromebook, of WSL or of a snap can't read. They all count as Linux.
        "ServerApp.use_redirect_file": sys.platform != "linux",
        "LabApp.open_browser": browser,
        "IdentityProvider.token": "t" + secrets.token_hex(24),
        "LabApp.default_url": f"/lab/tree/{(front_page(folder) or lessons()[0]).name}",
        "LabApp.app_settings_dir": SETTINGS,
        "LabApp.extension_manager": "readonly",  # the usual one asks the network for a list
        # The menu's HTML export makes a page to hand in. Slides would inherit its template.
        "HTMLExporter.template_file": Path(__file__).with_name("hand_in.html.j2"),
        "HTMLExporter.filters": "hand_in_page=warlab.publish.site.hand_in.hand_in_page",
        "SlidesExporter.template_file": "index.html.j2",
    }
    for name in FOLDER_CLASSES:
        options[f"{name}.root_dir"] = folder
        options[f"{name}.preferred_dir"] = folder
    return [f"--{name}={value}" for name, value in options.items()]


@contextmanager
def _reserved_port(first: int) -> Iterator[int]:
    """Find a free port, and keep other warlabs away from it.

    Jupyter chooses its port some time before it listens there, so two that start together
    would choose the same. Holding the UDP port of that number marks it as taken meanwhile.
    """
    for port in range(first, min(first + PORTS_TO_TRY, 65536)):
        with socket.socket(type=socket.SOCK_DGRAM) as mark:
            try:
                mark.bind(("127.0.0.1", port))
                socket.create_server(("127.0.0.1", port)).close()
            except OSError:
                continue
            yield port
            return
    raise WarlabError(f"No port from {first} to {port} is free. Choose another with --port.")


@contextmanager
def _compiling_meanwhile() -> Iterator[None]:
    """Compile the fast engine in the background, so that no class ever waits for it."""
    command = [sys.executable, "-P", "-c", WARM_UP]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as warm_up:
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, warm_up.pid, 19)
        try:
            yield
        finally:
            warm_up.kill()
