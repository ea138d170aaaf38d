"""The scoreboard's Python side. The tests send it the messages that scoreboard.js would."""

import json
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warlab as wl
from warlab.views.widgets import scoreboard as scoreboard_module
from warlab.views.widgets.scoreboard import _results_html

GAMES = [[14, 10], [11, 13], [9, 15], [12, 12], [16, 9], [10, 13], [13, 11]]


@pytest.fixture(autouse=True)
def quick_charts(monkeypatch):
    """Drawing takes most of the time, so put the charted scores in the charts' place."""
    monkeypatch.setattr(
        scoreboard_module, "_results_html", lambda scores: str(scores and scores.score.tolist())
    )


@pytest.fixture
def board(tmp_path):
    return wl.scoreboard(tmp_path / "board.csv")


def act(board, action, **details):
    board._handle_custom_msg({"action": action, **details}, [])
    board._handle_custom_msg({"action": "draw"}, [])
    return board._view["message"]


def counted(board):
    return board.scores.score.tolist() if board.scores else []


def as_text(games):
    return "\n".join(f"Pair\t{first}\t{second}" for first, second in games)


def test_a_new_board_is_empty_and_writes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = wl.scoreboard()
    assert board.scores is None and not list(tmp_path.iterdir())
    monkeypatch.chdir(tmp_path.parent)
    board.paste("14,10")
    assert (tmp_path / "scoreboard.csv").read_text() == "Score 1,Score 2,Counted\n14,10,yes\n"


def test_the_results_are_both_charts_and_the_verdict(board):
    board.paste(as_text(GAMES))
    html = _results_html(board.scores)
    assert "Scores of 7 games" in html and "Who won 7 games" in html
    assert unescape(html).endswith(f"{wl.exact.verdict(GAMES).text}</p>")


def test_a_suspect_score_waits_for_a_click_even_after_reopening(board):
    assert "is counted" in act(board, "add", score=[14, 10])
    assert "marked" in act(board, "add", score=[26, 0])
    assert "marked" in act(board, "add", score=[41, 10])
    board = wl.scoreboard(board.path)
    assert counted(board) == [[14, 10]]
    assert [game["canCount"] for game in board._view["games"]] == [True, True, False]
    act(board, "count", index=1, old=[26, 0])
    act(board, "correct", index=2, old=[41, 10], score=[14, 11])
    games = [[14, 10], [26, 0], [14, 11]]
    assert counted(wl.scoreboard(board.path)) == wl.load_scores(board.path).score.tolist() == games
    assert board._results == str(games)


def test_a_score_is_saved_before_the_browser_asks_for_the_charts(board):
    board._handle_custom_msg({"action": "add", "score": [14, 10]}, [])
    assert counted(wl.scoreboard(board.path)) == [[14, 10]] and board._results == ""


def test_a_last_row_of_means_is_suspect_when_pasted_but_not_when_typed(board):
    games = [[14, 10], [10, 14], [15, 9], [9, 15], [12, 12]]
    board.paste(as_text(games))
    assert counted(board) == games[:4] and "summary" in board._view["games"][4]["problem"]
    act(board, "add", score=[12, 12])
    assert counted(board) == games


@pytest.mark.parametrize(
    "text",
    [
        "Zebedee\t14\t10\nXiomara\t11\t13\nZebedee again\t26\t0\nXiomara\tZebedee\t3\nTotal\t9\t9",
        "Zebedee\tXiomara\tZebedee 2\tXiomara 2\n14\t10\t12\t13\n11\t13\t15\t9",
        "Zebedee beat Xiomara",
        '"Zebedee,14,10\nXiomara,11,13\nBo,12,12',
    ],
    ids=["rows", "unclear columns", "no scores", "stray quote"],
)
def test_no_name_reaches_the_file_the_state_or_the_snapshot(board, text):
    assert act(board, "paste", text=text)
    kept = json.dumps([board.get_state(), board._snapshot(), repr(board)])
    kept += "".join(path.read_text() for path in board.path.parent.iterdir())
    assert "Zebedee" not in kept and "Xiomara" not in kept


def test_a_pasted_line_that_is_left_out_is_named(board):
    message = act(board, "paste", text=f"{as_text(GAMES)}\nJoker\tlots\tnone")
    assert "Added 7 games" in message and "line 8 of your paste doesn't have two scores" in message


def test_unclear_columns_are_chosen_from_a_list_or_by_argument(board):
    text = "Ana\t14\t10\t12\t13\nBen\t11\t13\t15\t9"
    act(board, "paste", text=text)
    assert act(board, "choose", label="Cancel") == "Nothing was added."
    assert board.scores is None and not board._view["choices"]
    act(board, "paste", text=text)
    act(board, "choose", label=next(c for c in board._view["choices"] if "D and E" in c))
    with pytest.raises(wl.WarlabError, match=r"columns=\['B', 'C'\]"):
        board.paste(text)
    board.paste(text, columns=["B", "C"])
    assert counted(board) == [[12, 13], [15, 9], [14, 10], [11, 13]]


@pytest.mark.parametrize(("choice", "added"), [(0, GAMES[5:]), (1, GAMES)])
def test_pasting_a_form_again_asks_before_counting_games_twice(board, choice, added):
    act(board, "paste", text=as_text(GAMES[:5]))
    assert "5 of these games" in act(board, "paste", text=as_text(GAMES))
    assert counted(board) == GAMES[:5]
    act(board, "choose", label=board._view["choices"][choice])
    assert counted(board) == GAMES[:5] + added


def test_new_class_keeps_every_earlier_class(board):
    for game in GAMES[:2]:
        act(board, "add", score=game)
        act(board, "new class")
    assert wl.scoreboard(board.path).scores is None
    kept = [counted(wl.scoreboard(board.path.with_name(f"board-{n}.csv"))) for n in (1, 2)]
    assert kept == [GAMES[:1], GAMES[1:2]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Name,Score 1,Score 2\nAna,14,10\n", "is not a scoreboard's file"),
        ("Score 1,Score 2\n14,10\n", "is not a scoreboard's file"),
        ("Score 1,Score 2,Counted\n14,1O,yes\n", "Line 2"),
        ("Score 1,Score 2,Counted\n14,10,yes,a note\n", "Line 2"),
    ],
)
def test_a_file_that_it_did_not_write_is_refused_and_kept(board, text, problem):
    board.path.write_text(text)
    with pytest.raises(wl.WarlabError, match=problem):
        wl.scoreboard(board.path)
    assert problem in act(board, "add", score=[14, 10]) and board._view["isError"]
    assert board.path.read_text() == text and board.scores is None


def test_two_boards_on_one_file_lose_no_game(board):
    other = wl.scoreboard(board.path)
    act(board, "add", score=GAMES[0])
    act(other, "add", score=GAMES[1])
    assert act(board, "undo") == "There is nothing to undo."
    act(other, "remove", index=0, old=GAMES[0])
    assert "just changed" in act(board, "remove", index=0, old=GAMES[0])
    assert counted(board) == counted(other) == GAMES[1:2]


def test_the_limits_and_bad_arguments_are_explained(board, monkeypatch):
    monkeypatch.setattr(scoreboard_module, "MAX_GAMES", 5)
    with pytest.raises(wl.WarlabError, match="up to 5 games"):
        board.paste(as_text(GAMES))
    with pytest.raises(wl.WarlabError, match="needs text"):
        board.paste(GAMES)
    with pytest.raises(wl.WarlabError, match="no folder"):
        wl.scoreboard(board.path.parent / "missing" / "board.csv")
    assert board.scores is None


ACTIONS = st.sampled_from(["add", "add", "correct", "remove", "new class"])
SCORES = st.lists(st.integers(0, 30), min_size=2, max_size=2)


@settings(max_examples=20)
@given(st.lists(st.tuples(ACTIONS, SCORES), max_size=8))
def test_the_file_follows_every_change_and_undo_reverses_each(tmp_path_factory, steps):
    board = wl.scoreboard(tmp_path_factory.mktemp("board") / "board.csv")
    earlier = []
    for action, score in steps:
        games = board._view["games"]
        if not games:
            action = "add"
        details = {"score": score} if action in ("add", "correct") else {}
        if action in ("correct", "remove"):
            details |= {"index": len(games) // 2, "old": games[len(games) // 2]["score"]}
        act(board, action, **details)
        earlier.append(games)
        assert wl.scoreboard(board.path)._view["games"] == board._view["games"]
    for games in reversed(earlier):
        act(board, "undo")
        assert wl.scoreboard(board.path)._view["games"] == board._view["games"] == games
