"""Starting JupyterLab on a lessons folder, for this computer only."""

import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warlab.errors import WarlabError
from warlab.publish.lab import output_limit
from warlab.publish.lab.folder import front_page, lesson

SETTINGS = Path(__file__).parent / "lab_settings"
COMPILE_FAST_ENGINE = (
    "from warlab.simulation.seeded_games import compile_fast_engine; compile_fast_engine()"
)
PORTS_TO_TRY = 100
# The user's own Jupyter settings can name a root folder through any of these classes, so the
# lessons folder is set on all of them.
CLASSES_WITH_A_ROOT_FOLDER = [
    "ServerApp",
    "ContentsManager",
    "FileContentsManager",
    "AsyncFileContentsManager",
    "AsyncLargeFileManager",
]
IF_THE_BROWSER_FAILS = """
If your browser doesn't open, or shows an error such as "File not found", click this address
(you may need to hold Ctrl), or copy it into the browser:

    {address}
"""


def run_lab(folder: Path, *, port: int, browser: bool) -> None:
    """Run JupyterLab until Ctrl-C, showing the course's front page or else lesson 1.

    The server accepts connections only from this computer, and only with its random token.

    Args:
        folder: The lessons folder.
        port: The first port to try. If it is in use, the next free one is taken.
        browser: Whether to open the browser.
    """
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise WarlabError(
            f"JupyterLab isn't installed here. The lessons are in {folder}: open them as you do"
            " other notebooks, or run: pip install jupyterlab"
        ) from None
    with _reserved_port(port) as free_port, _compiling_in_background():
        # JupyterLab runs inside this process. If it were started as a separate program, other
        # users could read its flags, including the secret token, in the list of processes.
        flags = _lab_flags(folder.resolve(), free_port, browser)
        server = LabApp.initialize_server(flags)  # type: ignore[no-untyped-call]
        # Make Jupyter include the token in the addresses that it prints. It normally does so only
        # for a token that it generated itself.
        server.identity_provider.token_generated = True
        output_limit.add_to_kernels(server.kernel_spec_manager)
        # Jupyter opens the browser on a small HTML file that redirects to the server. That file
        # holds the token, so create it first, readable only by this user.
        Path(server.browser_open_file).touch(mode=0o600)
        if browser:
            # On a Chromebook, under WSL, or if installed as a snap, the browser can't read it.
            # Printing from the event loop puts this advice after Jupyter's start-up messages.
            advice = IF_THE_BROWSER_FAILS.format(address=server.local_url)
            server.io_loop.add_callback(print, advice, flush=True)
        server.start()


def _lab_flags(folder: Path, port: int, browser: bool) -> list[str]:
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.allow_root": True,  # in a container, the user is usually root
        "ServerApp.open_browser": browser,
        # Start the browser on a private file that redirects to the server. Starting it on the
        # address itself would show the token to other users, in the list of processes.
        "ServerApp.use_redirect_file": True,
        "LabApp.open_browser": browser,
        # The "t" stops Jupyter from parsing a token such as 123e45 as a number.
        "IdentityProvider.token": "t" + secrets.token_hex(24),
        "LabApp.default_url": f"/lab/tree/{(front_page(folder) or lesson(1)).name}",
        "LabApp.app_settings_dir": SETTINGS,
        "LabApp.extension_manager": "readonly",  # the default one downloads a list of extensions
        # Make the menu's HTML export produce the page to hand in. The export to slides would
        # inherit that template, so its own default template is set explicitly.
        "HTMLExporter.template_file": Path(__file__).with_name("hand_in.html.j2"),
        "HTMLExporter.filters": "hand_in_page=warlab.publish.site.hand_in.hand_in_page",
        "SlidesExporter.template_file": "index.html.j2",
    }
    for name in CLASSES_WITH_A_ROOT_FOLDER:
        options[f"{name}.root_dir"] = folder
        options[f"{name}.preferred_dir"] = folder
    return [f"--{name}={value}" for name, value in options.items()]


@contextmanager
def _reserved_port(first: int) -> Iterator[int]:
    """Find a free port, and stop other `warlab lab` processes from choosing it.

    Jupyter chooses its port some time before it listens there, so two servers that start together
    would choose the same one. To prevent that, each keeps open the UDP port with the same number.
    Only one process can do so at a time, and it doesn't get in the way of Jupyter's TCP port.
    """
    for port in range(first, min(first + PORTS_TO_TRY, 65536)):
        with socket.socket(type=socket.SOCK_DGRAM) as lock:
            try:
                lock.bind(("127.0.0.1", port))
                socket.create_server(("127.0.0.1", port)).close()
            except OSError:
                continue
            yield port
            return
    raise WarlabError(f"No port from {first} to {port} is free. Choose another with --port.")


@contextmanager
def _compiling_in_background() -> Iterator[None]:
    """Compile the fast engine in a low-priority process, so that a class needn't wait for it."""
    command = [sys.executable, "-P", "-c", COMPILE_FAST_ENGINE]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
        try:
            yield
        finally:
            process.kill()
