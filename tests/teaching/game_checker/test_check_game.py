import importlib
import random
import re
import sys
from dataclasses import replace
from textwrap import dedent
from types import ModuleType

import pytest

import warlab as wl
from tests.support import programs as p
from tests.support.programs import HOUSE_RULES, edited
from warlab.rules import choices
from warlab.teaching.game_checker.attempts import _read_answer
from warlab.teaching.game_checker.expected import answers_for, game_of
from warlab.teaching.game_checker.feedback import _in_words
from warlab.teaching.game_checker.rules_sentence import PICKUPS, SCORING, WHEN_SHORT, rules_sentence

CAPTURES = wl.PointsRules(scoring="cards")
WON_PILE = wl.WarRules(face_down=0, pickup="won_pile")
THREE_DOWN = wl.WarRules(pickup="winner_first")
SHUFFLE_TO_A_LIMIT = wl.WarRules(face_down=0, max_rounds=20, at_limit="draw")

# Edits for `edited`. Each lists some text in a program and its replacement, then any more pairs.
COUNTS = "return who_won(pile1, pile2)", "return who_won(pile1, pile2), rounds"
NO_DRAWS = "return who_won(pile1, pile2)", "return 1 if pile1 else 2"
LOSER_FIRST = "extend(table1 + table2)", "extend(table2+table1)", "table2 + table1", "table1+table2"
PAIRS = "table1 + table2", "sum(zip(table1, table2), ())"
PAIRS += "table2 + table1", "sum(zip(table2, table1), ())"
NO_SHUFFLE = "np.random.permutation(", "list(", ".tolist()", ""
OWN_GENERATOR = "random.shuffle(pot)", "np.random.default_rng().shuffle(pot)"
TO_A_LIMIT = "pot = []\n    for turn in range(100_000):", "pot, n = [], 0\n    while True:"
TO_A_LIMIT += "break", "break\n        if n == 20: return 0", "extend(pot)", "extend(pot); n += 1"
SHUFFLER_COUNTS = *TO_A_LIMIT[:2], *TO_A_LIMIT[4:], "(p1, p2)\n", "(p1, p2), n + bool(pot)\n"
TIES_GO_BACK = (
    "elif card2 > card1:",
    ("elif card1 == card2: pile1.append(table1.pop()); pile2.append(table2.pop())\n        else:"),
)


def gives_up(after, answer):
    """The edit that makes a game return this answer once it has played this many rounds."""
    return "card1 = pile1", f"if rounds > {after}: return {answer}\n        card1 = pile1"


def case(function, rules, *rest, quick=False, slow=False):
    """A test's parameters, marked `exhaustive` unless the case is quick or merely slow."""
    marks = [] if quick else [pytest.mark.slow if slow else pytest.mark.exhaustive]
    return pytest.param(function, rules, *rest, marks=marks, id=function.__name__)


RIGHT = [
    case(p.popping, "homework", (), quick=True),
    case(p.popping, "homework", gives_up(10_000, 0)),
    case(p.slicing, "homework", ()),
    case(p.indexing, "homework", ()),
    case(p.with_deques, "homework", ()),
    case(p.with_classes, "homework", ()),
    case(p.with_arrays, "homework", ()),
    case(p.recursive, "homework", ()),
    case(p.from_the_end, "homework", ()),
    case(p.shuffling, "take_all", (), slow=True),
    case(p.shuffling, "take_all", OWN_GENERATOR),
    case(p.shuffling, SHUFFLE_TO_A_LIMIT, TO_A_LIMIT),
    case(p.three_down, "standard", ()),
    case(p.three_down, "extreme", ()),
    case(p.three_down, THREE_DOWN, NO_SHUFFLE),
    case(p.setting_aside, WON_PILE, ()),
    case(p.house_rules, HOUSE_RULES, ()),
    case(p.house_rules, replace(HOUSE_RULES, max_rounds=2000), ("< 100", "< 2000")),
    case(p.as_in_lesson_1, "classroom", (), quick=True),
    case(p.as_in_matlab, "classroom", (), quick=True),
    case(p.capturing, CAPTURES, (), quick=True),
]

# Each wrong program, with the words of the one hint that is true of it, or "" for no hint.
WRONG = [
    case(p.popping, "homework", gives_up(500, 0), "", slow=True),
    case(p.popping, "homework", gives_up(1000, "1 + (len(pile2) > len(pile1))"), ""),
    case(p.popping, "homework", gives_up(2000, 1), ""),
    case(p.popping, "homework", ("won(pile1, pile2)", "won(pile2, pile1)"), "swapped", quick=True),
    case(p.popping, "homework", ("pop(0)", "pop()"), "from the end of the list", slow=True),
    case(p.popping, "homework", ("rounds = 0", "rounds = 1", *COUNTS), "too many", quick=True),
    case(p.popping, "homework", ("if not table1", "if True", *COUNTS), "every flip were a round"),
    case(p.popping, "homework", (".extend(", "[:0] = ("), "on top of the pile", quick=True),
    case(p.popping, "homework", PAIRS, "pair by pair", slow=True),
    case(p.popping, "homework", NO_DRAWS, "player 2 won the games that should be draws"),
    case(p.popping, "homework", LOSER_FIRST, "the loser's cards went under first"),
    case(p.popping, "homework", TIES_GO_BACK, "tied cards went back"),
    case(p.popping, "homework", ("card1 > card2", "card1 >= card2"), "player 1 won every tie"),
    case(p.popping, "homework", ("card1 = pile1.pop(0)", "card1 = pile1[0]"), ""),
    case(
        p.popping, "homework", ("            table1, table2 = [], []\n        e", "        e"), ""
    ),
    case(
        p.slicing, "homework", ("you[:n] + me[:n]", "me[:n] + you[:n]"), "player 1's cards always"
    ),
    case(p.slicing, "homework", ("me[:n] + you[:n]", "me[:n] + you[:1]"), ""),
    case(p.indexing, "homework", ("start:i", "i - 1 : i"), "the rest were lost"),
    case(p.with_deques, "homework", (".extend(", ".extendleft("), "on top of the pile"),
    case(p.with_deques, "homework", ("tables[1][-1] >", "tables[1][-1] <"), "the lower card won"),
    case(p.with_classes, "homework", ("self.laid, loser.laid = [], []", "self.laid = []"), ""),
    case(p.with_classes, "homework", ("laid[-1]", "laid[-1] % 14"), "aces were low"),
    case(p.with_arrays, "homework", ("np.array(x), np.array(y)", "*map(np.array, [x, y[1:]])"), ""),
    case(p.recursive, "homework", ("a[0] > b[0]", "str(a[0]) > str(b[0])"), '"10" is less than'),
    case(p.recursive, "homework", ("b[1:], x, y)", "b[1:])"), "the rest were lost"),
    case(p.from_the_end, "homework", ("[::-1]", ""), "from the end of the list"),
    case(p.shuffling, "homework", (), 'shuffled. To check .* "take_all"', quick=True),
    case(p.shuffling, "take_all", ("shuffle(pot)", "shuffle(pot[:])"), "were never shuffled"),
    case(p.shuffling, "take_all", ("random.shuffle(pot)", "pot.sort()"), "lowest to highest"),
    case(p.shuffling, "take_all", ("winner.extend(pot)", "winner[:0] = pot"), "on top"),
    case(p.shuffling, "take_all", ("random.sh", "del pot[:-2]; random.sh"), "the rest were lost"),
    case(p.shuffling, "take_all", ("100_000", "500"), ""),
    case(
        p.shuffling,
        "take_all",
        ("pot = []\n    return", "random.shuffle(winner); pot = []\n    return"),
        "",
    ),
    case(p.shuffling, WON_PILE, SHUFFLER_COUNTS, "were not set aside"),
    case(
        p.three_down,
        "standard",
        ("(mine + theirs)", "(mine[::4] + theirs[::4])", "south), rounds", "south)"),
        "",
    ),
    case(p.shuffling, SHUFFLE_TO_A_LIMIT, (*TO_A_LIMIT, "n == 20", "n == 21"), ""),
    case(p.setting_aside, WON_PILE, ("pot = []\n    r", "pot = pot[:1]\n    r"), ""),
    case(p.three_down, "standard", ("min(4,", "min(3,"), "laid 2 face down"),
    case(p.three_down, "standard", ("(theirs + mine)", "(theirs + mine[-1:])"), ""),
    case(p.three_down, THREE_DOWN, (*NO_SHUFFLE, "min(4,", "min(2,"), "laid 1 face down"),
    case(p.house_rules, HOUSE_RULES, ("< 100", "<= 100"), "stopped after round 101"),
    case(p.house_rules, HOUSE_RULES, (" and rounds < 100", ""), "had no limit"),
    case(p.house_rules, HOUSE_RULES, ("    rounds += 1", "rounds += 1"), ""),
    case(p.house_rules, HOUSE_RULES, ("two_beats_ace(", "int.__gt__("), "no rule of your own"),
    case(p.house_rules, replace(HOUSE_RULES, at_limit="draw"), (), "holds more cards at the limit"),
    case(p.as_in_lesson_1, "classroom", ("i = 0", "i = 1"), "first round were left", quick=True),
    case(p.as_in_lesson_1, "classroom", ("i < 26", "i < 25"), "last round were left", quick=True),
    case(p.as_in_lesson_1, "classroom", ("i < 26", "i <= 26"), "", quick=True),
    case(
        p.as_in_lesson_1,
        "classroom",
        ("score1 + 1", "score1 + 2", "score2 + 1", "score2 + 2"),
        "2 points",
        quick=True,
    ),
    case(p.as_in_lesson_1, "classroom", ("1, score2", "1, 26 - score1"), "tie scored for player 2"),
    case(p.as_in_matlab, "classroom", ("a > b", "a >= b"), "a tie scored for player 1", quick=True),
    case(p.as_in_matlab, CAPTURES, (), "scored 1 point"),
    case(p.capturing, CAPTURES, ("waiting += 2", "waiting = 2"), "every win scored 2 points"),
    case(p.capturing, CAPTURES, ("            waiting = 0\n", ""), ""),
]


@pytest.mark.parametrize(("function", "rules", "changes"), RIGHT)
def test_a_right_game_passes_in_any_style(function, rules, changes):
    report = wl.check_game(edited(function, *changes), rules)
    assert report.passed and report.hands is None, report


@pytest.mark.slow
@pytest.mark.parametrize(("function", "rules", "changes", "hint"), WRONG)
def test_a_wrong_game_fails_with_a_true_hint_or_none(function, rules, changes, hint):
    wrong = edited(function, *changes)
    report = wl.check_game(wrong, rules)
    hints = re.findall("as if (.*?)(?:, or else|$)", report.text, re.MULTILINE)
    assert not report.passed and len(hints) == bool(hint), report
    assert re.search(hint, "".join(hints)), report

    # Its last line, when pasted, shows the very same failure.
    view = eval(report.text.splitlines()[-1], {"wl": wl, function.__name__: wrong})
    if said := re.search("Your function said (.*?)\\.", report.text.splitlines()[1]):
        assert said[1] == _in_words(_read_answer(view.result, report.game.rules), report.game.rules)


def test_a_report_has_the_students_names_the_main_fault_first_the_rules_and_the_output(capsys):
    drops_a_card = "extend(table1 + table2)", "extend(table1); print('<b>', pile1)"
    report = wl.check_game(edited(p.popping, *drops_a_card, *NO_DRAWS))
    assert report.text.splitlines() == [
        "Not yet. Look at pile1 = [2, 4] and pile2 = [4, 3].",
        "Your function said a win for player 2."
        " The right answer is a win for player 1 in 3 rounds.",
        "(It also goes wrong for pile1 = [2] and pile2 = [2]."
        " Your function said a win for player 2. The right answer is a draw in 1 round.)",
        rules_sentence(wl.PRESETS["homework"], any_pickup=False),
        "It printed:",
        "    <b> [4]",
        "To see what your function does, line by line, run this:",
        "wl.watch(popping, [2, 4], [4, 3])",
    ]
    assert report.game == wl.play("homework", hands=report.hands)
    assert capsys.readouterr().out == "" and "&lt;b&gt; [" in report._html()


@pytest.mark.exhaustive
def test_two_mistakes_that_the_deals_cannot_tell_apart_are_both_offered():
    report = wl.check_game(edited(p.three_down, *NO_SHUFFLE), "standard")
    assert re.search("winner's own cards went under first, and were never.*or else", report.text)


@pytest.mark.exhaustive
def test_a_usual_fault_is_named_even_if_the_draw_is_forgotten_too():
    report = wl.check_game(edited(p.popping, *LOSER_FIRST, *NO_DRAWS))
    assert report.hands != (wl.Hand("2"), wl.Hand("2"))
    assert re.search("loser's cards went under first. Also.*should be draws", report.text)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("rules", "changes"), [("homework", ()), ("take_all", ("extend(pot)", "extend(pot[-2:])"))]
)
def test_a_game_that_shuffles_gets_the_same_report_each_time(rules, changes):
    before = random.getstate()
    first = wl.check_game(edited(p.shuffling, *changes), rules)
    assert random.getstate() == before
    random.random()
    assert wl.check_game(edited(p.shuffling, *changes), rules).text == first.text


class UnspeakableError(Exception):
    def __str__(self):
        return self.never_set


def raises_an_unprintable_error(a, b):
    raise UnspeakableError


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (
            edited(p.capturing, "scores\n", "not_written_yet(1, 2)\n"),
            "Finish not_written_yet first",
        ),
        (edited(p.capturing, "return scores", "exit()"), r"called exit.. at line 8 in capturing"),
        (edited(p.capturing, "return scores", "return ..."), "in place of its dots"),
        (lambda a, b: [a] > b, "A whole list"),
        (lambda a, b: print(1), "Printing is not returning"),
        (lambda a, b: "Player 1", "should return the two scores"),
        (lambda a, b: (1, float("nan")), "should return the two scores"),
        (max, "hand1 = .*should return the two scores"),
        (raises_an_unprintable_error, "line .* with Unspeakable"),
        (lambda a, b: int(input("Your age? ")), 'ValueError.*add inputs={"Your age": '),
    ],
)
def test_a_function_that_gives_no_usable_answer_gets_a_helpful_report(function, words):
    report = wl.check_game(function, "classroom")
    assert not report.passed and report.tried and re.search(words, report.text, re.DOTALL)


def test_a_game_that_asks_for_a_name_and_for_enter_is_checked(capsys):
    asks = "    i = 0", "    i, name = 0, input('Name? ')", "i = i + 1", "i = i + 1; input()"
    assert wl.check_game(edited(p.as_in_lesson_1, *asks), "classroom")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("values", ["", "A", "A, B, names"])
def test_a_game_that_deals_for_itself_is_shown_how_to_take_two_hands(values):
    report = wl.check_game(edited(p.as_in_lesson_1, "(A, B)", f"({values})"), "classroom")
    advice, *code, _ = report.text.splitlines()
    assert not report and "must take just two hands" in advice and len(code) == 3
    exec(dedent("\n".join(code)), names := {"score1": 14, "score2": 10})
    assert names["as_in_lesson_1"]([2], [3]) == (14, 10)


NEVER_EMPTIED = "            table1, table2 = [], []\n", ""
ONE_BY_ONE = "pile1.extend(table1 + table2)", "for card in table1 + table2: pile1.append(card)"


@pytest.mark.parametrize(
    ("function", "rules", "changes", "pile"),
    [
        case(p.popping, "homework", (*NEVER_EMPTIED, *ONE_BY_ONE), "pile[12]", slow=True),
        case(p.with_classes, "homework", ("self.laid, loser.laid = [], []", ""), r"\w+.cards"),
    ],
)
def test_cards_that_multiply_are_named(function, rules, changes, pile):
    report = wl.check_game(edited(function, *changes), rules)
    assert re.search(f"cards multiply: .* but ({pile}) came to hold", report.text), report
    assert "busy" not in report.text


def test_a_list_that_only_grows_is_no_sign_that_cards_multiply():
    def keeps_a_record(hand1, hand2):
        played = []
        while True:
            played.append(hand1[0])

    assert "never finished" in wl.check_game(keeps_a_record, "classroom").text


def test_old_code_that_is_still_running_is_not_judged(tmp_path, monkeypatch):
    path = tmp_path / "edited_war.py"
    path.write_text("def game(a, b):\n    return 0, 0\n")
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("edited_war")
    assert wl.check_game(module.game, "classroom").text.startswith("Not yet")
    path.write_text("def game(a, b):\n    return 13, 13\n")
    report = wl.check_game(importlib.import_module("edited_war").game, "classroom")
    assert re.match("Not yet.\nedited_war.py has changed.*old code", report.text)
    del sys.modules["edited_war"]


def test_a_slow_game_is_not_called_right(monkeypatch):
    monkeypatch.setattr("warlab.teaching.game_checker.attempts.STARTING_SECONDS", 0.01)
    report = wl.check_game(lambda a, b: sum(range(10**7)) and p.popping(a, b))
    assert not report.passed and "too slow" in report.text and "wl.watch(" in report.text


def test_the_line_to_paste_has_the_name_that_the_notebook_knows(monkeypatch):
    class Table:
        def play(self, mine, yours):
            return 0, 0

    table = Table()
    monkeypatch.setattr(sys.modules["__main__"], "table", table, raising=False)
    assert "wl.watch(table.play, [2], [3])" in wl.check_game(table.play, "classroom").text


def test_a_function_in_a_file_is_named_with_its_module(monkeypatch):
    def game(mine, yours):
        return 0, 0

    module = ModuleType("mine")
    module.game = game
    monkeypatch.setattr(sys.modules["__main__"], "mine", module, raising=False)
    assert "wl.watch(mine.game, [2], [3])" in wl.check_game(game, "classroom").text
    monkeypatch.setattr(sys.modules["__main__"], "game", game, raising=False)
    assert "wl.watch(game, [2], [3])" in wl.check_game(game, "classroom").text


@pytest.mark.parametrize(
    ("rules", "words"),
    [("egyptian", "chance.*beggar"), (wl.WarRules(at_limit="draw"), "max_rounds=2000 or fewer")],
)
def test_rules_that_cannot_be_checked_say_what_to_use(rules, words):
    with pytest.raises(wl.WarlabError, match=words):
        wl.check_game(p.popping, rules)


@pytest.mark.parametrize(
    ("function", "rules", "words"),
    [
        (p.not_written_yet, "classroom", '("classroom"): the higher card scores a point,'),
        (p.capturing, CAPTURES, "Rules: the higher card scores a point for each card captured"),
        (lambda: 1, wl.PointsRules(aces="low", ranks=4), "aces are low, and the deck has 16 cards"),
        pytest.param(p.three_down, "homework", "lays no cards face down", marks=pytest.mark.slow),
    ],
)
def test_every_kind_of_report_names_its_rules(function, rules, words):
    assert words in wl.check_game(function, rules).text


@pytest.mark.parametrize("rules", [*wl.PRESETS.values(), HOUSE_RULES, WON_PILE, THREE_DOWN])
def test_the_rules_fit_in_one_sentence(rules):
    assert re.fullmatch(r"Rules[^.]+, and [^.]+\.", rules_sentence(rules, any_pickup=False))


def test_the_sentence_has_words_for_every_choice():
    for name, words in {"pickup": PICKUPS, "when_short": WHEN_SHORT, "scoring": SCORING}.items():
        assert set(words) == set(choices(name))


@pytest.mark.slow
def test_a_report_shows_both_ends_of_a_long_output():
    text = wl.check_game(lambda a, b: print(*range(100), sep="\n") or (0, 0), "classroom").text
    assert "printed:\n    0\n" in text and "    5\n    ...\n    94\n" in text and "    99\n" in text


def test_a_presets_name_is_left_out_when_its_pickup_does_not_apply():
    assert rules_sentence(wl.PRESETS["take_all"], any_pickup=True).startswith("Rules: ")


def test_a_game_that_sleeps_passes():
    naps = "i = i + 1", "i = i + 1; __import__('time').sleep(0.5)"
    assert wl.check_game(edited(p.as_in_lesson_1, *naps), "classroom").passed


def test_a_list_of_inputs_starts_again_in_each_game():
    asks = "    i = 0", "    i = int(input('Start at? '))"
    assert wl.check_game(edited(p.as_in_lesson_1, *asks), "classroom", inputs=["0"]).passed


def test_a_list_that_is_kept_but_does_no_harm_is_not_blamed():
    log = []
    text = wl.check_game(lambda a, b: log.append(a) or (0, 0), "classroom").text
    assert "Not yet" in text and "kept between calls" not in text


@pytest.mark.slow
def test_a_game_that_stops_too_early_is_not_taken_for_one_that_needs_a_whole_deck():
    early = "> 0 and len(pile2) > 0", "> 1 and len(pile2) > 1"
    by_size = "who_won(pile1, pile2)", "1 if len(pile1) > len(pile2) else 2"
    report = wl.check_game(edited(p.popping, *early, *by_size))
    assert not report.passed and "whole deck" not in report.text


def test_an_untouched_function_is_not_tried_yet():
    report = wl.check_game(p.not_written_yet, "classroom")
    assert "not tried yet" in report.text and not report.tried


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "rules",
    [
        wl.WarRules(face_down=1, windmills=2, jokers=1, when_short="reuse"),
        wl.WarRules(face_down=2, pickup=("won_pile", "high_first"), when_short="lose", aces="low"),
        wl.WarRules(face_down=0, pickup="won_pile", max_rounds=7, at_limit="most_cards"),
        wl.WarRules(beats=p.two_beats_ace, max_rounds=50, at_limit="draw", when_short="draw"),
        wl.PRESETS["beggar"],
    ],
    ids=repr,
)
def test_warlabs_own_game_passes_with_any_shuffles(rules):
    def warlabs_game(hand1, hand2):
        game = game_of(rules, (tuple(hand1), tuple(hand2)), seed=random.getrandbits(32))
        return game.winner, game.rounds

    assert (report := wl.check_game(warlabs_game, rules)), report


@pytest.mark.parametrize("pickup", ["random", "won_pile"])
def test_a_deal_allows_just_the_answers_that_shuffling_can_give(pickup):
    rules = wl.WarRules(face_down=0, pickup=pickup, max_rounds=5, at_limit="most_cards")
    games = [wl.play(rules, hands=[[3, 4], [2, 4, 3]], seed=seed) for seed in range(300)]
    seen = {(game.winner, game.rounds) for game in games}
    assert answers_for(rules, ((3, 4), (2, 4, 3))) == seen and len(seen) > 1
