"""The examples of docs/recipes.md, run in order."""

import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image

import warlab as wl

PAGE = Path(__file__).parents[2] / "docs" / "recipes.md"


def ink_in_the_title(picture):
    """How many pixels are dark, above the green table."""
    on_white = Image.new("RGBA", picture.size, "white")
    on_white.alpha_composite(picture.convert("RGBA"))
    dark = np.array(on_white.convert("L")) < 200
    return dark[: np.argmax(dark.mean(axis=1) > 0.8) - 2].sum()


@pytest.mark.slow
def test_the_recipes_make_what_they_promise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = {}
    for example in re.findall("```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, made)
    assert pyplot.imread("war.png")[0, 0].tolist() == [1, 1, 1, 1]
    assert Path("war.pdf").read_bytes().startswith(b"%PDF")
    assert made["left"].get_xlim() == made["right"].get_xlim()
    with Image.open("war.gif") as gif:
        assert gif.n_frames == 4
        gif.seek(3)
        last_title = ink_in_the_title(gif)
    wl.plot_round(made["game"], 36).savefig("alone.png", facecolor="white")
    with Image.open("alone.png") as alone:
        assert last_title == pytest.approx(ink_in_the_title(alone), rel=0.1) and last_title > 0
    assert 250 < made["played"].count(None) < 420
    unfinished = made["played"].count(None) / 1000
    assert re.search(rf"\nbonus +1,000 +{unfinished:.1%} ", repr(made["own_comparison"]))
    assert made["comparison"].difference("none face down").low > 0
    assert made["comparison"].sets["2 beats ace"].verdicts["rounds"] == "shorter"
    assert Path("poster.pdf").read_bytes().startswith(b"%PDF")
    deals = np.loadtxt("test_deals.csv", delimiter=",", skiprows=1, dtype=int).tolist()
    assert len(deals) > 50
    for winner, rounds, *cards in deals[:10]:
        game = wl.play(made["rules"], hands=[cards[:26], cards[26:]])
        assert (game.winner, game.rounds, len(cards)) == (winner, rounds, 52)
    assert made["heights"].sum() == 200
    assert made["table"]["wars"].sum() == made["game"].wars
    made["slider"](face_down=6)  # the shortest games, and so the tallest bars
    chart = pyplot.gca()
    assert "face_down=6" in chart.get_title() and chart.get_xlim() == (0, 2000)
    assert max(bar.get_height() for bar in chart.patches) < chart.get_ylim()[1]


def test_without_its_new_rule_the_game_of_ones_own_is_the_homework():
    (code,) = re.findall(r"def own_war.*?return rounds", PAGE.read_text("utf-8"), re.DOTALL)
    exec(re.sub(".*# the new rule.*", "", code), made := {})
    for seed in range(20):
        game = wl.play("homework", seed=seed)
        assert made["own_war"](*map(list, game.hands), limit=game.rounds) == game.rounds
        assert made["own_war"](*map(list, game.hands), limit=game.rounds - 1) is None
