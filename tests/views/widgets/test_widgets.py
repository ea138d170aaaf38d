import gc
import itertools
import re
import threading
import time

import pytest
from matplotlib.axes import Axes

import warlab as wl
from tests.support.needs import python
from warlab.simulation.seeded_games import GameSeries
from warlab.simulation.simulate import MarathonStatus
from warlab.views.widgets import explore as explore_module
from warlab.views.widgets import marathon as marathon_module

ENDLESS = wl.WarRules(face_down=0, pickup="as_laid")


def grant_slice(widget):
    """Send the message with which the browser starts the widget's next time slice."""
    widget._slicer._handle_custom_msg({"slice": widget._slicer._requested}, [])


def shown(explorer):
    """Finish the games, and return the status line and the alt text of the charts."""
    while explorer._batches:
        grant_slice(explorer)
    _, status, picture = explorer.children
    return status.value, " ".join(re.findall('alt="(.*?)"', picture.value))


def test_replay_refuses_a_round_that_is_not_there_and_keeps_its_own():
    viewer = wl.replay(wl.play(seed=1), round=3)
    with pytest.raises(wl.WarlabError, match="0 to 26"):
        viewer.round = 27
    assert viewer.round == 3
    with pytest.raises(wl.WarlabError, match="one game"):
        wl.replay(wl.duel().game)


@pytest.mark.slow
@pytest.mark.parametrize("preset", wl.PRESETS)
def test_explore_gives_the_games_of_simulate(preset):
    results = wl.explore(preset, games=50, seed=1).results
    assert (results.flips == wl.simulate(preset, games=50, seed=1).flips).all()


def test_explore_leaves_no_full_figure_for_the_garbage_collector():
    def bars():
        charts = [each for each in gc.get_objects() if issubclass(type(each), Axes)]
        return sum(len(chart.patches) for chart in charts)

    gc.disable()
    try:
        before = bars()
        assert "Scores of 50 games" in shown(wl.explore(games=50, seed=1))[1]
        assert bars() == before
    finally:
        gc.enable()


@pytest.mark.slow
def test_explore_drops_hours_of_games_when_a_control_changes():
    explorer = wl.explore(ENDLESS, games=1_000_000, seed=1)
    explorer.rules.value = "classroom"
    explorer.games.value = 10
    assert (explorer.results.rules, explorer.results.games) == (wl.PointsRules(), 10)


def test_explore_scores_a_guess_and_explains_a_bad_one():
    explorer = wl.explore(games=0, seed=1)
    explorer.guess.value = "14 to 10"
    assert explorer.results is None
    explorer.games.value = 100
    points = explorer.results.score[:, 0]
    assert f"{((points >= 10) & (points <= 14)).mean():.1%}" in explorer.children[1].value
    explorer.seed.value = "1O"
    with pytest.raises(wl.WarlabError, match="mean 10"):
        _ = explorer.results
    status, picture = shown(explorer)
    assert "mean 10" in status and not picture


@pytest.mark.slow
@pytest.mark.parametrize("guess", ["about 12", "12,13"])
def test_explore_follows_its_controls_after_a_guess_that_it_cannot_read(guess):
    explorer = wl.explore(games=0, seed=1)
    explorer.guess.value = guess
    explorer.games.value = 100
    status, picture = shown(explorer)
    assert "is not a guess" in status and "was right" not in status and "100 games" in picture


@pytest.mark.slow
def test_explore_picks_a_seed_for_an_empty_box_and_drops_a_guess_in_other_units():
    explorer = wl.explore(games=0, seed=1)
    explorer.guess.value, explorer.seed.value = "12", ""
    explorer.rules.value = "standard"
    assert explorer.guess.value == ""
    explorer.guess.value = "1-1,000"
    explorer.rules.value = "take_all"
    explorer.games.value = 10
    results = wl.simulate("take_all", games=10, seed=int(explorer.seed.value))
    status, picture = shown(explorer)
    assert f"right in {(results.rounds <= 1000).mean():.1%}" in status and "10 games" in picture


def test_a_marathon_keeps_its_totals_and_goes_on():
    run, played = wl.marathon("extreme", seed=1), 0
    for _ in range(2):
        run.start()
        while run.totals is None or run.totals.games <= played:
            time.sleep(0.01)
        run.stop()
        played = run.totals.games
    assert run.totals == wl.tally("extreme", games=played, seed=1)


def test_a_new_marathon_stops_the_one_before():
    old = wl.marathon()
    old.start()
    while old.totals is None:
        time.sleep(0.01)
    wl.marathon()
    assert "Stopped" in old.children[1].value
    assert "warlab-marathon" not in [thread.name for thread in threading.enumerate()]


def test_a_started_marathon_plays_by_itself_but_draws_only_when_stopped():
    run, drawn_by = wl.marathon("classroom", seed=1), set()
    for part in run.children[1:3]:
        part.observe(lambda _: drawn_by.add(threading.current_thread()), "value")
    run.start()
    while run.revenges[1] < 1000:
        time.sleep(0.01)
    run.stop()
    assert drawn_by == {threading.current_thread()}
    assert f"{run.totals.games:,} games" in run.children[1].value


@pytest.mark.slow
def test_watch_follows_its_record_and_opens_the_deepest_war_at_that_war(monkeypatch):
    monkeypatch.setattr(marathon_module, "REDRAW_SECONDS", 0)
    run = wl.marathon("standard", seed=1, threads=1)
    start, stop, watch, _ = run.children[0].children
    watch.value = "deepest_war"
    assert "No game holds" in run.children[3].children[0].value
    first = wl.tally("standard", games=1, seed=1)
    with monkeypatch.context() as one_game:
        standings = itertools.repeat(MarathonStatus(first, seconds=1))
        one_game.setattr(marathon_module, "run_marathon", lambda *_: standings)
        start.click()
        grant_slice(run)
        stop.click()
    (beaten,) = run.children[3].children
    start.click()
    while run._progress.totals.records["deepest_war"] == first.records["deepest_war"]:
        grant_slice(run)
    stop.click()
    (viewer,), record = run.children[3].children, run.totals.records["deepest_war"]
    assert beaten.comm is None and viewer.game == record.game != beaten.game
    assert viewer.game.history[viewer.round - 1].wars == record.value


@pytest.mark.parametrize("rules", [*wl.PRESETS, wl.WarRules(ranks=5)], ids=repr)
def test_a_marathon_offers_the_records_that_its_games_keep(rules):
    _, *offered = wl.marathon(rules)._record_menu.options
    assert [name for _, name in offered] == list(wl.tally(rules, games=30, seed=1).records)


def interrupt_once(monkeypatch, owner, name):
    real = getattr(owner, name)

    def interrupted(*_, **__):
        monkeypatch.setattr(owner, name, real)
        raise KeyboardInterrupt

    monkeypatch.setattr(owner, name, interrupted)


@pytest.mark.slow
@pytest.mark.parametrize("moment", [(GameSeries, "table"), (marathon_module, "image_html")])
def test_interrupt_stops_a_marathon_as_it_plays_or_draws_and_start_goes_on(monkeypatch, moment):
    run = wl.marathon("classroom", seed=1, threads=1)
    start, stop, *_ = run.children[0].children
    start.click()
    interrupt_once(monkeypatch, *moment)
    grant_slice(run)
    assert "Stopped" in run.children[1].value
    start.click()
    grant_slice(run)
    stop.click()
    assert run.totals == wl.tally(games=run.totals.games, seed=1)


def test_start_asks_again_for_a_time_slice_that_was_lost():
    run = wl.marathon()
    run.children[0].children[0].click()
    lost = run._slicer._requested
    run.children[0].children[0].click()
    assert run._slicer._requested > lost


@pytest.mark.slow
@pytest.mark.parametrize("moment", [(GameSeries, "table"), (explore_module, "image_html")])
def test_interrupt_stops_explore_as_it_plays_or_draws_and_it_plays_again(monkeypatch, moment):
    explorer = wl.explore(games=0, seed=1)
    interrupt_once(monkeypatch, *moment)
    with pytest.raises(KeyboardInterrupt):
        explorer.games.value = 1_000_000
    assert "Stopped. Change" in shown(explorer)[0]
    explorer.games.value = 10
    assert "10 games of classroom" in shown(explorer)[0]


@pytest.mark.slow
def test_everything_works_with_threads_forbidden_and_no_psutil():
    printed, _ = python("""
import sys, threading
def refuse(_):
    raise RuntimeError("can't start new thread")
threading.Thread.start, sys.modules["psutil"] = refuse, None
import warlab as wl
run = wl.marathon("classroom", seed=1)
run.start()
before, after = run.totals.games, run.totals.games
run.stop()
print(before < after)
for widget in (run, wl.explore(games=100), wl.duel(), wl.replay(wl.play())):
    print("<img" in widget._snapshot()[0])
""")
    assert printed.split() == ["True"] * 5


def test_a_snapshot_shows_what_its_widget_shows():
    game = wl.play(seed=7)
    viewer = wl.replay(game, names=("Ann", "Bo"))
    assert "The cards are dealt" in viewer._snapshot()[0]
    assert game.hand1[0].name not in viewer._snapshot()[0]
    viewer.round = 13
    snapshot = viewer._snapshot()[0]
    assert (
        "Ann: 7 points" in snapshot and "Bo: 6 points" in snapshot and "Round 13 of 26" in snapshot
    )
    assert re.findall('alt="(.*?)"', snapshot) == ["queen of hearts", "seven of diamonds"]
    assert ["%3Crect" in row for row in snapshot.split("<img")[1:]] == [True, False]

    table = wl.duel(seed=7)
    table.type("13")
    snapshot = table._snapshot()[0]
    assert "You: 1 point" in snapshot and 'alt="queen of hearts"' in snapshot
    assert snapshot.count("a card face down") == 25


def test_a_face_down_duel_sends_no_hidden_card_to_the_browser():
    view = wl.duel("face_down", seed=7).get_state()["_view"]
    assert {card["id"] for card in view["hand"]} == {"cback"}
