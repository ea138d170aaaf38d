"""Charts and the verdict take pandas objects for what they are, or ask."""

from collections import Counter

import pandas
import pytest

import warlab as wl
from warlab.files.sheets.dataframes import frame_scores

FIRST, SECOND = [14, 15, 13, 14, 9], [10, 9, 12, 11, 15]
PAIRS = list(zip(FIRST, SECOND, strict=True))
GAMES = pandas.DataFrame({"Game": range(1, 6), "Score 1": FIRST, "Score 2": SECOND})
BOTH, ONE = GAMES[["Score 1", "Score 2"]], GAMES["Score 1"]


def shown(ax):
    """What a chart says that it holds."""
    return repr(ax.figure)


def headed(left, right):
    """Player 2's scores, and then player 1's."""
    return pandas.DataFrame({left: SECOND, right: FIRST})


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        BOTH,
        GAMES,
        GAMES.assign(Ties=26 - ONE - SECOND, Age=12),
        BOTH.convert_dtypes(),
        BOTH.astype(object).to_numpy(),
        pandas.DataFrame(PAIRS),
        pandas.DataFrame(PAIRS, columns=["Score", "Score"]),
        headed("Score 2", "Score 1"),
        headed("Player 2", "Player 1"),
        headed("p2", "p1"),
        headed("Computer", "Me"),
    ],
)
def test_two_players_go_by_their_headings(table):
    assert shown(wl.plot_wins(table)) == shown(wl.plot_wins(PAIRS))
    assert shown(wl.plot_scores({"ours": table})) == shown(wl.plot_scores({"ours": PAIRS}))


def test_the_verdict_blames_the_right_player():
    lopsided = pandas.concat([headed("Score 2", "Score 1")[:4]] * 20 + [BOTH[4:]])
    assert "too many points for player 1" in wl.exact.verdict(lopsided).text


@pytest.mark.parametrize(
    "column",
    [
        ONE.astype(object),
        ONE.convert_dtypes(),
        ONE.astype("category"),
        ONE.sort_values(),
        ONE.to_frame(),
        pandas.Series(FIRST).sort_values(),
        GAMES.set_index("Game")["Score 1"],
    ],
)
def test_one_column_is_a_list(column):
    assert shown(wl.plot_scores(column)) == shown(wl.plot_scores(FIRST))


@pytest.mark.parametrize("headings", [("jokers", "usual"), ("Rule 1", "Rule 2"), ("A", "B")])
def test_columns_that_are_not_players_are_both_drawn_by_name(headings):
    table = headed(*headings)
    assert shown(wl.plot_scores(table)) == shown(wl.plot_scores(table.to_dict("list")))
    assert f"{headings[1]} won 80.0%" in shown(wl.plot_wins(table))


def test_columns_named_after_people():
    table, names = headed("Bo", "Ana"), ("Ana", "Bo")
    for plot in (wl.plot_scores, wl.plot_wins):
        assert shown(plot(table, names=names)) == shown(plot(PAIRS, names=names))
    assert shown(wl.plot_scores(table, player=2)) == shown(wl.plot_scores(FIRST, player=2))


@pytest.mark.parametrize(
    ("table", "question"),
    [
        (ONE.value_counts(), "counts of games"),
        (ONE.value_counts(normalize=True), "counts of games"),
        (ONE.value_counts().sort_index().reset_index(), "counts of games"),
        (pandas.Series(FIRST).value_counts().to_frame(), "counts of games"),
        (BOTH.value_counts(), "counts of games"),
        (GAMES.groupby("Game").size(), "counts of games"),
        (GAMES.groupby("Score 1")["Game"].count(), "counts of games"),
        (pandas.Series(Counter([14, 14, 14, 12])), "counts of games"),
        (BOTH.T, "Which of the columns"),
        (ONE.astype(str), "score|many games|number"),
        (GAMES.groupby("Game"), "score|many games"),
    ],
)
@pytest.mark.parametrize("use", [wl.plot_scores, wl.plot_wins, wl.plot_lengths, wl.exact.verdict])
def test_what_is_not_a_row_for_each_game_gets_a_question(table, question, use):
    with pytest.raises(wl.WarlabError, match=question):
        use(table)


def test_simulated_games_of_other_rules_are_taken_as_they_are():
    results = wl.simulate(wl.PointsRules(scoring="cards"), games=20, seed=1)
    for table in (results.to_pandas(), results.to_pandas()[["score1", "score2"]]):
        assert frame_scores(table) == results.score.tolist()


def test_unfinished_games_stay_in_the_table_as_nan():
    results = wl.simulate(wl.WarRules(pickup="seat_order"), games=20, seed=1)
    table = results.to_pandas()[["score1", "score2"]]
    assert pandas.DataFrame(frame_scores(table))[0].isna().sum() == results.totals.cycles > 0


def test_the_rare_scores_of_a_long_simulation_are_not_suspect():
    scores = wl.simulate(games=15_000, seed=1).score
    assert frame_scores(pandas.DataFrame(scores)) == scores.tolist()


def last_line_of_error(table):
    with pytest.raises(wl.WarlabError) as error:
        wl.exact.verdict(table)
    return str(error.value).splitlines()[-1].strip()


@pytest.mark.parametrize("row", [[26, 0], [9, 9], [14, 13], [13.0, 11.4]])
def test_a_suspect_or_impossible_row_gets_the_line_that_drops_it(row):
    table = pandas.DataFrame([*PAIRS, row], columns=["Ana", "Bo"])
    assert frame_scores(eval(last_line_of_error(table))) == list(map(list, PAIRS))


def test_a_row_whose_index_says_mean_is_left_out():
    table = BOTH.astype(float)
    table.loc["mean"] = table.mean().round()
    assert frame_scores(table) == list(map(list, PAIRS))


def test_unclear_columns_get_the_line_that_chooses_them():
    table = pandas.DataFrame({"Ana": FIRST, "Bo": SECOND, "Cy": [10, 9, 12, 11, 14]})
    assert last_line_of_error(table) == "table[['Ana', 'Bo']]"
    table = pandas.DataFrame([sorted(pair) for pair in PAIRS * 3], columns=["Loser", "Winner"])
    assert not wl.exact.verdict(eval(last_line_of_error(table))).fits


def test_the_error_for_many_doubtful_rows_is_short():
    frame = wl.simulate("standard", games=300, seed=1).to_pandas()[["winner", "score1", "score2"]]
    with pytest.raises(wl.WarlabError, match="may not be classroom scores") as caught:
        wl.plot_wins(frame)
    assert len(str(caught.value)) < 300
