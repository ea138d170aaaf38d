"""Sheets as teachers make them. In each, " / " stands for a line break."""

import re

import pytest

import warlab as wl

pytestmark = pytest.mark.filterwarnings("error")

TWO = [[14, 10], [9, 15]]

# These sheets hold the games in TWO. Each maps to the lines that must be reported as left out.
CLEAR = {
    "Name,Time,Score 1,Score 2 / Ana,10:12,14,10 / Bo,10:13,9,15": [],
    "Pair,Score 1,Score 2 / 1-2,14,10 / 3-4,9,15": [],
    "Your score (out of 26),Other score / 14,10 / 9,15": [],
    "Game,Noah,Emma,Wars / 1,14,10,2 / 2,9,15,2": [],
    "game_id,my_score,bot_score,score_difference / 1,14,10,4 / 2,9,15,-6": [],
    "Name,Score 1,Score 2 / A,14,10 / Pair 7,0,0 / B,9,15": [3],
    "Score 1,Score 2,,Draws,2 / 14,10 / 9,15": [],
    ",Scores, / Pair,P1,P2 / A,14,10 / B,9,15": [],
    "Scores, / P1,P2 / 14,10 / 9,15": [],
    # Forms
    '"Timestamp","Email Address","Your score","Your partner\'s score"'
    ' / "2026/09/01 10:11:12 AM EST","a@example.org","14","10"'
    ' / "2026/09/01 10:12:13 AM EST","b@example.org","9","15"': [],
    "Timestamp,Score,Points for player 1,Points for player 2"
    " / 9/1/2026 10:11:12,0/2,14,10 / 9/1/2026 10:12:13,0/2,9,15": [],
    "ID,Start time,Completion time,Email,Name,Total points,Score 1,Score 2"
    " / 1,9/1/26 10:11,9/1/26 10:12,anonymous,,0,14,10 / 2,9/1/26 10:13,9/1/26 10:14,,,0,9,15": [],
    "Timestamp,How many rounds did you win?,How many rounds did the computer win?,How many ties?"
    " / 9/1/2026 10:11:12,14,10,2 / 9/1/2026 10:12:13,9,15,2": [],
    "Timestamp,1. Your partner's score,2. Your score / 9/1/2026,10,14 / 9/1/2026,15,9": [],
    "Timestamp,Your score (not your partner's),Partner's score / 9/1/26,14,10 / 9/1/26,9,15": [],
    "Timestamp,Final score (like 13-11) / 9/1/2026 10:11,14-10 / 9/1/2026 10:12,9 - 15": [],
    'Timestamp,Score 1,Score 2,Comment / 9/1/26,14,10,"fun / 1,2,3 ties / a ""war"""'
    ' / 9/1/26,9,15,"fun / 1,2,3 ties"': [],
    'Score 1,Score 2,Comment / 14,10,"fun, really / 1,2,3 ties / bye" / 9,15,': [],
    "Score 1 (0-26),Score 2 (0-26) / 14,10 / 9,15": [],
    "Table,Result 0-26 / 1,14-10 / 2,9-15": [],
    '"Player 1 / score","Player 2 / score" / 14,10 / 9,15': [],
    "Score of player 2 (out of 26 points),Score of player 1 / 10,14 / 15,9": [],
    "Second player,First player / 10,14 / 15,9": [],
    "2nd player's score,1st player's score / 10,14 / 15,9": [],
    # Other languages
    "Nr.;Datum;Punkte Spieler 1;Punkte Spieler 2 / 1;01.09.2026;14,0;10,0 / 2;01.09.2026;9;15": [],
    "Équipe;Joueur 2;Joueur 1 / A;10;14 / B;15;9": [],
    "Paar;Spieler 1;Spieler 2;Summe / A;14;10;24 / B;9;15;24 / Summe;23;25;48": [4],
    "Paar;Punkte 1;Punkte 2 / A;14;10 / B;9;15 / Mittelwert;12;13": [4],
    "Pareja;Puntos 1;Puntos 2 / A;14;10 / B;9;15 / Promedio;12;13": [4],
    "名前,得点1,得点2 / 花子,１４,１０ / 太郎,９,１５": [],  # noqa: RUF001
    "Имя;Игрок 1;Игрок 2 / Аня;14;10 / Боря;9;15": [],
    "الاسم,اللاعب 1,اللاعب 2 / علي,١٤,١٠ / منى,٩,١٥": [],  # noqa: RUF001
    # Titles, notes and sums
    "War 2026-27 / Period 3,Ms Lee /  / Pair,Score 1,Score 2 / A,14,10 / B,9,15": [],
    "Period,3,Room,12 / Score 1,Score 2 / 14,10 / 9,15": [1],
    "Period 3 / Pair,Score 1,Score 2 / A,14,10 / Period 4 / Pair,Score 1,Score 2 / B,9,15": [4, 5],
    "Pair,Score 1,Score 2 / Example,13,11 / A,14,10 / B,9,15": [2],
    "Pair,Score 1,Score 2 / e.g. Ana and Bo,13,11 / A,14,10 / B,9,15": [2],
    "Pair,Score 1,Score 2 / A,14,10 / B,9,15 / C,, / TOTALS:,23,25": [4, 5],
    "Pair,Score 1,Score 2 / A,14,10 / B,9,15 / Class average,11.5,12.5 / Grand total,23,25": [4, 5],
    "Team,Score 1,Score 2 / Lowest,14,10 / Totally average,9,15": [],
    "Botond,Anna / 14,10 / 9,15": [],
    "Bottom score,Top score / 14,10 / 9,15": [],
    "Otherworld,Partnership / 14,10 / 9,15": [],
    "Winning score,Tied points,Won,Lost / 14,2,14,10 / 15,2,9,15": [],
    "Pair,Age,Score 1,Score 2 / 1,12,14,10 / 2,12,9,15"
    + "".join(f" / {n},12,," for n in range(3, 16)): list(range(4, 17)),
    "Bot,Anna / 10,14 / 15,9": [],
    "Predicted score,Your score,Computer / 13,14,10 / 13,9,15": [],
    "Age,Mine,Yours / 16,14,10 / 17,9,15": [],
    "Age,Score 1,Score 2 / 12,14,10 / 11,9,15": [],
    "Score 1,Score 2 / 14,10 / 9,15 / 12,12,Average": [4],
    "Pair,Score 1,Score 2,Notes / A,14,10,12,12 at half time / B,9,15,total luck": [],
    'Pair,Score 1,Score 2,Notes / A,14,10,"led 5-3, / then won" / B,9,15,average': [],
    "Pair,Score 1,Score 2,,Mean,11.5 / A,14,10,,Total,23 / B,9,15": [],
    "Score 1,Score 2,, / 14,10,,Average,11.5 / 9,15,,Total,23": [],
    "Name,Score 1,Score 2 / Kim Sum,14,10 / Max,9,15": [],
    "Player 1,Score,Player 2,Score / Ana,14,Bo,10 / Cy,9,Di,15": [],
    "Player 2,Score,Player 1,Score / Bo,10,Ana,14 / Di,15,Cy,9": [],
    "Player 1,,Player 2, / Name,Score,Name,Score / Ana,14,Bo,10 / Cy,9,Di,15": [],
    "Player 1 total,Player 2 total,Seats / 14,10,1-2 / 9,15,3-4": [],
    "Score 1,Score 2,Result,Winner / 14,10,14-10,1 / 9,15,9-15,2": [],
    "Game,1,2 / A,14,10 / B,9,15": [1],
    ",0,1 / 0,14,10 / 1,9,15": [1],
    ",score1,score2 / 0,14,10 / 1,9,15": [],
    "winner,rounds,flips,wars,score1,score2,ending / 1,26,26,0,14,10,won / 2,26,26,0,9,15,won": [],
    "Score 1,Score 2 / 1.4E+01,1E+01 / 9E+00,1.5E+01": [],
    "Ana 14 10 / Bo 9 15": [],
    "Our games / Outcomes / 14 to 10 / 9 to 15": [],
}

# These can be read in several ways. Each maps to the columns that hold TWO.
UNCLEAR = {
    "Noah,Emma,Minutes / 14,10,12 / 9,15,11": ("Noah", "Emma"),
    "Name,Score,Age,Lost / A,14,10,10 / B,9,11,15": ("Score", "Lost"),
    "Score 1,Score 2,,Score 1,Score 2 / 14,10,,13,13 / 9,15,,12,11": ("A", "B"),
    "Name,Game 1,Game 2 / Ana,14-10,13-13 / Bo,9-15,12-11": "Game 1",
    "Paar;Uhrzeit;Ergebnis / A;10:12;14:10 / B;10:14;9:15": "Ergebnis",
    "Beginn,Stand / 10:12,14:10 / 10:14,9:15": "Stand",
    "Noah,Emma,Result / 14,10,10-14 / 9,15,15-9": ("Noah", "Emma"),
    "Predicted score,Your score,Computer / 12,14,10 / 13,9,15": ("B", "C"),
    "Your guessed score,Your score,Emma / 13,14,10 / 13,9,15": ("B", "C"),
    "Time,Pair,P1,P2,P3 / 10:12,1-2,14,10,3 / 10:13,3-4,9,15,4": ("P1", "P2"),
}

# These hold TWO and one bad row. Each maps to a pattern for the message about that row.
WRONG = {
    "Name,Score / Ana,14-Oct / Cy,14-10 / Di,9-15": "Line 2.*makes a date",
    "Ana,Oct-14 / Cy,14-10 / Di,9-15": "Line 1.*makes a date",
    "Name;Punkte / Ana;14. Okt / Cy;14-10 / Di;9-15": "Line 2.*makes a date",
    "Name,Score / Ana,14:10:00 / Cy,14:10 / Di,9:15": "Line 2.*makes a date",
    "Name,Score / A,fourteen-ten / B,14-10 / C,9-15": 'Line 2, "A, fourteen-ten"',
    "A,14-1O / B,14-10 / C,9-15": "Line 1",
    "| Pair | P1 | P2 | / |---|---|---| / | A | 14 | 10 | / | B | 9 | 15 |": "Line 2",
    "Name,Noah,Emma / A,absent,absent / B,14,10 / C,9,15": "Line 2",
    "Score 1,Score 2 / 14,10 / 14,13 / 9,15": "Line 3.*impossible score",
    "Score 1,Score 2 / 14,10 / 12 pts,13 pts / 9,15": "Line 3",
    "Name,Score 1,Score 2 / A,14,10 / B,12-13, / C,9,15": "Line 3",
    "Name,Score 1,Score 2 / A,14,10 / Lee, Bo,12,13 / C,9,15": "Line 3",
    "Name,Score 1,Score 2 / A,14,10 / 12,13 / C,9,15": "Line 3",
    "Score 1,Score 2 / 14,10 / 9,15 / 11.5,13.5": "Line 4",
    "Score 1,Score 2 / 14,10 / 9,15 / 23,24": "Line 4",
    "Score 1,Score 2 / 14,10 / 9,15 / #DIV/0!,#DIV/0!": "Line 4",
}

# These have no row with both scores of a game.
NO_GAMES = [
    "Game,Player,Score / 1,Ana,14 / 1,Bo,10 / 2,Ana,9 / 2,Bo,15",
    "Game,Player,Score / 1,1,14 / 1,2,10 / 2,1,13 / 2,2,11",
    "Noah,Emma,Notes / 28,24,led 14-10 / 30,20, / 18,34, / 22,26,",
    "Name,Score,Age / Ana,14,12 / Bo,9,12 / Cy,13,11",
    "Player 1,14,9,13,12,11 / Player 2,10,15,13,12,14",
    "Name,Score,Period / Ana,14,3 / Bo,9,3",
    "Name,Wins,Period / Ana,14,3 / Bo,9,3",
    "Score,How many / 12,4 / 13,7 / 14,3",
    "Name,Score / Ana,14-Oct / Bo,15-Sep",
    "Pair,Winner / 1-2,Ana / 3-4,Bo",
    "Seats,Champion / 1-2,Ana / 3-4,Bo",
    "Name,Score 1,Score 2",
]


@pytest.fixture
def load(tmp_path):
    def load(text, **hints):
        (tmp_path / "class.csv").write_bytes(text.replace(" / ", "\n").encode())
        return wl.load_scores(tmp_path / "class.csv", **hints)

    return load


def lines_named(text):
    return sorted(int(line) for line in re.findall(r"Line (\d+)", text))


@pytest.mark.parametrize("text", CLEAR)
def test_a_clear_sheet_loads_and_names_the_rows_that_are_not_games(text, load):
    sheet = load(text)
    assert sheet.score.tolist() == TWO
    assert lines_named(repr(sheet)) == lines_named(sheet._repr_html_()) == CLEAR[text]


@pytest.mark.parametrize("text", UNCLEAR)
def test_an_unclear_sheet_gets_a_question_that_offers_the_right_columns(text, load):
    with pytest.raises(wl.WarlabError, match=r"isn't clear(?s:.*)\n    columns=.*$") as error:
        load(text)
    offered = re.search("(columns=.*) gives 14 to 10, 9 to 15", str(error.value))[1]
    assert load(text, **eval(f"dict({offered})")).score.tolist() == TWO
    assert load(text, columns=UNCLEAR[text]).score.tolist() == TWO


@pytest.mark.parametrize("games", [2, 13, 30])
@pytest.mark.parametrize("heading", ["Game,Player,Score", "Spiel,Spieler,Punkte"])
def test_a_row_for_each_player_is_told_that_a_row_must_hold_both_scores(heading, games, load):
    scores = enumerate(wl.simulate(games=games, seed=1).score.tolist(), start=1)
    rows = [f"{game},{player},{score[player - 1]}" for game, score in scores for player in (1, 2)]
    with pytest.raises(wl.WarlabError, match="Each row must hold both scores"):
        load(" / ".join([heading, *rows]), skip_bad=True)


@pytest.mark.parametrize("row", ["{n},{high},{low}", "{n},{low},{high}", "{n},{high}-{low}"])
def test_scores_recorded_as_winner_and_loser_get_a_question(row, load):
    scores = enumerate(wl.simulate(games=25, seed=1).score.tolist(), start=1)
    rows = [row.format(n=n, high=max(score), low=min(score)) for n, score in scores]
    with pytest.raises(wl.WarlabError, match="One side never loses"):
        load(" / ".join(["Pair,Winner's score,Loser's score", *rows]))


def test_an_age_and_a_grade_that_never_change_lose_to_real_games(load):
    scores = wl.simulate(games=30, seed=1).score.tolist()
    assert load(" / ".join(f"{a},{b},12,12" for a, b in scores)).score.tolist() == scores


def test_ages_and_grades_do_not_stand_in_for_scores_under_other_rules(load):
    text = "Age,Grade,Score 1,Score 2 / 12,12,28,24 / 13,11,30,20 / 11,12,18,34"
    with pytest.raises(wl.WarlabError, match="point to different columns"):
        load(text)
    assert load(text, rules=wl.PointsRules(scoring="cards")).score[0].tolist() == [28, 24]


@pytest.mark.parametrize("text", WRONG)
def test_a_wrong_row_is_named_in_the_error_and_when_it_is_skipped(text, load):
    with pytest.raises(wl.WarlabError, match=f"{WRONG[text]}(?s:.*)skip_bad=True"):
        load(text)
    sheet = load(text, skip_bad=True)
    assert sheet.score.tolist() == TWO and re.search(WRONG[text], repr(sheet))


@pytest.mark.parametrize("text", NO_GAMES)
def test_other_numbers_are_never_taken_for_scores(text, load):
    with pytest.raises(wl.WarlabError):
        load(text, skip_bad=True)


def test_the_row_that_was_taken_for_headings_is_shown(load):
    shown = " ".join(repr(load("A,l4,1O / B,14,10 / C,9,15")).split())
    assert 'column "l4" and column "1O" of class.csv, starting at line 2' in shown


def test_skipping_is_not_advised_where_most_rows_are_wrong(load):
    text = "Score 1,Score 2 / 28,24 / 30,20 / 14,10"
    with pytest.raises(wl.WarlabError, match="rules=") as error:
        load(text)
    assert "skip_bad" not in str(error.value)
    assert len(load(text, rules=wl.PointsRules(scoring="cards"))) == 3


@pytest.mark.parametrize(
    "rows",
    [
        'A,14,10,"fun / B,9,15, / Thanks all',
        'A,14,10,"fun / B,9,15, / C,13,11,"more fun',
        'A,14,10,fun / B,9,15," / C,13,11,"',
        '"A,14,10, / B,9,15, / C",13,11, / D,12,12,',
    ],
)
def test_a_stray_quote_never_swallows_games_in_silence(rows, load):
    with pytest.raises(wl.WarlabError, match='Close the "'):
        load(f"Name,Score 1,Score 2,Notes / {rows}")
