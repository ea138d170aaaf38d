"""What has been released must keep working: documented names, seeds and saved games."""

import hashlib
import inspect
import json
import runpy
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

import warlab as wl
from warlab.cli import make_parser

HERE = Path(__file__).parent


def describe(name, thing):
    """A line for a name, and one for each argument, field, method and property that it has."""
    yield name
    if inspect.isfunction(thing):
        for place, (argument, about) in enumerate(inspect.signature(thing).parameters.items()):
            how = "keyword" if about.kind == about.KEYWORD_ONLY else place
            default = "" if about.default is about.empty else f" = {about.default!r}"
            yield f"{name}({how}: {argument}{default})"
    elif inspect.isclass(thing):
        for field in fields(thing) if is_dataclass(thing) else ():
            plain = isinstance(field.default, int | str | tuple)
            if not field.name.startswith("_"):
                yield f"{name}.{field.name}" + (f" = {field.default!r}" if plain else "")
        for base in (base for base in thing.__mro__ if base.__module__.startswith("warlab")):
            for member, value in vars(base).items():
                if not member.startswith("_"):
                    yield from describe(f"{name}.{member}", value)


def surface():
    things = {name: getattr(wl, name) for name in wl.__all__}
    things |= {f"exact.{name}": getattr(wl.exact, name) for name in wl.exact.__all__}
    answers = [wl.replay(wl.play()), wl.duel(), wl.explore(games=0), wl.marathon()]
    answers += [wl.tournament(deals=2), wl.check("1.1", ...), wl.famous_deal("casella")]
    answers += [
        wl.watch(lambda: 1),
        wl.load_scores(wl.data_file("class_scores.csv")),
        wl.tally(games=1).records["longest"],
    ]
    answers += [wl.compare({"a": [1, 2], "b": [3, 4]}), wl.scoreboard()]
    things |= {type(answer).__name__: type(answer) for answer in answers}
    lines = {line for name, thing in things.items() for line in describe(name, thing)}
    lines |= {f"Results.{name}" for name in vars(wl.simulate(games=1)) if name[0] != "_"}
    lines |= {f"PRESETS {name} = {rules!r}" for name, rules in wl.PRESETS.items()}
    for name, command in make_parser().commands.items():
        lines |= {f"warlab {name} {flag}" for flag in command.flags}
    return lines


def fingerprint(preset):
    """Of every card laid in one game, and of the rows of many."""
    game = wl.play(preset, seed=7)
    laid = " ".join(str(laid.card) for played in game.history for laid in played.table)
    results = wl.simulate(preset, games=100, seed=7)
    rows = str([results.winner.tolist(), results.flips.tolist(), results.score.tolist()])
    return [game.rounds, *(hashlib.sha256(text.encode()).hexdigest()[:16] for text in (laid, rows))]


def test_names_signatures_and_flags(monkeypatch, tmp_path):
    """surface.txt lists what the manual and the lessons show. Other names may change freely."""
    monkeypatch.chdir(tmp_path)
    pinned, now = set((HERE / "surface.txt").read_text().splitlines()), surface()
    assert pinned - now == set(), "these were released, and must come back"


@pytest.mark.parametrize("preset", wl.PRESETS)
def test_a_seed_keeps_its_games(preset):
    assert fingerprint(preset) == json.loads((HERE / "seeds.json").read_text())[preset]


@pytest.mark.parametrize("preset", ["classroom", "dutch", "egyptian"])
def test_a_game_saved_in_format_1_opens(preset):
    assert wl.load_game(HERE / f"format1_{preset}.json") == wl.play(preset, seed=7)


@pytest.mark.parametrize("preset", ["classroom", "dutch", "egyptian"])
def test_a_game_of_the_old_rules_is_still_saved_in_format_1(preset, tmp_path):
    wl.play(preset, seed=7).save(tmp_path / "game.json")
    assert (tmp_path / "game.json").read_text() == (HERE / f"format1_{preset}.json").read_text()


def two_beats_ace(rank, other):
    return rank == 2 if {rank, other} == {2, 14} else rank > other


FORMAT_2 = {
    "points": wl.PointsRules(scoring="cards", beats=two_beats_ace),
    "war": wl.WarRules(at_limit="most_cards", max_rounds=40, beats=two_beats_ace),
}


@pytest.mark.parametrize("name", FORMAT_2)
def test_a_game_saved_in_format_2_opens(name):
    assert wl.load_game(HERE / f"format2_{name}.json") == wl.play(FORMAT_2[name], seed=7)


def test_a_program_written_for_version_1_0_prints_the_same(capsys):
    runpy.run_path(str(HERE / "program_1_0.py"), run_name="__main__")
    assert capsys.readouterr().out == (HERE / "program_1_0.txt").read_text()
