"""The last part of lesson 8, in which a student changes the code of a whole game."""

import re
import textwrap

import pytest

import warlab as wl
from tests.support.cells import code_of, lesson, run_cell

*_, EXPERIMENT, GAME = code_of(lesson(8))
TRUMPS, BONUS, BROTHER = re.findall("```python\n(.*?)```", lesson(8).cells[-2].source, re.DOTALL)
PLACE = "        # Your rule goes here.\n"


def try_rule(rule, capsys, *, games=1000, limit=None):
    """Run the lesson's experiment on a rule. Return the endings it prints, and its comparison."""
    shown = []
    names = {"wl": wl, "display": shown.append}
    run_cell(EXPERIMENT, names)
    names["LIMIT"] = limit or names["LIMIT"]
    game = GAME.replace(PLACE, PLACE + textwrap.indent(rule, 8 * " "))
    run_cell(game.replace("games=1000", f"games={games}"), names)
    endings = {end: int(n) for end, n in re.findall(r"(.*): (\d+)", capsys.readouterr().out)}
    assert sum(endings.values()) == games
    return endings, shown[0]


def test_with_no_rule_it_is_the_homework_to_the_last_round():
    names = {"LIMIT": 300, "experiment": lambda game, games: None}
    run_cell(GAME, names)
    rules = wl.WarRules(face_down=0, pickup="winner_first", max_rounds=300)
    games = [wl.play(rules, seed=seed) for seed in range(60)]
    for game in [*games, wl.play(rules, hands=["2 5", "2 5"]), wl.play(rules, hands=["2", "2 5"])]:
        ending = f"player {game.winner} won" if game.winner else game.ending.replace("_", " ")
        assert names["own_war"](*map(list, game.hands)) == (ending, game.rounds)


@pytest.mark.slow
def test_a_rule_under_which_no_game_ends_is_counted_too(capsys):
    rule = "power1, power2 = len(pile2), len(pile1) + 0.5\n"
    endings, table = try_rule(rule, capsys, games=100, limit=100)
    assert endings["cut off"] == 100 and table.sets["my rule"].estimates["unfinished"].value == 1


@pytest.mark.exhaustive
def test_trumps_make_games_a_little_longer_which_a_thousand_games_cannot_show(capsys):
    """The lesson says "about 350 rounds, against 333", and that it takes about 10,000 games."""
    _, table = try_rule(TRUMPS, capsys)
    assert table.sets["my rule"].verdicts["rounds"] == "too close to call"
    _, table = try_rule(TRUMPS, capsys, games=10_000)
    usual, trumps = (each.estimates["rounds"].value for each in table.sets.values())
    assert usual == pytest.approx(333, abs=2) and trumps == pytest.approx(350, abs=6)
    assert table.sets["my rule"].verdicts["rounds"] == "longer"


@pytest.mark.exhaustive
def test_the_bonus_leaves_a_third_of_the_games_cut_off(capsys):
    endings, table = try_rule(BONUS, capsys)
    assert endings["cut off"] / 1000 == pytest.approx(1 / 3, abs=0.045)
    assert table.sets["my rule"].counts.finished == 1000 - endings["cut off"]
    assert table.sets["my rule"].verdicts["rounds"] == "longer"


@pytest.mark.exhaustive
def test_the_little_brother_wins_19_games_in_20(capsys):
    endings, _ = try_rule(BROTHER, capsys, games=3000)
    assert endings["player 2 won"] / 3000 == pytest.approx(19 / 20, abs=0.015)
