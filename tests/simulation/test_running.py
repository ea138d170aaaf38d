import _thread
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context

import numpy as np
import pytest

import warlab as wl
from tests.support.needs import python
from warlab.simulation import workers as chunks
from warlab.simulation.simulate import MarathonStatus, make_series, run_marathon

GAMES = {"games": 3000, "seed": 5}


def assert_same_as_one_thread(**how):
    for rules in ("extreme", "beggar"):
        ours, plain = (wl.simulate(rules, **GAMES, **way) for way in (how, {"threads": 1}))
        assert ours.to_pandas().equals(plain.to_pandas())
        assert wl.tally(rules, **GAMES, **how) == plain.totals


@pytest.mark.parametrize(("threads", "chunk"), [(1, 7), (2, 64), (7, 50_000)])
def test_threads_and_chunks_change_nothing(threads, chunk, monkeypatch):
    monkeypatch.setattr(chunks, "MAX_CHUNK", chunk)
    assert_same_as_one_thread(threads=threads)


def test_a_python_with_no_threads_plays_the_same_games(monkeypatch, recwarn):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    expected = wl.tally(**GAMES)
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert wl.tally(**GAMES, threads=2) == expected and not recwarn


@pytest.mark.slow
def test_other_processes_change_nothing():
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as executor:
        assert_same_as_one_thread(executor=executor)


@pytest.mark.exhaustive
def test_a_dask_cluster_changes_nothing():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as cluster, cluster.get_client() as client:
        assert_same_as_one_thread(executor=client.get_executor())


def test_only_a_few_chunks_are_in_flight():
    class Counting(ThreadPoolExecutor):
        sent = 0

        def submit(self, *job):
            self.sent += 1
            return super().submit(*job)

    with Counting(2) as executor:
        run = chunks.Workers(threads=2, executor=executor).run(len, 10**7)
        assert max(executor.sent - taken for taken, _ in enumerate(run)) <= 4


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_run_that_would_take_years(threads):
    rules = wl.WarRules(face_down=0, pickup="as_laid")
    wl.tally(rules, games=1)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        wl.tally(rules, games=10**12, threads=threads)


def test_the_bar_counts_every_game(monkeypatch):
    counted = []
    monkeypatch.setattr(chunks, "progress_bar", lambda *_: nullcontext(counted.append))
    wl.tally(games=1000)
    assert sum(counted) == 1000  # or else the notebook's bar turns red, and stays


@pytest.mark.slow
def test_a_long_run_shows_a_bar_and_a_short_one_does_not():
    slow = "from warlab.simulation.workers import Workers; import time\n"
    slow += "list(Workers(1).run(lambda chunk: time.sleep({} * len(chunk)), 15))"
    bars = [python(slow.format(seconds), TQDM_DISABLE="")[1] for seconds in (0.1, 0)]
    assert "games" in bars[0] and bars[1] == ""


@pytest.mark.parametrize(
    ("how", "advice"),
    [
        ({"games": 10**13}, "tally"),
        ({"games": 0}, "from 1"),
        ({"games": "1,000"}, "mean 1000"),
        ({"games": "1OO"}, "mean 100"),
        ({"threads": 0}, "threads"),
        ({"executor": "dask"}, "get_executor"),
    ],
)
def test_bad_counts_are_refused(how, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        wl.simulate(**how)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="hubs run on Linux")
def test_a_limit_on_the_process_gives_the_advice_to_tally():
    program = """
import psutil, resource, warlab as wl
wl.simulate(games=1)
limit = psutil.Process().memory_info().vms + 500_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    wl.simulate(games=20_000_000)
except wl.WarlabError as error:
    print(error)
"""
    assert "Use tally" in python(program)[0]


@pytest.mark.parametrize("where", ["hub", "container", "no psutil"])
def test_other_limits_give_the_advice_to_tally(where, monkeypatch, tmp_path):
    if where == "hub":
        monkeypatch.setenv("MEM_LIMIT", "50000000")
    elif where == "container":
        (tmp_path / "memory.max").write_text("50000000\n")
        monkeypatch.setattr(
            "warlab.simulation.memory.CONTAINER_LIMIT_FILES", [tmp_path / "memory.max"]
        )
    else:
        monkeypatch.setitem(sys.modules, "psutil", None)
    with pytest.raises(wl.WarlabError, match="Use tally"):
        wl.simulate(games=10**9 if where == "no psutil" else 10**6)


def test_simulate_keeps_at_most_64_bytes_a_game():
    wl.simulate(games=1)  # loads the engine before we count
    tracemalloc.start()
    results = wl.simulate(games=300_000, seed=1)
    assert results.wins and len(results.ending) == 300_000
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept <= 64 * results.games


def test_a_marathon_counts_revenges_and_goes_on_where_it_stopped():
    series, standing = make_series("classroom", 1), MarathonStatus()
    for goal in (500, 3000):
        standing = next(s for s in run_marathon(series, standing, 2) if s.totals.games >= goal)
    results = wl.simulate(games=standing.totals.games, seed=1)
    before, after = results.winner[:-1], results.winner[1:]
    assert standing.totals == results.totals
    assert standing.rematches == np.sum(before != 0)
    assert standing.revenges == np.sum((before != 0) & (after != 0) & (after != before))
