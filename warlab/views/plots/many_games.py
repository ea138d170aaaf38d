"""Plots of many games: scores, wins and lengths. A second call on the same axes adds to them."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from warlab import exact as exactly
from warlab.errors import (
    WarlabError,
    friendly_call_errors,
    is_number,
    quote,
    true_or_false,
    whole_number,
)
from warlab.exact.goodness_of_fit import counts_of, shuffled_deck
from warlab.files.dataframes import own_headings
from warlab.games.flip import higher
from warlab.history import NAMES, NOBODY
from warlab.rules import PointsRules
from warlab.simulation.counts import Counts
from warlab.simulation.estimates import mean, share
from warlab.views.plots import axes
from warlab.views.plots.samples import Games, Sample, chart_title, read_samples, sample_names
from warlab.views.text.sentences import MAX_NAME, checked_names, percent
from warlab.views.web.card_html import BLUE, GREEN, GREY, ORANGE, PINK, PLAYER_COLOURS

Bins: TypeAlias = int | Sequence[float] | NDArray[Any] | None
MAX_BINS = 1000
LENGTH_BARS, SCORE_BARS = 80, 500  # the most that are drawn without bins=
DASHES = ("-", "--", ":")
ENDLESS, CUT_OFF = 3, 4  # a game's outcome is its winner, or one of these
OUTCOME_COLOURS = {1: BLUE, NOBODY: GREY, 2: ORANGE, ENDLESS: PINK, CUT_OFF: GREEN}


@friendly_call_errors
def plot_scores(
    results: Games,
    *,
    player: int = 1,
    exact: bool = False,
    bins: Bins = None,
    names: Sequence[str] = NAMES,
    ax: Axes | None = None,
) -> Axes:
    """A bar for each whole score of one player. `exact=True` adds what probability predicts.

    `results` come from `simulate`, `tally` or `load_scores`, or are your own list of scores, or
    of pairs of scores. A dict of them compares them. `bins` is as in `plot_lengths`.

    >>> ax = wl.plot_scores(wl.simulate(games=1000, seed=1), exact=True)
    >>> ax = wl.plot_scores({"Monday": [14, 12, 9], "Tuesday": [11, 12, 12]})
    """
    seat, names, bins = (
        whole_number("player", player, 1, 2) - 1,
        checked_names(names),
        _checked(bins),
    )
    wanted = "scores, like [14, 12] or [(14, 10), (12, 12)]"
    # Whoever asks for player 2 has said that two columns are the players.
    samples = read_samples(results, (1, 2), wanted, players=names, apart=seat == 0)
    for sample in samples:
        counts = sample.counts
        sample.players, sample.values = names[seat], counts.by_one_score(seat)
        if true_or_false("exact", exact):
            sample.chances = defaultdict(float)
            for score, chance in exactly.points(counts.rules, deck=shuffled_deck(counts)).items():
                sample.chances[score[seat]] += chance
    ax = axes.axes_for(ax, size=(8, 4.1 + 0.3 * len(samples)))
    samples = _add_samples(ax, "scores", samples, bins)
    edges = _edges(ax, 0, max(_best_score(sample) for sample in samples), SCORE_BARS)
    points = {isinstance(sample.counts.rules, PointsRules) for sample in samples}
    xlabel = " or ".join("points" if scored else "cards at the end" for scored in sorted(points))
    one_player = all(sample.players == names[seat] for sample in samples)
    xlabel = f"{names[seat]}: {xlabel}" if one_player else xlabel.capitalize()
    _draw_histograms(ax, edges, sample_names(samples), PLAYER_COLOURS[seat])
    _label_histograms(ax, edges, "Scores of", xlabel)
    if exact or len(samples) > 1 or samples[0].name:
        axes.add_key(ax)
    return ax


@friendly_call_errors
def plot_lengths(
    results: Games, *, log: bool = False, bins: Bins = None, ax: Axes | None = None
) -> Axes:
    """How many rounds the finished games took. `log=True` brings out the rare long ones.

    `results` come from `simulate` or `tally`, or are your own list of lengths. A dict of them
    compares them. `bins` is a number of bars, or their edges, which hold the axis still.

    >>> ax = wl.plot_lengths(wl.simulate("standard", games=1000, seed=1))
    >>> ax = wl.plot_lengths({"mine": [10, 200, 35], "yours": [80, 95]}, bins=range(0, 301, 50))
    """
    if isinstance(results, np.ndarray) and results.shape[1:] == (2,):
        results = counts_of(results)  # scores of the classroom game, whose length is known
    samples = read_samples(results, (1,), "how many rounds each took, like [10, 200, 35]")
    log, bins = true_or_false("log", log), _checked(bins)
    for sample in samples:
        sample.values = sample.counts.by_rounds
    ax = axes.axes_for(ax, size=(8, 4.1 + 0.3 * len(samples)))
    samples = _add_samples(ax, "lengths", samples, bins)
    if log:
        ax.set_yscale("log")
    names = sample_names(samples) if len(samples) > 1 else [samples[0].name]
    for i, (sample, colour) in enumerate(zip(samples, cycle(axes.COLOURS))):
        if sample.values:
            average = mean(sample.values).value
            line = ax.axvline(average, color=colour, linestyle="--", linewidth=2.2)
            axes.note_on(ax).drawn.append(line)
            if len(samples) > 1:
                names[i] += f" (mean {average:,.1f})"
            else:
                words = f"Mean {average:,.1f}; the longest took {max(sample.values):,}"
                line.set(color=ORANGE, label=words)
    edges = _edges(ax, 1, 10, LENGTH_BARS)
    _draw_histograms(ax, edges, names, BLUE)
    _label_histograms(ax, edges, "Lengths of", "Rounds")
    axes.add_key(ax)
    return ax


@friendly_call_errors
def plot_wins(
    results: Games,
    *,
    exact: bool = False,
    names: Sequence[str] = NAMES,
    ax: Axes | None = None,
) -> Axes:
    """The shares of wins, draws and games that didn't end, each with its 95% interval.

    `results` come from `simulate`, `tally` or `load_scores`, or are your own list of pairs of
    scores, in which the higher score won. A dict of them compares them.
    `exact=True` adds the exact chances, for points rules and for take-all War on a tiny deck.

    >>> ax = wl.plot_wins(wl.simulate(games=1000, seed=1), exact=True)
    >>> ax = wl.plot_wins([(14, 10), (12, 12), (9, 15)])
    """
    if names is NAMES:
        names = [heading[:MAX_NAME] for heading in own_headings(results)] or NAMES
    names, wanted = checked_names(names), "both players' scores, like [(14, 10), (12, 12)]"
    samples = read_samples(results, (2,), wanted, players=names)
    for sample in samples:
        sample.players, sample.values = " v ".join(names), _outcomes(sample.counts)
        sample.chances = _exact_outcomes(sample.counts) if true_or_false("exact", exact) else {}
    ax = axes.axes_for(ax, size=(8, 3.4 + 0.6 * len(samples)))
    samples = _add_samples(ax, "wins", samples, None)
    if len({sample.players for sample in samples}) > 1:
        names = NAMES
    rows = {1: f"{names[0]} won", NOBODY: "Draw", 2: f"{names[1]} won"}
    for rare, heading in ((ENDLESS, "Endless"), (CUT_OFF, "Cut off")):
        if any(sample.values[rare] or sample.chances.get(rare) for sample in samples):
            rows[rare] = heading
    _draw_outcomes(ax, rows)
    size, width = axes.type_size(ax), axes.room(ax)[0]
    headings = [axes.wrapped(heading, width / 3, size - 1) for heading in rows.values()]
    ax.set_yticks(range(len(rows)), headings, parse_math=False)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.margins(x=min(0.8, 7 * size / width))  # for the percentages
    ticks = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(0, min(1, ax.get_xlim()[1]))
    ax.set_xticks([tick for tick in ticks if tick <= ax.get_xlim()[1]])
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.label(ax, chart_title("Who won", samples), "Share of games")
    axes.add_key(ax)
    return ax


def _outcomes(counts: Counts) -> Counter[int]:
    finished = {1: counts.wins[0], 2: counts.wins[1], NOBODY: counts.draws}
    return Counter(finished | {ENDLESS: counts.cycles, CUT_OFF: counts.cut_offs})


def _best_score(sample: Sample) -> int:
    """Where the axis of scores ends: at the best that the rules allow."""
    counts = sample.counts
    if not isinstance(counts.rules, PointsRules):
        return max(map(sum, counts.by_score), default=0)
    rounds = len(counts.rules.deck) // 2 if sample.own else max(counts.by_rounds)
    return 2 * rounds if counts.rules.scoring == "cards" else rounds


def _exact_outcomes(counts: Counts) -> dict[int, float]:
    if not isinstance(counts.rules, PointsRules):
        answer = exactly.war(counts.rules, deck=shuffled_deck(counts), shuffle=True)
        exact = {1: answer.wins[0], 2: answer.wins[1], NOBODY: answer.draw, ENDLESS: answer.endless}
        return {outcome: float(chance) for outcome, chance in exact.items()}
    chances = {1: 0.0, 2: 0.0, NOBODY: 0.0}
    for score, chance in exactly.points(counts.rules, deck=shuffled_deck(counts)).items():
        chances[higher(*score)] += chance
    return chances


def _checked(bins: Any) -> Bins:
    if bins is None:
        return None
    if is_number(bins):
        return whole_number("bins", bins, 1, MAX_BINS)
    if isinstance(bins, list | tuple | range) or getattr(bins, "ndim", 0) == 1:
        edges = list(bins[: MAX_BINS + 2])
        numbers = all(is_number(edge) and abs(edge) < 1e15 for edge in edges)
        if numbers and 2 <= len(edges) <= MAX_BINS + 1 and edges == sorted(set(edges)):
            return np.array(edges, dtype=float)
    raise WarlabError(
        f"bins must be a number of bars, up to {MAX_BINS:,}, or their edges from low to high,"
        f" such as range(0, 2001, 50); not {quote(bins)}."
    )


def _edges(ax: Axes, low: int, high: int, most_bars: int) -> NDArray[Any]:
    """The edges of the bars that all samples share. Ours lie between whole numbers."""
    note = axes.note_on(ax)
    values = [value for sample in note.shown for value in sample.values]
    if note.bins is not None:
        return np.histogram_bin_edges(values, note.bins)
    low, high = min([low, *values]), max([high, *values])
    width = 1 if high - low < most_bars else _bar_width(high - low + 1)
    first = (low - 1) // width * width + 1
    return np.arange(first - 0.5, high + width, width)


def _bar_width(span: int) -> int:
    """An even round number: many rules give only even lengths, and each bar needs as many."""
    power: int = 10 ** math.floor(math.log10(span / LENGTH_BARS))
    steps = (2, 4, 10) if power == 1 else (1, 2, 5, 10)
    return next(power * step for step in steps if power * step * LENGTH_BARS >= span)


def _binned(values: dict[int, Any], edges: NDArray[Any]) -> NDArray[Any]:
    return np.histogram(list(values), edges, weights=list(values.values()))[0]


def _add_samples(ax: Axes, plot: str, samples: list[Sample], bins: Bins) -> list[Sample]:
    """Add samples to those that this plot has here, and rub it out, to be drawn afresh."""
    note = axes.note_on(ax)
    if note.plot == plot:
        for artist in note.drawn:
            artist.remove()
        ax.relim()
        samples = note.shown + samples
        bins = note.bins if bins is None else bins
    note.plot, note.shown, note.drawn, note.bins = plot, samples, [], bins
    return samples


def _draw_histograms(ax: Axes, edges: NDArray[Any], names: list[str], colour_alone: str) -> None:
    """One sample has solid bars. Several are see-through, so that none hides another."""
    note = axes.note_on(ax)
    middles = (edges[:-1] + edges[1:]) / 2
    shares = len({sample.counts.games for sample in note.shown}) > 1  # or heights would mislead
    for sample, name, colour, dashes in zip(note.shown, names, cycle(axes.COLOURS), cycle(DASHES)):
        one_game = 1 / sample.counts.games if shares else 1
        heights, name = _binned(sample.values, edges) * one_game, axes.as_label(name)
        if len(names) == 1:
            widths = 0.87 * np.diff(edges)
            note.drawn.append(ax.bar(middles, heights, widths, color=colour_alone, label=name))
        else:
            steps = ax.stairs(heights, edges, fill=True, label=name, linestyle=dashes)
            steps.set(facecolor=(colour, 0.6 / len(names)), edgecolor=colour, linewidth=2)
            note.drawn.append(steps)
        if sample.chances:
            expected = _binned(sample.chances, edges) * sample.counts.games * one_game
            _draw_exact(ax, middles, expected, sample, colour)
        # On a log scale a bar of one game must show, and the axis must have two numbers.
        tallest = 10 * one_game if ax.get_yscale() == "log" else one_game
        ax.update_datalim([(middles[0], 0.7 * one_game), (middles[0], tallest)])
    ax.margins(x=0.015, y=0.07)
    if note.bins is not None:
        ax.set_xlim(edges[0], edges[-1])
    axes.number_ticks(ax, shares=shares)
    ax.set_ylabel("Share of games" if shares else "Games")


def _label_histograms(ax: Axes, edges: NDArray[Any], opening: str, xlabel: str) -> None:
    note = axes.note_on(ax)
    note.words = f'A histogram of "{xlabel}".'
    left_out: Counter[str] = Counter()
    for sample, name in zip(note.shown, sample_names(note.shown), strict=True):
        left_out.update({"endless": sample.counts.cycles, "cut off": sample.counts.cut_offs})
        if values := sample.values:
            left_out["outlying"] += values.total() - sum(_binned(values, edges))
            average = mean(values).value
            note.words += f" {name}: from {min(values):,} to {max(values):,}, mean {average:,.1f}."
    width = edges[1] - edges[0]
    if width > 1 and width.is_integer() and all(np.diff(edges) == width):
        xlabel += f", {width:,.0f} to a bar"
    kinds = " and ".join(f"{games:,} {kind}" for kind, games in left_out.items() if games)
    title = chart_title(opening, note.shown) + (f" ({kinds} not shown)" if kinds else "")
    axes.label(ax, title, xlabel, ax.get_ylabel())


def _draw_outcomes(ax: Axes, rows: dict[int, str]) -> None:
    """A row for each outcome, in which each sample has a bar, its interval and its share."""
    note = axes.note_on(ax)
    note.words = "Bars of the share of games."
    names = sample_names(note.shown)
    thickness = 0.8 / len(names)
    size = min(axes.type_size(ax), 0.5 * axes.room(ax)[1] * thickness / len(rows))
    for i, (sample, name, colour) in enumerate(zip(note.shown, names, cycle(axes.COLOURS))):
        places = np.arange(len(rows)) - 0.4 + (i + 0.5) * thickness
        shares = [share(sample.values[outcome], sample.counts.games) for outcome in rows]
        colours = [OUTCOME_COLOURS[outcome] for outcome in rows] if len(names) == 1 else colour
        bars = ax.barh(places, [one.value for one in shares], 0.9 * thickness, color=colours)
        bars.set_label(axes.as_label(name if len(names) > 1 else sample.name))
        note.drawn.append(bars)
        for place, outcome, (value, low, high) in zip(places, rows, shares, strict=True):
            (interval,) = ax.plot([low, high], [place, place], "|-k", ms=0.8 * size, mew=1.5)
            interval.set_path_effects([withStroke(linewidth=3, foreground="white")])
            end, words = max(high, sample.chances.get(outcome, 0)), f"  {percent(value)}"
            text = ax.text(end, place, words, va="center_baseline", size=size, color=axes.ink(ax))
            note.drawn += [interval, text]
        said = [f"{rows[o]} {percent(one.value)}" for o, one in zip(rows, shares, strict=True)]
        note.words += f" {name}: {', '.join(said)}."
        if sample.chances:
            chances = [sample.chances.get(outcome, math.nan) for outcome in rows]
            _draw_exact(ax, chances, places, sample, colour)
    interval.set_label("95% interval")


def _draw_exact(ax: Axes, x: Any, y: Any, sample: Sample, colour: str) -> None:
    """Diamonds, which are black unless they must be told from another sample's."""
    note = axes.note_on(ax)
    face, edge = ("black", "white") if len(note.shown) == 1 else (colour, "black")
    (marks,) = ax.plot(x, y, "D", color=face, mec=edge, ms=axes.type_size(ax) / 2, zorder=3)
    name = "Exact, for the classroom game" if sample.own else "Exact"
    if name not in ax.get_legend_handles_labels()[1]:
        marks.set_label(name)
    note.drawn.append(marks)
