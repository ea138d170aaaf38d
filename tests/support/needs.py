"""Programs that a user may lack. Their tests skip visibly, except in CI, where they must run."""

import os
import shutil
import subprocess
import sys

import pytest


def needed(what, found):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def program(*names):
    return needed(f"{names[0]} on the PATH", next(filter(None, map(shutil.which, names)), None))


def python(code, **environment):
    """Run some code in a new process, and return what it printed to stdout and to stderr."""
    env = os.environ | environment
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr
