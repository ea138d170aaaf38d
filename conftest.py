"""Settings and fixtures shared by all tests and doctests."""

import os
import signal
from pathlib import Path

import matplotlib
import pytest
from hypothesis import HealthCheck, settings
from matplotlib import pyplot

import warlab
from warlab.views.widgets.base import SNAPSHOTS_ONLY

# Show snapshots in place of widgets, and no progress bars, unless a test asks for them.
os.environ.update({SNAPSHOTS_ONLY: "1", "TQDM_DISABLE": "1"})
# A shell starts background jobs with SIGINT ignored, and some tests simulate Ctrl+C.
signal.signal(signal.SIGINT, signal.default_int_handler)
matplotlib.use("agg")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
collect_ignore_glob = ["warlab/publish/live/*"]  # it has no examples, and needs the extra "web"


@pytest.fixture(autouse=True)
def _examples(request):
    """Give each doctest `wl` and a temporary working folder, and close figures after each test."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("doctest_namespace")["wl"] = warlab
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    yield
    pyplot.close("all")


@pytest.fixture(scope="session")
def vectors():
    """The folder of published test vectors, which are other people's and not in this project."""
    if not os.environ.get("WARLAB_VECTORS"):
        pytest.skip("set WARLAB_VECTORS to the folder of published test vectors")
    return Path(os.environ["WARLAB_VECTORS"])
