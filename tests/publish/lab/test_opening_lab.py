"""`warlab lab` with other folders, ports, settings and browsers."""

import json
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import HTTPCookieProcessor, build_opener, url2pathname, urlopen

import psutil
import pytest

from tests.support.lab import running_lab
from warlab.cli import course_commands as course
from warlab.cli import main
from warlab.publish.lab import server


def test_the_default_folder_can_be_set_and_a_file_that_hides_warlab_is_named(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("WARLAB_LESSONS", str(tmp_path))
    assert main(["lab", "--copy-only"]) == 0 and "Rename" not in capsys.readouterr().out
    (tmp_path / "warlab.py").touch()
    assert main(["lab", "--copy-only"]) == 0 and "Rename your warlab.py" in capsys.readouterr().out


def test_copying_only_compiles_the_fast_engine_too(tmp_path, monkeypatch):
    compiled = []
    monkeypatch.setattr(course, "compile_fast_engine", lambda: compiled.append(True))
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0 and compiled


def test_a_port_that_is_in_use_or_reserved_is_skipped():
    with socket.create_server(("127.0.0.1", 0)) as in_use:
        asked = in_use.getsockname()[1]
        with server._reserved_port(asked) as first, server._reserved_port(asked) as second:
            assert asked < first < second


@pytest.mark.exhaustive
def test_labs_that_start_together_serve_their_own_lessons_whatever_the_settings(tmp_path):
    def start(owner):
        home = tmp_path / owner
        (home / "CONFIG").mkdir(parents=True)
        elsewhere = {"root_dir": str(home), "preferred_dir": str(home / "CONFIG")}
        (home / "CONFIG/jupyter_server_config.json").write_text(json.dumps({owner: elsewhere}))
        return running.enter_context(running_lab(home))

    with ExitStack() as running, ThreadPoolExecutor() as pool:
        labs = list(pool.map(start, ["ServerApp", "FileContentsManager", "AsyncLargeFileManager"]))
        assert len({lab.address for lab in labs}) == 3
        for lab in labs:
            files = json.load(urlopen(f"{lab.address}/api/contents?token={lab.token}"))["content"]
            assert Path(lab.first_page).name in [file["name"] for file in files]


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="the mock browser is a shell script")
def test_the_token_is_on_no_command_line_and_the_terminal_says_what_to_click(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$@" > "{opened}"\n')
    browser.chmod(0o755)
    env = os.environ | {"BROWSER": str(browser), "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "warlab", "lab", tmp_path / "lessons", "--port", "0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as lab:
        try:
            assert any("click this address" in line for line in lab.stdout)
            address = next(line for line in lab.stdout if "http" in line).strip()
            token = re.fullmatch(r"http://127.0.0.1:[1-9]\d*/lab/tree/01\S+token=(\w+)", address)[1]
            process = psutil.Process(lab.pid)
            assert token not in str([each.cmdline() for each in [process, *process.children()]])
            browser_arguments = opened.read_text().strip()
            assert token not in browser_arguments
            redirect = Path(url2pathname(urlparse(browser_arguments).path))
            assert token in redirect.read_text() and redirect.stat().st_mode & 0o077 == 0
            assert "JupyterLab" in build_opener(HTTPCookieProcessor).open(address).read().decode()
        finally:
            lab.terminate()
