"""`watch` on whole scripts, and `%%watch` on cells."""

import builtins
import importlib
import random
import re
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import warlab as wl
from tests.support.needs import python
from warlab.cards import RANK_LABELS, RANK_NAMES, SUIT_NAMES, SUIT_SYMBOLS
from warlab.teaching.source_files import stale_function_warning
from warlab.teaching.watch.variables import Cards
from warlab.teaching.watch.widget_data import StepData

LEARNERS = Path(__file__).parents[2] / "support" / "learners"


def spellings(card):
    rank, suit = card.rank, card.suit or "C"
    words = {"label": RANK_LABELS[rank], "word": RANK_NAMES[rank], "name": SUIT_NAMES[suit]}
    words |= {"rank": rank, "from_1": rank % 14 or 1, "letter": "..23456789TJQKA"[rank]}
    words |= {"face": words["word"] if rank > 10 else rank}
    return words | {"suit": suit, "black": SUIT_SYMBOLS[suit][0], "white": SUIT_SYMBOLS[suit][1]}


# Each script's two hands; how it prints the first card that it plays; and its last words.
SCRIPTS = {
    "flat_words": ("mine", "theirs", "ana has {face} of {name} ", "Final score"),
    "short_codes": ("p1", "p2", "{label}{suit} vs", "Cards left"),
    "with_classes": ("jack.cards", "ace.cards", "round 1: {word} of {name} ", "Jack has"),
    "suit_first_pairs": ("hands[0]", "hands[1]", "[('{suit}', '{label}')", "points"),
    "ace_as_one": ("you", "cpu", "you got [{from_1}, '{name}']", "you won"),
    "with_a_menu": ("player['hand']", "computer['hand']", "{word} of {name} /", "Bye!"),
    "with_enums": ("north", "south", "{word} {name} -", "North leads"),
    "in_two_files": (
        "game.players[0].hand.cards",
        "game.players[1].hand.cards",
        "{rank}{black} ",
        "Scores",
    ),
    "reads_a_file": ("hand1", "hand2", "art/{suit}{label}.png ", "Result"),
    "named_tuples": ("piles['Ana']", "piles['Ben']", "31m{letter}{white}", "Won"),
    "numbers_and_letters": ("left", "right", "<{label}>", "That's all"),
    "many_games": ("first", "second", "top card: {suit}-{rank}\n", "still running"),
}
INPUTS = {"flat_words": ["Ana"], "with_a_menu": ["1", "x", "2", "q"], "numbers_and_letters": ["1"]}


def ending(view):
    return view.steps[-1]._note


@pytest.mark.slow
@pytest.mark.parametrize("name", SCRIPTS)
def test_a_learners_script_is_watched_unchanged_with_the_right_cards(name, few_steps):
    one, two, first_card, last_words = SCRIPTS[name]
    view = wl.watch(LEARNERS / f"{name}.py", inputs=INPUTS.get(name, []))
    hands = ([step.variables.get(pile) for pile in (one, two)] for step in view.steps)
    dealt = next(pair for pair in hands if all(type(h) is Cards and len(h) == 26 for h in pair))

    deck = wl.Hand(wl.new_deck().ranks) if name == "numbers_and_letters" else wl.new_deck()
    assert sorted(map(str, dealt[0] + dealt[1])) == sorted(map(str, deck))
    before_the_second = "\n".join(view._run["printed"].split("\n")[: 4 if name in INPUTS else 1])
    assert first_card.format(**spellings(dealt[0][0])).lower() in before_the_second.lower() + "\n"
    assert last_words in ending(view) and "never finished" not in ending(view)


def test_a_script_runs_as_python_runs_it_and_leaves_all_as_it_was(script, tmp_path):
    def notebook():
        randomness = random.getstate(), np.random.get_state()[1].tolist()
        modules = {name: sys.modules.get(name) for name in ("__main__", "helper", "random")}
        return (
            randomness,
            modules,
            Path.cwd(),
            sys.path[:],
            sys.argv[:],
            time.sleep,
            dict(vars(builtins)),
        )

    script("", "helper.py")
    path = script(
        "import helper, os, random, sys\n"
        "seen = [__name__, sys.argv[1:] == [], os.path.exists('helper.py')]\n"
        "randomness = random.random()\n"
        "random.seed(1); sys.path.append('..'); os.chdir('..')\n"
    )
    before = notebook()
    first, second = (wl.watch(path).steps[-1].variables for _ in range(2))
    assert (
        first["seen"] == "['__main__', True, True]" and first["randomness"] != second["randomness"]
    )
    assert notebook() == before and not (tmp_path / "__pycache__").exists()


@pytest.fixture
def imported(script, tmp_path, monkeypatch):
    """Writes mine.py, and imports it as a notebook would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield lambda text: script(text, "mine.py") and importlib.import_module("mine")
    del sys.modules["mine"]


def test_an_edit_to_a_second_file_shows_at_once(script, imported):
    mine = imported("SIZE = 1\n")
    path = script("from mine import SIZE\n")
    for size in (2, 3):
        script(f"SIZE = {size}\n", "mine.py")
        assert wl.watch(path).steps[-1].variables == {"SIZE": size}
    assert sys.modules["mine"] is mine and mine.SIZE == 1


GAME = "def helper():\n    return 1\n\ndef game():\n    return helper() + 10\n"


@pytest.mark.parametrize("edit", [("10", "20"), ("return 1\n", "return 2\n"), ("def g", "df g")])
def test_the_student_is_told_that_the_old_code_is_still_running(imported, edit):
    mine = imported(GAME)
    assert (
        stale_function_warning(mine.game) == ""
        and ending(wl.watch(mine.game)) == "Your function returns 11."
    )
    assert imported(GAME.replace(*edit)) is mine
    view = wl.watch(mine.game)
    assert "mine.py has changed" in stale_function_warning(mine.game) and "the old code" in ending(
        view
    )
    assert edit[1].strip() not in str(view._run["listings"])


def test_a_comment_at_the_end_of_the_file_is_no_old_code(imported):
    mine = imported(GAME)
    assert (
        stale_function_warning(imported(GAME + "# done\n").game) == ""
        and stale_function_warning(max) == ""
    )
    assert wl.watch(mine.game).result == 11


def test_inputs_are_typed_and_then_enter_is_pressed(script):
    path = script("name = input('Name? ')\nrounds = int(input('How many\\nrounds? '))\n")
    view = wl.watch(path, inputs=["Ana", "3"])
    assert view.steps[-1].variables == {"name": "'Ana'", "rounds": 3}
    assert view._run["printed"] == "Name? Ana\nHow many\nrounds? 3\n"
    assert "Enter" not in ending(view)
    words = ending(wl.watch(path, inputs=["Ana"]))
    assert "line 2 of war.py (rounds" in words and "ValueError" in words
    assert '"How many rounds?"' in words and "inputs={" in words


def test_a_menu_that_nobody_quits_says_what_it_is_waiting_for(few_steps):
    words = ending(wl.watch(LEARNERS / "with_a_menu.py"))
    assert "still running" in words and '"Choose:"' in words


FLIP_AND_AGAIN = """
flips = 0
while True:
    while flips < 26:
        flips += input("Flip? (y or n)") == "y"
    if input("Again?") == "no":
        break
"""


def test_a_dict_of_inputs_answers_by_the_prompt_and_the_ending_suggests_it(script, few_steps):
    path = script(FLIP_AND_AGAIN)
    view = wl.watch(path, inputs={"Flip": "y", "again": "no"})
    assert view.steps[-1].variables == {"flips": 26} and ending(view).endswith("and is done.")
    assert 'inputs={"Flip": ' in ending(wl.watch(path))
    assert '"Again": "..." to your inputs' in ending(wl.watch(path, inputs={"Flip": "y"}))


def test_a_name_error_in_a_second_file_names_that_file_and_not_cells_or_inputs(script):
    script("def top(pile):\n    return pil[0]\n", "piles.py")
    words = ending(wl.watch(script("import piles\ninput('Press Enter')\npiles.top([2])\n")))
    assert "line 2 of piles.py" in words and "cell" not in words and "inputs" not in words


@pytest.mark.parametrize("shuffle", ["random.random()", "np.random.random()", "str(wl.deal())"])
def test_the_ending_gives_the_seed_that_repeats_a_script(script, shuffle):
    path = script(f"import random, numpy as np, warlab as wl\ndeal = {shuffle}\n1 / 0\n")
    view = wl.watch(path)
    seed = int(re.search(r"To repeat this run, add seed=(\d+)\.", ending(view))[1])
    again, other = wl.watch(path, seed=seed), wl.watch(path, seed=seed + 1)
    assert view.steps[-1].variables == again.steps[-1].variables != other.steps[-1].variables
    assert "seed" not in ending(again)


@pytest.mark.parametrize("text", ["x = 1", "import random; random.seed(); random.random()"])
def test_no_seed_is_offered_if_it_would_change_nothing(script, text):
    assert ending(wl.watch(script(text))) == "Your script is done."


def test_sleep_is_skipped_however_it_was_imported():
    names = {"time": time, "wait": time.sleep}
    exec("def game():\n    time.sleep(1000)\n    wait(1000)\n    return 1", names)
    assert wl.watch(names["game"]).result == 1 and names["wait"] is time.sleep


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1\nif x = 2:\n    pass\n", r"war.py has a mistake in line 2: .*\n    if x = 2:"),
        ("x = 1\n  y = 2\n", "line 2: unexpected indent"),
        ("x = 1\nreturn x\n", "line 2: 'return' outside function"),
        ("x = 1\0", "not Python"),
        ("# nothing yet\n", "no code in it yet"),
    ],
)
def test_a_script_that_cannot_start_gets_a_plain_message(script, text, words):
    with pytest.raises(wl.WarlabError, match=words):
        wl.watch(script(text))


def test_a_wrong_call_says_what_to_type(script, tmp_path):
    path = script("x = 1\n")
    for arguments, options, words in [
        ([tmp_path / "wra.py"], {}, 'no file "wra.py".*Did you mean "war.py"'),
        (["war"], {}, 'a script such as "war.py"'),
        ([path, "Ana"], {}, "takes no arguments"),
        ([path], {"inputs": "Ana"}, "a list"),
        ([path], {"inputs": [3]}, "in quotes"),
        ([path], {"seed": "3"}, "without quotes"),
        ([path], {"input": ["3"]}, 'Did you mean "inputs"'),
    ]:
        with pytest.raises(wl.WarlabError, match=words):
            wl.watch(*arguments, **options)


def test_an_error_in_a_second_file_is_shown_there(script):
    script("def top(pile):\n    return pile[0]\n", "piles.py")
    view = wl.watch(script("import piles\npiles.top([])\n"))
    listing = view._run["listings"][StepData(*view._run["steps"][-1]).listing]
    line = listing["lines"][view.steps[-1].line - 1]
    assert (listing["title"], line["text"]) == ("piles.py", "    return pile[0]")
    script("def top(pile)\n", "piles.py")
    assert "piles.py, line 1" in ending(wl.watch(script("import piles\n")))


def test_a_file_saved_by_notepad_reads_as_a_clean_one(tmp_path):
    text = "card = '10♥'\nprint(card)\n"
    (tmp_path / "my war é.py").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    view = wl.watch(tmp_path / "my war é.py")
    (listing,) = view._run["listings"]
    assert listing["title"] == "my war é.py"
    assert [line["text"] for line in listing["lines"]] == text.splitlines()
    assert view.steps[-1].variables == {"card": wl.Card("10H")}
    assert view._run["variables"] == [["card", {"card": 0, "text": "'10♥'"}]]


def shown_in_order(view, number):
    return [
        view._run["variables"][index][0]
        for index in StepData(*view._run["steps"][number]).variables
    ]


def test_numbers_and_piles_come_before_constants():
    names = shown_in_order(wl.watch(LEARNERS / "flat_words.py"), -1)
    expected = ["my_score", "mine", "theirs", "my_card", "their_card", "suits", "deck"]
    assert [name for name in names if name in expected] == expected and names[-1] == "deck"
    view = wl.watch(LEARNERS / "ace_as_one.py")
    second_round = [number for number, step in enumerate(view.steps) if step.line == 12][1]
    names = shown_in_order(view, second_round)
    assert names.index("you") + 1 == names.index("cpu") < names.index("deck")


CELLS = r"""
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
def run(cell):
    done = shell.run_cell_magic("watch", *cell.removeprefix("%%watch").split("\n", 1))
    return [step.line for step in done.steps], done.steps[-1].variables, done.steps[-1]._note

shell.ex("import sys, warlab; pile = [13, 5]; unused = 1")
assert "warlab.teaching.watch.watch" not in sys.modules
lines, variables, _ = run("%%watch\n\ncard = pile.pop(0)\nfrom time import sleep\nsleep(999)\n")
assert (lines, variables) == ([3, 4, 5, 5], {"pile": [5], "card": 13}), (lines, variables)
assert shell.ev("pile, card") == ([5], 13)
shell.ex("import time; start = time.time(); sleep(0.1); assert time.time() > start + 0.05")
assert run("%%watch inputs=[str(card)]\nx = input()\nexit()")[1] == {"x": "'13'"}
for failing in ("x = 1\npile[7]", "while True: pass"):
    assert not shell.run_cell("%%watch\n" + failing).success
shuffles = "\nimport random\nx = random.random()"
assert run("%%watch seed=3" + shuffles) == run("%%watch seed=3, inputs={'a': 'b'}" + shuffles)
assert run("%%watch" + shuffles) != run("%%watch" + shuffles)
run("%%watch\n'the last value'")
for cell in ("%%watch\nx = 1\nif x\n", "%%watch pile\nx = 1"):
    try:
        run(cell)
    except ValueError as error:
        print(error)
"""


@pytest.mark.slow
def test_a_cell_runs_in_the_notebooks_own_variables():
    printed, _ = python("import sys" + CELLS)
    assert "'the last value'" in printed and "Your cell has a mistake in line 3" in printed
    assert "on a line of its own" in printed
    for ending in (r"stopped at line 3 \(pile\[7\]\) with IndexError", "was still running"):
        widget_then_error = rf"(?s)<Watch of [^>]*{ending}.*WarlabError: Your cell {ending}"
        assert re.search(widget_then_error, printed)
