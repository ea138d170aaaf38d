"""What all tests and all docstring examples share."""

import os
import signal
from pathlib import Path

import matplotlib
import pytest
from hypothesis import HealthCheck, settings
from matplotlib import pyplot

import warlab
from warlab.views.widgets.base import SNAPSHOTS_ONLY

os.environ.update(
    {SNAPSHOTS_ONLY: "1", "TQDM_DISABLE": "1"}
)  # nbval must see the outputs as stored
# A shell starts background jobs deaf to Ctrl-C, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)
matplotlib.use("agg")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
collect_ignore = ["warlab/publish/live/build.py"]  # it has no examples, and needs the extra "web"


@pytest.fixture(autouse=True)
def _examples(request):
    """Examples know warlab as `wl`, and save their files in a scratch folder."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("doctest_namespace")["wl"] = warlab
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    yield
    pyplot.close("all")


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("stderr",)  # such as the notice of a first compile


def pytest_itemcollected(item):
    """nbval compares only cells with a run number, and lessons are stored without them."""
    if item.path.suffix == ".ipynb" and "outputs" not in item.cell.metadata.get("warlab", {}):
        item.cell.execution_count = item.cell_num + 1


@pytest.fixture(scope="session")
def vectors():
    """The folder of published test vectors, which are other people's and not in this project."""
    if not os.environ.get("WARLAB_VECTORS"):
        pytest.skip("set WARLAB_VECTORS to the folder of published test vectors")
    return Path(os.environ["WARLAB_VECTORS"])
