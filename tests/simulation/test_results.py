import copy
import pickle
import re
from collections import Counter

import numpy as np
import pandas
import pytest

import warlab as wl

MIXED = wl.WarRules(ranks=4, suits=2, face_down=0, pickup="seat_order", max_rounds=12)


@pytest.fixture(scope="module")
def results():
    return wl.simulate(MIXED, games=500, seed=1)


def test_each_row_is_its_game(results):
    ranks1, ranks2 = results.dealt_ranks()
    for row in range(0, 500, 7):
        game = results.game(row)
        assert results.ending[row] == game.ending
        for column in ("winner", "rounds", "flips", "wars", "score"):
            expected = getattr(game, column) if game.ending in ("win", "draw") else np.nan
            np.testing.assert_array_equal(getattr(results, column)[row], expected)
        assert (ranks1[row].tolist(), ranks2[row].tolist()) == (game.hand1.ranks, game.hand2.ranks)
        assert game.seed is None and eval(repr(game), vars(wl)) == game
    assert ranks1.dtype.name == "int64"


def test_columns_are_whole_numbers_when_every_game_finished():
    results = wl.simulate("standard", games=50, seed=1)
    assert {results.rounds.dtype.name, results.score.dtype.name} == {"int64"}


def test_unfinished_games_are_no_draws_and_in_no_mean(results):
    assert set(results.ending) == {"win", "draw", "cycle", "cut_off"}
    assert results.draws == (results.ending == "draw").sum()
    ended = (results.ending == "win") | (results.ending == "draw")
    assert f"{results.rounds[ended].mean():.2f}" in repr(results)
    assert "Endless" in repr(results) and "Cut off" in results._repr_html_()


@pytest.mark.parametrize("rules", [MIXED, "standard"])
def test_the_mean_number_of_wars_is_that_of_the_games_that_ended(rules):
    results = wl.simulate(rules, games=40, seed=1)
    games = [results.game(row) for row in range(40)]
    wars = [game.wars for game in games if game.ending in ("win", "draw")]
    assert results.counts.by_wars == wl.tally(rules, games=40, seed=1).by_wars == Counter(wars)
    assert re.search(rf"\nWars +{sum(wars) / len(wars):.2f} ", repr(results))


def test_csv_and_pandas_agree(results, tmp_path):
    results.to_csv(tmp_path / "games.csv")
    assert pandas.read_csv(tmp_path / "games.csv").equals(results.to_pandas())


def test_records_are_held_by_their_games():
    totals = wl.tally("extreme", games=2000, seed=1)
    games = {name: record.game for name, record in totals.records.items()}
    assert games["longest"].rounds == max(totals.by_rounds)
    assert games["shortest"].rounds == min(totals.by_rounds)
    assert games["most_wars"].wars == max(totals.by_wars)
    deepest = totals.records["deepest_war"]
    assert max(played.wars for played in deepest.game.history) == deepest.value
    assert wl.play("extreme", key=deepest.key) == deepest.game


def test_statistics_of_a_game_worked_by_hand():
    """Player 1 loses a card, then takes a double war with an ace face down, then the last two."""
    rules = wl.WarRules(face_down=1, pickup="high_first")
    totals = wl.tally(rules, hands=["2 5 3 7 3 K", "3 5 A 7 4 9"], games=1)
    assert (totals.rounds, totals.wars, totals.double_wars, totals.aces_captured) == (4, 2, 1, 1)
    assert (totals.lead_changes, totals.records["greatest_comeback"].value) == (1, 2)


def test_totals_add():
    one, other = (wl.tally("standard", games=100, seed=seed) for seed in (1, 2))
    assert one + other == other + one
    assert (one + other).flips == one.flips + other.flips
    with pytest.raises(wl.WarlabError, match="same"):
        one + wl.tally("extreme", games=1)


def test_totals_never_count_a_game_twice():
    big, small, other = (wl.tally(games=n, seed=seed) for n, seed in [(900, 1), (1, 2), (9, 3)])
    assert sum([big, small, other]).games == 910
    for first, second in [(big, big), (big, wl.tally(games=5, seed=1)), (big + small, small)]:
        with pytest.raises(wl.WarlabError, match="same games twice"):
            first + second


def test_no_copy_has_a_column_that_can_be_sorted_by_itself(results):
    for twin in (results, copy.deepcopy(results), pickle.loads(pickle.dumps(results))):
        assert twin.to_pandas().equals(results.to_pandas())
        for name in ("winner", "rounds", "flips", "wars", "score", "ending"):
            with pytest.raises(ValueError, match="read-only"):
                getattr(twin, name).sort()
