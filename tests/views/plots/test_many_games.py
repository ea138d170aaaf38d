"""The charts of many games. Each test reads what the figure holds."""

import io
from collections import Counter
from itertools import combinations

import matplotlib
import numpy as np
import pandas
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

import warlab as wl
from tests.support.needs import python
from warlab.simulation.estimates import share
from warlab.views.style import BLUE, ORANGE

ODD_NAMES = ("<b>$x$", "_=1+1 $\\frac$")
PAIRS = [(14, 10), (15, 9), (13, 12), (12, 12), (9, 15), (10, 11)]


@pytest.fixture(scope="module")
def wars():
    rules = {"three down": "standard", "none down": wl.WarRules(face_down=0)}
    return {name: wl.simulate(one, games=40, seed=1) for name, one in rules.items()}


def words_in(ax):
    """All the text that is really drawn."""
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg := io.StringIO(), format="svg")
    return svg.getvalue()


def key_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def bars_of(ax):
    """{middle: height} of the bars that can be seen."""
    return {round(b.get_center()[0], 6): b.get_height() for b in ax.patches if b.get_height()}


def shares_of(ax, sample=0):
    """{the heading beside a bar: its length}."""
    headings = {tick.get_position()[1]: tick.get_text() for tick in ax.get_yticklabels()}
    return {headings[round(b.get_center()[1])]: b.get_width() for b in ax.containers[sample]}


def test_a_bar_for_each_whole_score():
    results = wl.simulate(games=300, seed=1)
    for player, name in enumerate(["Ana", "Ben"], 1):
        ax = wl.plot_scores(results, player=player, names=("Ana", "Ben"))
        assert [bar.get_center()[0] for bar in ax.patches] == pytest.approx(range(27))
        expected = np.bincount(results.score[:, player - 1], minlength=27)
        assert [bar.get_height() for bar in ax.patches] == expected.tolist()
        assert ax.get_xlabel() == f"{name}: points"


def test_each_player_has_their_own_share_colour_and_interval():
    ax = wl.plot_wins(PAIRS, names=("Ana", "Ben"))
    assert shares_of(ax) == pytest.approx({"Ana won": 3 / 6, "Draw": 1 / 6, "Ben won": 2 / 6})
    assert [to_hex(bar.get_facecolor()) for bar in ax.patches[::2]] == [BLUE, ORANGE]
    assert [text.get_text().strip() for text in ax.texts] == ["50.0%", "16.7%", "33.3%"]
    assert tuple(ax.lines[2].get_xdata()) == share(2, 6)[1:]
    assert "Ana won 50.0%, Draw 16.7%, Ben won 33.3%" in str(ax.figure)
    lopsided = wl.simulate("standard", hands=["2", "A"], games=3)
    assert shares_of(wl.plot_wins(lopsided)) == {"Player 1 won": 0, "Draw": 0, "Player 2 won": 1}


def test_the_exact_overlay_is_the_exact_answer():
    results, chances = wl.simulate(games=1000, seed=1), wl.exact.points()
    twelve = sum(chance for (a, _), chance in chances.items() if a == 12)
    draw = sum(chance for (a, b), chance in chances.items() if a == b)
    for games in (results, results.score.tolist()):
        marks = wl.plot_scores(games, exact=True).lines[0]
        assert marks.get_xydata()[12] == pytest.approx([12, float(1000 * twelve)])
        marks = wl.plot_wins(games, exact=True).lines[-1]
        assert marks.get_xydata()[1] == pytest.approx([float(draw), 1])
    assert marks.get_label() == "Exact, for the classroom game"


def test_unfinished_games_get_their_own_bars_and_are_named_under_lengths():
    rules = wl.WarRules(pickup="seat_order", face_down=0, max_rounds=900)
    counts = wl.simulate(rules, games=200, seed=1).counts
    shares = shares_of(wl.plot_wins(counts))
    assert [shares["Endless"], shares["Cut off"]] == [counts.cycles / 200, counts.cut_offs / 200]
    lengths = wl.plot_lengths(counts)
    assert sum(bars_of(lengths).values()) == counts.finished
    assert f"{counts.cycles} endless and {counts.cut_offs} cut off" in str(lengths.figure)


def test_each_set_says_which_of_its_own_games_are_not_shown():
    endless = wl.simulate(wl.WarRules(pickup="seat_order"), games=50, seed=1)
    ax = wl.plot_lengths({"in order": endless, "mine": [10, None, 30]})
    mean, cycles = f"{endless.mean_rounds:,.1f}", endless.counts.cycles
    assert [" ".join(name.split()) for name in key_of(ax)] == [
        f"in order (50 games; mean {mean}; {cycles} endless not shown)",
        "mine (3 games; mean 20.0; 1 unfinished not shown)",
    ]
    assert ax.get_title() == "Lengths of the games:\nin order v mine"


def test_a_counter_is_the_games_that_it_counts():
    assert bars_of(wl.plot_scores(Counter([14, 14, 14, 12]))) == {14: 3, 12: 1}
    assert shares_of(wl.plot_wins(Counter(PAIRS * 2))) == shares_of(wl.plot_wins(PAIRS))
    assert bars_of(wl.plot_lengths({"many": Counter({5: 10**12})})) == {5: 10**12}


def test_lists_and_arrays_get_the_same_charts(wars):
    results, war = wl.simulate(games=50, seed=1), wars["three down"]
    second = results.score[:, 1]
    ours = bars_of(wl.plot_scores(results, player=2))
    for own in (second.tolist(), second.astype(float), results.score.astype("uint8")):
        assert bars_of(wl.plot_scores(own, player=2)) == ours
    assert bars_of(wl.plot_lengths(war.rounds.tolist())) == bars_of(wl.plot_lengths(war))
    ax = wl.plot_lengths([10, 200, 35])
    assert bars_of(ax) == {10.5: 1, 34.5: 1, 198.5: 1}
    assert key_of(ax) == ["Mean 81.7; the longest took 200"]
    assert ax.get_title() == "Lengths of 3 games" and "from 10 to 200" in str(ax.figure)


def test_a_dict_or_a_second_call_compares_on_shared_bins(wars):
    twice = wl.plot_lengths(wars["three down"])
    mine = twice.axvline(100)
    wl.plot_lengths(wars["none down"], ax=twice)
    assert mine in twice.lines and len(twice.lines) == 3
    for ax, names in ((wl.plot_lengths(wars), wars), (twice, ["standard", "take_all"])):
        edges = ax.patches[0].get_data().edges
        for steps, name, results in zip(ax.patches, names, wars.values(), strict=True):
            assert steps.get_data().edges.tolist() == edges.tolist()
            assert steps.get_data().values.tolist() == list(np.histogram(results.rounds, edges)[0])
            assert steps.get_data().values.sum() == 40
            assert steps.get_label() == f"{name} (mean {results.rounds.mean():,.1f})"
        assert ax.patches[0].get_edgecolor() != ax.patches[1].get_edgecolor()
        assert ax.get_title() == "Lengths of 40 games each:\n" + " v ".join(names)


def test_samples_of_different_sizes_are_compared_by_their_shares():
    ax = wl.plot_scores({"few": [12, 13], "many": [12, 14, 14, 14]})
    heights = [steps.get_data().values[12:15].tolist() for steps in ax.patches]
    assert heights == [[0.5, 0.5, 0], [0.25, 0, 0.75]] and ax.get_ylabel() == "Share of games"
    ax = wl.plot_wins({"all": PAIRS, "last": PAIRS[-1:]})
    assert [shares_of(ax, i)["Player 2 won"] for i in (0, 1)] == pytest.approx([2 / 6, 1])
    assert [bars.get_label() for bars in ax.containers] == ["all (6 games)", "last (1 game)"]
    assert ax.get_title() == "Who won the games:\nall v last"


def test_both_players_on_one_axes_are_told_apart():
    ax = wl.plot_scores(PAIRS)
    assert key_of(wl.plot_scores(PAIRS, player=2, ax=ax)) == ["Player 1", "Player 2"]
    assert ax.get_xlabel() == "Points"
    ax.clear()
    assert bars_of(wl.plot_scores([3], ax=ax)) == {3: 1}


def test_bins_hold_the_axis_still_and_what_falls_outside_is_counted():
    for lengths, bars in (([5, 10, 60], {25: 2, 75: 1}), ([50, 700, 900], {75: 1})):
        ax = wl.plot_lengths(lengths, bins=range(0, 201, 50))
        assert ax.get_xlim() == (0, 200) and bars_of(ax) == bars
    assert "2 outlying not shown" in ax.get_title()
    assert bars_of(wl.plot_scores([0, 1, 20], bins=2)) == {5: 2, 15: 1}


def test_many_sets_leave_room_for_the_bars_and_no_finished_games_leave_a_plain_axis():
    ax = wl.plot_lengths({f"a rather long name for set {i}": [i] for i in range(8)})
    ax.figure.draw_without_rendering()
    assert ax.bbox.height > 2 * ax.figure.dpi
    ax = wl.plot_lengths(wl.simulate(wl.WarRules(max_rounds=1), games=3))
    assert all(tick.is_integer() for tick in ax.get_xticks()) and ax.get_legend() is None


def test_a_log_axis_writes_its_numbers_in_full():
    ax = wl.plot_lengths({"a": [1] * 999 + [9], "b": [2]}, log=True)
    assert ">0.1%<" in words_in(ax) and ">0%<" not in words_in(ax)


def test_moving_the_legend_keeps_it(wars):
    classroom = wl.simulate(games=20, seed=1)
    for ax in (
        wl.plot_scores(classroom, exact=True),
        wl.plot_wins(classroom, exact=True),
        wl.plot_lengths(wars["three down"]),
        wl.plot_lengths(wars),
        wl.plot_game(wl.play("dutch", seed=3), names=ODD_NAMES),
    ):
        before = key_of(ax)
        ax.legend(loc="upper left")
        assert key_of(ax) == before != []
    assert len(before) == 4


@pytest.mark.parametrize("rows", [1, 2])
def test_nothing_overprints_in_a_grid_and_titles_name_the_rules(wars, rows):
    figure, grid = pyplot.subplots(rows, 2)
    rules = wl.WarRules(face_down=1, pickup="winner_first")
    plots = [
        (wl.plot_lengths, wl.simulate(rules, games=40, seed=1), "face_down=1"),
        (wl.plot_wins, wars, "three down v none"),
        (wl.plot_game, wl.play("dutch", seed=3), "dutch rules"),
        (wl.plot_scores, wl.simulate(games=40, seed=1), "classroom rules"),
    ]
    for ax, (plot, games, named) in zip(grid.flat, plots, strict=False):
        assert named in plot(games, ax=ax).get_title()
    figure.draw_without_rendering()
    for one, other in combinations(grid.flat, 2):
        assert not one.get_tightbbox().overlaps(other.get_tightbbox())
    for ax in grid.flat:
        low, high = ax.get_xlim()
        ticks = [tick for tick in ax.get_xticklabels() if low <= tick.get_position()[0] <= high]
        words = [ax.title, ax.xaxis.label, ax.get_legend(), *ax.texts, *ticks]
        boxes = [one.get_window_extent() for one in words if one]
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_subplot_chooses_the_place_as_in_matlab():
    left = pyplot.subplot(1, 2, 1)
    assert wl.plot_scores(PAIRS) is left
    right = pyplot.subplot(1, 2, 2)
    assert wl.plot_hand("AS") is right and len(pyplot.get_fignums()) == 1
    assert wl.plot_wins(PAIRS).figure is not left.figure  # a place is used once
    assert wl.new_axes() is not wl.plot_wins(PAIRS)


@pytest.mark.filterwarnings("error")
def test_a_layout_made_by_hand_is_left_alone():
    figure, (left, right) = pyplot.subplots(1, 2)
    figure.colorbar(right.imshow([[1, 2]]))
    wl.plot_wins(PAIRS, ax=left)
    figure.subplots_adjust(left=0.3)
    figure.draw_without_rendering()
    assert left.get_position().x0 == pytest.approx(0.3)
    placed = pyplot.figure().add_axes((0.4, 0.4, 0.5, 0.5))
    wl.plot_wins(PAIRS, ax=placed).figure.draw_without_rendering()
    assert placed.get_position().x0 == 0.4


@pytest.mark.slow
@pytest.mark.parametrize("plot", [wl.plot_scores, wl.plot_wins, wl.plot_lengths])
def test_plots_take_any_games_and_given_axes(plot):
    none_ended = wl.simulate(wl.WarRules(max_rounds=1), games=3)
    sheet = wl.load_scores(wl.data_file("class_scores.csv"))
    for results in (none_ended, none_ended.totals, sheet, wl.tally("egyptian", games=1)):
        _, ax = pyplot.subplots()
        assert plot(results, ax=ax) is ax and ax.get_xlabel() in words_in(ax)


@pytest.mark.parametrize(
    ("plot", "games", "options", "advice"),
    [
        (wl.plot_scores, wl.play(seed=1), {}, "from simulate"),
        (wl.plot_scores, [], {}, "list is empty"),
        (wl.plot_scores, [(1, 2), (3,)], {}, r"like \[14, 12\]"),
        (wl.plot_scores, [12, 12.5], {}, "whole number .* not 12.5"),
        (wl.plot_wins, [1, 2, 0], {}, "both players' scores"),
        (wl.plot_lengths, [3, "long"], {}, r"not \[3, 'long'\]"),
        (wl.plot_lengths, np.array(PAIRS), {}, "how many rounds each took"),
        (wl.plot_wins, [(14, 10), (3, float("nan"))], {}, "not nan"),
        (wl.plot_scores, Counter({14: -1}), {}, "Each count"),
        (wl.plot_scores, pandas.Series(Counter([14, 14, 14, 12])), {}, "counts of games"),
        (wl.plot_lengths, {str(i): [i] for i in range(9)}, {}, "1 to 8 sets"),
        (wl.plot_lengths, [3], {"bins": [5, 1]}, "from low to high"),
        (wl.plot_lengths, [3], {"bins": range(10**12)}, "up to 1,000"),
        (wl.plot_lengths, [3], {"ax": [1, 2]}, r"axes\[0, 1\]"),
    ],
)
def test_bad_input_gets_advice_and_no_figure(plot, games, options, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        plot(games, **options)
    assert not pyplot.get_fignums()


def test_names_stay_text():
    game = wl.play(seed=1)
    for ax in (
        wl.plot_game(game, names=ODD_NAMES),
        wl.plot_round(game, 1, names=ODD_NAMES),
        wl.plot_wins(PAIRS, names=ODD_NAMES),
        wl.plot_scores(PAIRS, names=ODD_NAMES),
        wl.plot_lengths(dict.fromkeys(ODD_NAMES, (1, 2))),
        wl.plot_hand("AS", title=ODD_NAMES[0]),
    ):
        assert "&lt;b&gt;$x$" in words_in(ax)


def test_plots_leave_matplotlibs_settings_alone_and_save_with_no_white_slab(tmp_path):
    before = dict(matplotlib.rcParams)
    wl.plot_hand(wl.new_deck(jokers=1, windmills=1)[-3:]).savefig(tmp_path / "hand.png")
    assert dict(matplotlib.rcParams) == before
    opacity = pyplot.imread(tmp_path / "hand.png")[:, :, 3]
    assert opacity[0, 0] == 0 and opacity.max() == 1


@pytest.mark.exhaustive
def test_charts_need_no_threads_psutil_scipy_or_pandas():
    code = """
import io, sys, threading
sys.modules.update(psutil=None, scipy=None, pandas=None)
from matplotlib import pyplot  # which starts a thread if it has to list the fonts
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import warlab as wl
game, results = wl.play(seed=1), wl.simulate(games=5, seed=1)
for ax in (
    wl.plot_scores(results, exact=True), wl.plot_wins(results), wl.plot_lengths([3]),
    wl.plot_game(game), wl.plot_round(game, 1), wl.plot_hand("AS", numbered=True),
):
    ax.savefig(io.BytesIO(), dpi=20)
print(game.history._repr_html_())
try:
    game.to_pandas()
except wl.WarlabError as error:
    print(error)
"""
    printed, _ = python(code, MPLBACKEND="agg")
    assert "<table" in printed and "%pip install pandas" in printed
