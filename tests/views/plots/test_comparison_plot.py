"""The chart of `compare`."""

from itertools import combinations

import pytest
from matplotlib import pyplot

import warlab as wl


@pytest.fixture(scope="module")
def table():
    sets = {f"{n} cards face down": wl.WarRules(face_down=n) for n in range(7)}
    sets["winnings are picked up in seat order"] = wl.WarRules(pickup="seat_order")
    played = {name: wl.simulate(rules, games=400, seed=1) for name, rules in sets.items()}
    return wl.compare(played | {"mine": [212, 95, None, 340]})


@pytest.mark.parametrize("of", ["rounds", "wins"])
def test_each_set_has_its_dot_and_its_interval(table, of):
    ax = table.plot(of=of)
    dots = [tuple(line.get_xydata()[0]) for line in ax.lines if line.get_marker() == "o"]
    bars = [tuple(line.get_xdata()) for line in ax.lines if line.get_marker() == "|"]
    estimates = [one.estimates[of] for one in table.sets.values() if of in one.estimates]
    assert dots == [(estimate.value, row) for row, estimate in enumerate(estimates)]
    assert bars == [estimate[1:] for estimate in estimates[:8]]  # "mine" has too few games
    names = [f"{name} ({one.counts.games} games)" for name, one in table.sets.items()]
    assert [" ".join(tick.get_text().split()) for tick in ax.get_yticklabels()] == names


def test_nine_sets_fit_on_a_poster_with_their_verdicts(table):
    ax = table.plot()
    ax.figure.draw_without_rendering()
    texts = [ax.title, ax.xaxis.label, *ax.texts, *ax.get_yticklabels()]
    boxes = [text.get_window_extent() for text in texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(ax.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert ax.texts[6].get_text().endswith("shorter")
    assert "longer" in ax.texts[7].get_text() and "% unfinished" in ax.texts[7].get_text()
    assert "mine: 215.7 too few games" in str(ax.figure)


def test_it_draws_on_given_axes_and_makes_no_figure_when_there_is_nothing_to_draw(table):
    with pytest.raises(wl.WarlabError, match="nothing to draw"):
        wl.compare({"a": [1], "b": [2]}).plot(of="wins")
    assert not pyplot.get_fignums()
    _, ax = pyplot.subplots()
    assert table.plot(ax=ax) is ax


def test_the_title_gives_the_number_of_games_and_a_new_title_keeps_its_style():
    ax = wl.compare({"a": [1, 2], "b": [3, 4]}).plot()
    assert ax.get_title().endswith('2 games each, compared with "a"')
    size = ax.title.get_fontsize()
    ax.set_title("Our poster")
    assert (ax.get_title(), ax.title.get_fontsize()) == ("Our poster", size)
    assert ax.title.get_fontweight() == "bold"
    assert ax.set_title("Small", fontsize=8).get_fontsize() == 8
