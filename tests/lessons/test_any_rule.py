"""The last part of lesson 8, in which a student changes a game of her own."""

import re
import textwrap

import pytest
from matplotlib import pyplot

import warlab as wl
from tests.support.cells import code_of, lesson, run_cell

*_, EXPERIMENT, GAME = code_of(lesson(8))
TRUMPS, BONUS, BROTHER = re.findall("```python\n(.*?)```", lesson(8).cells[-2].source, re.DOTALL)
PLACE = "        # Your rule goes here.\n"


def try_rule(rule, capsys, limit=None):
    """The endings that are printed, the chart's means, and its words."""
    names = {"wl": wl}
    run_cell(EXPERIMENT, names)
    names["LIMIT"] = limit or names["LIMIT"]
    run_cell(GAME.replace(PLACE, PLACE + textwrap.indent(rule, 8 * " ")), names)
    endings = {
        end: int(games) for end, games in re.findall(r"(.*): (\d+)", capsys.readouterr().out)
    }
    assert sum(endings.values()) == 1000
    chart = repr(pyplot.gcf())
    means = [float(mean.replace(",", "")) for mean in re.findall(r"mean ([\d,]+\.\d)", chart)]
    return endings, means, chart


def test_with_no_rule_it_is_the_homework_to_the_last_round():
    names = {"LIMIT": 300, "experiment": repr}
    run_cell(GAME, names)
    rules = wl.WarRules(face_down=0, pickup="winner_first", max_rounds=300)
    games = [wl.play(rules, seed=seed) for seed in range(60)]
    for game in [*games, wl.play(rules, hands=["2 5", "2 5"]), wl.play(rules, hands=["2", "2 5"])]:
        ending = f"player {game.winner} won" if game.winner else game.ending.replace("_", " ")
        assert names["own_war"](*map(list, game.hands)) == (ending, game.rounds)


def test_a_rule_under_which_no_game_ends_is_counted_too(capsys):
    endings, means, _ = try_rule("power1, power2 = len(pile2), len(pile1) + 0.5\n", capsys, 100)
    assert endings["cut off"] == 1000 and len(means) == 1


@pytest.mark.exhaustive
def test_the_three_rules_do_what_the_lesson_says(capsys):
    _, (usual, trumps), _ = try_rule(TRUMPS, capsys)
    assert trumps == pytest.approx(usual, rel=0.1)
    endings, _, chart = try_rule(BONUS, capsys)
    assert 290 < endings["cut off"] < 380 and f"my rule, {endings['cut off']} cut off" in chart
    endings, _, _ = try_rule(BROTHER, capsys)
    assert 930 < endings["player 2 won"] < 970
