"""An endless or cut-off game counts in no mean length and as no draw, however it is looked at."""

import json
import math
import re

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot

import warlab as wl
from tests.support.generators import seeds
from warlab.cli import main

GAMES = 60
# With a fixed pickup and a small deck, many games are endless. A low limit cuts many off.
unending_rules = st.builds(
    wl.WarRules,
    ranks=st.integers(4, 7),
    suits=st.just(2),
    face_down=st.integers(0, 2),
    pickup=st.sampled_from(["seat_order", "as_laid", "winner_first", "random"]),
    max_rounds=st.sampled_from([8, 20, 1000]),
)


def shares_drawn(ax):
    """{heading: share} for the bars of plot_wins."""
    headings = [tick.get_text() for tick in ax.get_yticklabels()]
    return dict(zip(headings, [bar.get_width() for bar in ax.containers[0]], strict=True))


@pytest.mark.slow
@settings(max_examples=12)
@given(rules=unending_rules, seed=seeds)
def test_the_summary_the_arrays_pandas_the_csv_file_and_the_charts_agree(
    rules, seed, tmp_path_factory
):
    results = wl.simulate(rules, games=GAMES, seed=seed)
    games = [results.game(row) for row in range(GAMES)]  # from the readable engine
    lengths = [game.rounds for game in games if game.ending in ("win", "draw")]
    mean = np.mean(lengths) if lengths else math.nan
    draws, unfinished = sum(game.ending == "draw" for game in games), GAMES - len(lengths)

    for summary in (results, results.totals):
        assert summary.mean_rounds == pytest.approx(mean, nan_ok=True)
        assert re.search(rf"\nDraw +{draws} ", repr(summary))
        means = re.findall(r"\nRounds .*?([\d.]+\.\d+)", repr(summary))
        assert [float(x) for x in means] == pytest.approx([mean] * len(means), abs=0.005)
        assert bool(means) == bool(lengths)

    assert results.rounds[~np.isnan(results.rounds)].tolist() == lengths
    assert math.isnan(results.rounds.mean()) == bool(unfinished)
    assert (results.winner == 0).sum() == draws

    path = tmp_path_factory.mktemp("csv") / "games.csv"
    results.to_csv(path)
    assert len(re.findall(r"^,,,,,,(cycle|cut_off)$", path.read_text(), re.M)) == unfinished
    for table in (results.to_pandas(), pandas.read_csv(path)):
        assert table["rounds"].mean() == pytest.approx(mean, nan_ok=True)
        assert (table["winner"] == 0).sum() == (table["score1"] == table["score2"]).sum() == draws

    for given_as in (results, results.score, table):
        shares = shares_drawn(wl.plot_wins(given_as))
        finished = [shares.pop(row) for row in ("Player 1 won", "Player 2 won", "Draw")]
        assert finished == pytest.approx(np.array([*results.wins, draws]) / GAMES)
        assert sum(shares.values()) == pytest.approx(unfinished / GAMES)
    for given_as in (results, results.rounds, table["rounds"]):
        ax = wl.plot_lengths(given_as)
        assert sum(bar.get_height() for bar in ax.patches) == len(lengths)
        assert [line.get_xdata()[0] for line in ax.lines] == pytest.approx([mean][: len(lengths)])
    pyplot.close("all")


@pytest.mark.parametrize(
    "rules",
    [
        wl.WarRules(ranks=4, when_short="draw"),
        wl.WarRules(ranks=4, max_rounds=20, at_limit="draw"),
        wl.WarRules(ranks=5, suits=2, when_short="draw", pickup="seat_order", max_rounds=30),
    ],
)
def test_a_draw_with_unequal_piles_is_still_a_draw_in_the_chart_of_a_dataframe(rules, tmp_path):
    results = wl.simulate(rules, games=200, seed=1)
    assert any((results.ending == "draw") & (results.score[:, 0] != results.score[:, 1]))
    results.to_csv(tmp_path / "games.csv")
    expected = shares_drawn(wl.plot_wins(results))
    for frame in (results.to_pandas(), pandas.read_csv(tmp_path / "games.csv")):
        assert shares_drawn(wl.plot_wins(frame)) == expected
    pyplot.close("all")


def test_a_thousand_games_of_which_436_are_endless(capsys):
    results = wl.simulate(wl.WarRules(pickup="seat_order"), games=1000, seed=1)
    assert np.isnan(results.rounds).sum() == results.totals.cycles == 436
    assert round(results.mean_rounds, 2) == 956.16 and "956.16" in repr(results)
    assert "956.16" in repr(results.totals) and "1,665.92" not in repr(results.totals)
    assert results.game(np.isnan(results.rounds).argmax()).rounds > 0

    command = "simulate --rules standard --pickup seat_order --games 1000 --seed 1 --json"
    assert main(command.split()) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["mean_rounds"], printed["finished"]) == (results.mean_rounds, 564)
    assert printed["draws"] == results.draws == 0
