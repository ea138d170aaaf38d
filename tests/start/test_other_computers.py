"""The nearest that Linux gets to the class's other computers."""

import ast
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import closing, suppress
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.request import urlopen

import pytest
import websocket
from jupyter_client.session import Session

from tests.support.lab import Lab
from tests.support.needs import program

PROJECT = Path(__file__).parents[2]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "aarch64-unknown-linux-gnu",
]
WITHOUT_NUMBA = {
    "aarch64-pc-windows-msvc": ["3.11", "3.15"],
    "x86_64-apple-darwin": ["3.14", "3.15"],
}


def test_all_that_warlab_imports_is_required():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["web"]
    required = {re.match(r"[\w-]+", line)[0] for line in lines}
    required |= {"ipython", "traitlets", "llvmlite", "jupyter_core"}  # our requirements need these
    required.add("pandas")  # only for those who have it
    imported = set()
    for path in (PROJECT / "warlab").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    installed = packages_distributions()
    used = {installed[name][0].lower() for name in imported - {"warlab"} if name in installed}
    assert "pygments" in used and used - required == set()


@pytest.mark.exhaustive
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_requirement_has_a_wheel(platform):
    def resolve(python, *flags):
        command = [program("uv"), "pip", "compile", "--no-header", "--no-annotate", *flags]
        command += ["--python-platform", platform, "--python-version", python]
        command += ["--no-python-downloads", "pyproject.toml"]
        done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    for python in ("3.11", "3.12", "3.13", "3.14", "3.15"):
        only_wheels = ["--only-binary", ":all:"]
        if (platform, python) == ("aarch64-pc-windows-msvc", "3.11"):
            only_wheels += ["--no-binary", "pyyaml"]  # it has no wheel, and needs no compiler
        wheels = resolve(python, *only_wheels)
        assert ("numba==" in wheels) == (python not in WITHOUT_NUMBA.get(platform, []))
        assert resolve(python) == wheels, "a plain `pip install` would want a compiler"
        assert "jupyterlite-core==" in resolve(python, *only_wheels, "--extra", "web")


@pytest.fixture
def lab_under_wine():
    """`python start.py` in a fresh clone, run by a Windows build of Python."""
    windows_python = os.environ.get("WARLAB_WINDOWS_PYTHON")
    if not windows_python:
        pytest.skip("set WARLAB_WINDOWS_PYTHON to a program that runs a Windows Python under Wine")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        clone, log = Path(home) / "José Díaz" / "warlab", Path(home) / "log"
        subprocess.run(["git", "clone", "-q", PROJECT, clone], check=True)
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        env = {name: value for name, value in env.items() if not name.startswith("WARLAB_")}
        patient = {"MappingKernelManager": {"kernel_info_timeout": 900}}
        (Path(home) / "jupyter_server_config.json").write_text(json.dumps(patient))
        env["JUPYTER_CONFIG_DIR"] = f"Z:{home}"
        command = [windows_python, "start.py", "--no-browser", "--port", "0"]
        with log.open("wb") as output:
            server = subprocess.Popen(
                command,
                cwd=clone,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                process_group=0,
            )
        try:
            pattern = r"(http://127.0.0.1:[1-9]\d*)(/\S*)\?token=(\w+)"
            while not (found := re.search(pattern, log.read_text(errors="replace"))):
                assert server.poll() is None
                time.sleep(1)
            lab = Lab(clone / "warlab-lessons", *found.groups())
            yield lab
            ask(lab, "/api/shutdown", {})
            with suppress(subprocess.TimeoutExpired):
                server.wait(60)
        finally:
            print(log.read_text(errors="replace")[-5000:])
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def ask(lab, path, body=None):
    """Ask the server as its page would. With a body, this is a POST."""
    data = None if body is None else json.dumps(body).encode()
    with urlopen(f"{lab.address}{path}?token={lab.token}", data) as answer:
        return answer.read()


def run_cell(channel, code):
    """Run code in a kernel of the server, and return its text and the kinds of its outputs."""
    session = Session()
    request = session.msg("execute_request", {"code": code, "silent": False})
    channel.send(json.dumps(request | {"channel": "shell"}, default=str))
    shown = []
    while True:
        frame = channel.recv()
        if isinstance(frame, bytes):  # a widget's picture
            continue
        message = json.loads(frame)
        content = message["content"]
        if message["parent_header"].get("msg_id") == request["msg_id"]:
            assert message["msg_type"] != "error", "\n".join(content["traceback"])
            shown += [content.get("text", ""), *content.get("data", {})]
            if content.get("execution_state") == "idle":
                return " ".join(shown)


@pytest.mark.exhaustive
@pytest.mark.timeout(1800)
@pytest.mark.skipif(sys.platform != "linux", reason="runs Wine")
def test_lesson_1_runs_to_its_end_on_a_windows_python(lab_under_wine):
    """No browser is used: under Wine a kernel can start later than JupyterLab's page waits."""
    lab = lab_under_wine
    assert b"JupyterLab" in ask(lab, lab.first_page)
    for name in ("random.py", "numbers.py"):
        (lab.folder / name).write_text("raise SystemExit('this is my homework')")
    lesson = json.loads(ask(lab, f"/api/contents/{Path(lab.first_page).name}"))["content"]
    cells = [cell["source"] for cell in lesson["cells"] if cell["cell_type"] == "code"]

    kernel = json.loads(ask(lab, "/api/kernels", {"path": ""}))["id"]
    address = f"{lab.address}/api/kernels/{kernel}/channels?token={lab.token}"
    with closing(websocket.create_connection(address.replace("http", "ws", 1))) as channel:
        shown = " ".join(run_cell(channel, cell) for cell in cells)
        assert "image/png" in shown and "widget-view" in shown and "slowly" not in shown
        where = run_cell(channel, "import os; print(os.name, os.getcwd(), wl.__file__)")
    assert re.search(r"nt .*José Díaz.*warlab-lessons .*site-packages", where)
