"""What `start.py` does: keep a virtual environment ready, and run things in it.

Only the standard library may be used here, because nothing else is installed yet.

Each step of the install writes a stamp file in the environment, which lists what it installed.
A step is repeated when its stamp no longer matches what the project requires.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
WINDOWS = os.name == "nt"
# Windows allows 259 characters in a path, and JupyterLab's deepest file needs about 170 of them.
LONGEST_PROJECT_PATH = 70

PIP_INSTALL = ["pip", "install", "--disable-pip-version-check", "--no-user", "--no-compile"]
PREFER_WHEELS = ["--prefer-binary"]  # an older version is better than one that needs a compiler
# Installing warlab itself needs no network. It is not an editable install (pip's -e), because the
# .pth file of one is misread on Windows if the path has an accent, and is hidden by iCloud.
INSTALL_WARLAB = ["--no-index", "--no-deps", "--no-build-isolation", "--force-reinstall", "."]
PIP_BEGINS_TO_WRITE = "Installing collected packages"
QUICK_TESTS = ["--deselect=notebooks", "-m", "not slow and not exhaustive"]

# Runs a module under a lock. Each step needs its own, because it can outlive a killed start.py.
LOCKED_STEP = """
import runpy, sqlite3, sys
lock = sqlite3.connect(sys.argv.pop(1), timeout=3600)
lock.execute("begin exclusive")
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""

# What a failed step may have printed, and what to do about it. The first match is used.
ADVICE = [
    (
        ["No space left", "not enough space", "quota exceeded", "disk is full"],
        "The disk is full. warlab needs about 1 GB: make room, and run the same command again.",
    ),
    (
        ["Long Path", "WinError 206", "File name too long"],
        "The folder's path is too long. Move the project to a short one, such as C:\\warlab.",
    ),
    (
        ["ensurepip is not", "No module named venv"],
        "This Python can't make a virtual environment. On Debian, Ubuntu or a Chromebook, run\n"
        "`sudo apt install python3-venv`, and then the same command again.",
    ),
    (
        ["Permission denied", "WinError 5]", "WinError 32]", "Read-only", "readonly", "to open"],
        "A file is in use, or this folder isn't yours to write to. Close warlab's other windows\n"
        "and run the same command again, or else copy the project to a folder of your own.",
    ),
    (
        ["CERTIFICATE_VERIFY_FAILED"],
        "This network's certificate isn't trusted; a school's filter or a sign-in page does that.\n"
        "Sign in or use another network, and run the same command again.",
    ),
    (
        ["connection broken", "Connection broken", "timed out", "ProxyError", "incomplete-down"],
        "The packages couldn't be downloaded. Installing needs the internet:\n"
        "check the connection, and run the same command again.",
    ),
    (
        ["No matching distribution", "ResolutionImpossible", "Failed to build", "metadata-gener"],
        "A package named above has no build for this Python on this computer. Install a\n"
        "64-bit Python 3.13, and run start.py with that. If you have, try another network.",
    ),
]
NO_ADVICE = "The lines above say why. When that is fixed, run the same command again."


class StepError(Exception):
    """A step of the install failed. The message is all that it printed."""


def main(arguments: Sequence[str]) -> int:
    """Install if need be, run the command, and return its exit code."""
    has_lessons_here = arguments[:1] == ["lab"] and Path("warlab-lessons").is_dir()
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")
    ):
        arguments = ["lab", *arguments]
    if arguments[0] == "lab" and not has_lessons_here:
        os.environ.setdefault("WARLAB_LESSONS", str(PROJECT / "warlab-lessons"))
    environment = Environment(environment_folder())
    try:
        environment.make_ready(extras_for(arguments))
    except StepError as error:
        report(f"\nThe install didn't finish. {advice_for(str(error))}")
        return 1
    except (OSError, sqlite3.Error) as error:
        report(f"Can't install in {environment.folder}: {error}.\n{advice_for(str(error))}")
        return 1
    except KeyboardInterrupt:
        report("\nStopped. Run the same command again to finish the install.")
        return 130
    if arguments[0] == "test":
        os.chdir(PROJECT)
        os.environ["PYTHONPATH"] = str(PROJECT)  # notebooks and commands use the checkout too
        return environment.run_module(pytest_command(arguments[1:]))
    return environment.run_module(["warlab", *arguments])


def pytest_command(options: Sequence[str]) -> list[str]:
    """The command that runs the tests. `--quick` leaves out the notebooks and the slow tests."""
    command = ["pytest", "-n", "auto", "--maxprocesses", "4"]
    for option in options:
        command += QUICK_TESTS if option == "--quick" else [option]
    return command


def extras_for(arguments: Sequence[str]) -> list[str]:
    """The extras in pyproject.toml that a command needs."""
    if arguments[0] == "test":
        return ["test"]
    if arguments[0] == "export" and "--live" in arguments:
        return ["web"]
    return []


def environment_folder() -> Path:
    """Beside start.py, unless Windows would find the paths in it too long."""
    beside = PROJECT / ".warlab-env"
    if WINDOWS and len(str(PROJECT)) > LONGEST_PROJECT_PATH and not (beside / "installed").exists():
        return Path.home() / ".warlab" / hashlib.sha256(bytes(PROJECT)).hexdigest()[:8]
    return beside


def wanted_stamps(extras: Sequence[str]) -> dict[str, str]:
    """The text that each stamp should have: its requirements, or a hash of warlab's source."""
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    always = settings["build-system"]["requires"] + project["dependencies"]
    stamps = {"installed": "\n".join(always)}
    for extra in extras:
        stamps[f"installed[{extra}]"] = "\n".join(always + project["optional-dependencies"][extra])
    stamps["source"] = source_fingerprint()
    return stamps


def source_fingerprint() -> str:
    """This changes whenever a file that goes into the installed package does."""
    paths = [PROJECT / "pyproject.toml"]
    for folder in ("warlab", "data", "notebooks"):
        paths += sorted((PROJECT / folder).rglob("*"))
    fingerprint = hashlib.sha256()
    for path in paths:
        name = path.relative_to(PROJECT)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            fingerprint.update(bytes(name) + path.read_bytes())
    return fingerprint.hexdigest()


class Environment:
    """A virtual environment with a plain install of warlab."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
        self.unfinished = folder / "unfinished"  # exists while pip is unpacking packages
        self.start_lock = folder.with_name(".warlab-lock")
        self.step_lock = folder.with_name(".warlab-lock-step")

    def make_ready(self, extras: Sequence[str]) -> None:
        """Install whatever is missing or out of date."""
        stamps = wanted_stamps(extras)
        if self.is_usable() and all(self.has_stamp(name, text) for name, text in stamps.items()):
            return
        self.folder.parent.mkdir(exist_ok=True)
        with locked(self.start_lock):
            with locked(self.step_lock):
                pass  # wait for any step that a killed start.py left running
            if not self.is_usable():
                report(f"Installing warlab in {self.folder}. This takes a few minutes, once.")
                (self.folder / "installed").unlink(missing_ok=True)
                self.run_step(sys.executable, ["venv", "--clear", str(self.folder)])
            for name, text in stamps.items():
                if self.has_stamp(name, text):
                    continue
                wanted = INSTALL_WARLAB if name == "source" else PREFER_WHEELS + text.splitlines()
                self.run_step(str(self.python), PIP_INSTALL + wanted)
                (self.folder / name).write_text(text, encoding="utf-8")

    def is_usable(self) -> bool:
        """Whether an install has finished here, and its version of Python is still the same."""
        if self.unfinished.exists() or not (self.folder / "installed").exists():
            return False
        ask = [str(self.python), "-I", "-c", "import sys; print(*sys.version_info[:2], sep='.')"]
        try:
            version = subprocess.run(ask, capture_output=True, check=True).stdout.strip()
            return b"version = " + version + b"." in (self.folder / "pyvenv.cfg").read_bytes()
        except (OSError, subprocess.CalledProcessError):
            return False

    def has_stamp(self, name: str, text: str) -> bool:
        """Whether a step has finished, and installed exactly what `text` lists."""
        stamp = self.folder / name
        return stamp.exists() and stamp.read_bytes().splitlines() == text.encode().splitlines()

    def run_step(self, python: str, module_and_arguments: list[str]) -> None:
        """Run a step of the install, and show its output. The next start redoes a broken one."""
        command = [python, "-I", "-X", "utf8", "-c", LOCKED_STEP, str(self.step_lock)]
        printed = ""
        with subprocess.Popen(
            command + module_and_arguments,
            cwd=PROJECT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as step:
            for line in step.stdout or []:
                printed += line
                if line.startswith(PIP_BEGINS_TO_WRITE):
                    self.unfinished.touch()
                if not line.startswith(("Requirement already satisfied", "Ignoring")):
                    report(line.rstrip())
        if step.returncode:
            raise StepError(printed)
        self.unfinished.unlink(missing_ok=True)

    def run_module(self, module_and_arguments: list[str]) -> int:
        """Run a module in the environment, and let it handle Ctrl-C."""
        # Without -P, a student's own random.py or warlab.py would hide the real one.
        command = [str(self.python), "-P", "-m", *module_and_arguments]
        if not WINDOWS:
            os.execv(self.python, command)
        with subprocess.Popen(command) as child:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            return child.wait()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock file. SQLite's locks work on every system, and are released if a process dies."""
    with closing(sqlite3.connect(path, timeout=1)) as lock:
        told = False
        while not lock.in_transaction:  # short waits, so that Ctrl-C works
            try:
                lock.execute("begin exclusive")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if not told:
                    report("Waiting for an install that another start.py began.")
                    told = True
        yield


def advice_for(printed: str) -> str:
    """What to do about a failure that printed this."""
    for signs, advice in ADVICE:
        if any(sign in printed for sign in signs):
            return advice
    return NO_ADVICE


def report(message: str) -> None:
    """Print to stderr, which keeps stdout for the command's own result."""
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
