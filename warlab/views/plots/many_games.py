"""Charts of many games: scores, lengths and wins. A second call on the same axes adds a set."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from warlab import exact as exact_answers
from warlab.errors import (
    WarlabError,
    friendly_call_errors,
    is_number,
    quote,
    true_or_false,
    whole_number,
)
from warlab.exact.goodness_of_fit import shuffled_deck
from warlab.files.sheets.dataframes import own_headings
from warlab.games.flip import higher
from warlab.history import NAMES, NOBODY
from warlab.rules import PointsRules
from warlab.simulation.counts import Counts
from warlab.simulation.estimates import mean, share
from warlab.views.plots import axes
from warlab.views.plots.samples import (
    CUT_OFF,
    ENDLESS,
    UNFINISHED,
    Games,
    Sample,
    chart_title,
    legend_labels,
    read_samples,
    sample_names,
    sizes_differ,
)
from warlab.views.style import BLUE, GREEN, GREY, ORANGE, PINK, PLAYER_COLOURS
from warlab.views.text.sentences import MAX_NAME, checked_names, percent

Bins: TypeAlias = int | Sequence[float] | NDArray[Any] | None
MAX_BINS = 1000
LENGTH_BARS, SCORE_BARS = 80, 500  # the most bars that are drawn unless bins= is given
DASHES = ("-", "--", ":")
UNFINISHED_HEADINGS = {ENDLESS: "Endless", CUT_OFF: "Cut off", UNFINISHED: "Unfinished"}
OUTCOME_COLOURS = {
    1: BLUE,
    NOBODY: GREY,
    2: ORANGE,
    ENDLESS: PINK,
    CUT_OFF: GREEN,
    UNFINISHED: PINK,
}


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
    """Draw a histogram of one player's final scores.

    Args:
        results: Games from `simulate`, `tally` or `load_scores`; your own list or Counter of
            scores, or of pairs of scores; or a dict of up to 8 such sets, by name. None or NaN
            stands for a game that didn't finish.
        player: Whose scores to draw: 1 or 2.
        exact: Also mark the exact distribution. For your own list, that of the classroom game.
        bins: How many bars to draw, or their edges, such as `range(0, 2001, 50)`. Edges also fix
            the ends of the axis.
        names: The two players' names.
        ax: The matplotlib axes to draw on. By default, a new figure is made.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
        >>> ax = wl.plot_scores(wl.simulate(games=1000, seed=1), exact=True)
        >>> ax = wl.plot_scores({"Monday": [14, 12, 9], "Tuesday": [11, 12, 12]})
    """
    seat = whole_number("player", player, 1, 2) - 1
    names, bins = checked_names(names), _checked_bins(bins)
    wanted = "scores, like [14, 12] or [(14, 10), (12, 12)]"
    # A DataFrame's two columns may be two sets of games. But if the user asks for player 2, they
    # must be the two players' scores.
    samples = read_samples(results, (1, 2), wanted, players=names, split_columns=seat == 0)
    for sample in samples:
        counts = sample.counts
        sample.players, sample.values = names[seat], counts.by_one_score(seat)
        if true_or_false("exact", exact):
            sample.chances = _exact_chances(counts, itemgetter(seat))
    ax = axes.axes_for(ax, size=(8, 4.1 + 0.3 * len(samples)))
    samples = _add_samples(ax, "scores", samples, bins)
    edges = _bin_edges(ax, 0, max(_best_score(sample) for sample in samples), SCORE_BARS)
    points = {isinstance(sample.counts.rules, PointsRules) for sample in samples}
    xlabel = " or ".join("points" if scored else "cards at the end" for scored in sorted(points))
    one_player = all(sample.players == names[seat] for sample in samples)
    xlabel = f"{names[seat]}: {xlabel}" if one_player else xlabel.capitalize()
    _draw_histograms(ax, edges, [[] for _ in samples], PLAYER_COLOURS[seat])
    _label_histograms(ax, edges, "Scores of", xlabel)
    if exact or len(samples) > 1 or samples[0].name:
        axes.add_legend(ax)
    return ax


@friendly_call_errors
def plot_lengths(
    results: Games, *, log: bool = False, bins: Bins = None, ax: Axes | None = None
) -> Axes:
    """Draw a histogram of how many rounds the finished games took, and mark their mean.

    Args:
        results: Games from `simulate` or `tally`; your own list or Counter of lengths; or a dict
            of up to 8 such sets, by name. None or NaN stands for a game that didn't finish.
        log: Use a logarithmic y axis, which shows up the outcome long games.
        bins: How many bars to draw, or their edges, such as `range(0, 2001, 50)`. Edges also fix
            the ends of the axis.
        ax: The matplotlib axes to draw on. By default, a new figure is made.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
        >>> ax = wl.plot_lengths(wl.simulate("standard", games=1000, seed=1))
        >>> ax = wl.plot_lengths({"mine": [10, 200, 35], "yours": [80, 95]}, bins=range(0, 301, 50))
    """
    samples = read_samples(results, (1,), "how many rounds each took, like [10, 200, 35]")
    log, bins = true_or_false("log", log), _checked_bins(bins)
    for sample in samples:
        sample.values = sample.counts.by_rounds
    ax = axes.axes_for(ax, size=(8, 4.1 + 0.3 * len(samples)))
    samples = _add_samples(ax, "lengths", samples, bins)
    if log:
        ax.set_yscale("log")
    details: list[list[str]] = [[] for _ in samples]
    for sample, facts, colour in zip(samples, details, cycle(axes.COLOURS)):
        if sample.values:
            average = sample.counts.mean_rounds
            line = ax.axvline(average, color=colour, linestyle="--", linewidth=2.2)
            axes.state_of(ax).artists.append(line)
            if len(samples) > 1:
                facts.append(f"mean {average:,.1f}")
            else:
                words = f"Mean {average:,.1f}; the longest took {max(sample.values):,}"
                line.set(color=ORANGE, label=words)
    edges = _bin_edges(ax, 1, 10, LENGTH_BARS)
    _draw_histograms(ax, edges, details, BLUE)
    _label_histograms(ax, edges, "Lengths of", "Rounds")
    axes.add_legend(ax)
    return ax


@friendly_call_errors
def plot_wins(
    results: Games,
    *,
    exact: bool = False,
    names: Sequence[str] = NAMES,
    ax: Axes | None = None,
) -> Axes:
    """Draw the shares of all games that were won, drawn and unfinished, with 95% intervals.

    Args:
        results: Games from `simulate`, `tally` or `load_scores`; a DataFrame from `to_pandas`; your
            own list of pairs of scores, in which the higher score won; or a dict of up to 8 such
            sets, by name. A pair of None or NaN stands for a game that didn't finish.
        exact: Also mark the exact probabilities. They are known for points rules, and for
            take-all War on a tiny deck.
        names: The two players' names.
        ax: The matplotlib axes to draw on. By default, a new figure is made.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
        >>> ax = wl.plot_wins(wl.simulate(games=1000, seed=1), exact=True)
        >>> ax = wl.plot_wins([(14, 10), (12, 12), (9, 15)])
    """
    if names is NAMES:
        names = [heading[:MAX_NAME] for heading in own_headings(results)] or NAMES
    names, wanted = checked_names(names), "both players' scores, like [(14, 10), (12, 12)]"
    samples = read_samples(results, (2,), wanted, players=names)
    for sample in samples:
        sample.players = " v ".join(names)
        sample.values = sample.recorded_outcomes or _outcomes(sample)
        sample.chances = _exact_outcomes(sample.counts) if true_or_false("exact", exact) else {}
    ax = axes.axes_for(ax, size=(8, 3.4 + 0.6 * len(samples)))
    samples = _add_samples(ax, "wins", samples, None)
    if len({sample.players for sample in samples}) > 1:
        names = NAMES
    rows = {1: f"{names[0]} won", NOBODY: "Draw", 2: f"{names[1]} won"}
    for outcome, heading in UNFINISHED_HEADINGS.items():
        if any(sample.values[outcome] or sample.chances.get(outcome) for sample in samples):
            rows[outcome] = heading
    _draw_outcomes(ax, rows)
    size, width = axes.font_size(ax), axes.available_space(ax)[0]
    headings = [axes.wrapped(heading, width / 3, size - 1) for heading in rows.values()]
    ax.set_yticks(range(len(rows)), headings, parse_math=False)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.margins(x=min(0.8, 7 * size / width))  # leaves space for the percentages after the bars
    ticks = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(0, min(1, ax.get_xlim()[1]))
    ax.set_xticks([tick for tick in ticks if tick <= ax.get_xlim()[1]])
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.label(ax, chart_title("Who won", samples), "Share of games")
    axes.add_legend(ax)
    return ax


def _outcomes(sample: Sample) -> Counter[int]:
    """Return how many of a sample's games had each outcome."""
    counts, stopped = sample.counts, UNFINISHED if sample.is_own_list else CUT_OFF
    finished = {1: counts.wins[0], 2: counts.wins[1], NOBODY: counts.draws}
    return Counter(finished | {ENDLESS: counts.cycles, stopped: counts.cut_offs})


def _best_score(sample: Sample) -> int:
    """Return the highest score that the rules allow, which is where the x axis ends."""
    counts = sample.counts
    if not isinstance(counts.rules, PointsRules):
        return max(map(sum, counts.by_score), default=0)
    rounds = len(counts.rules.deck) // 2 if sample.is_own_list else max(counts.by_rounds)
    return 2 * rounds if counts.rules.scoring == "cards" else rounds


def _exact_outcomes(counts: Counts) -> dict[int, float]:
    if not isinstance(counts.rules, PointsRules):
        answer = exact_answers.war(counts.rules, deck=shuffled_deck(counts), shuffle=True)
        exact = {1: answer.wins[0], 2: answer.wins[1], NOBODY: answer.draw, ENDLESS: answer.endless}
        return {outcome: float(chance) for outcome, chance in exact.items()}
    # Start from zeros, so that an impossible outcome gets a mark too.
    return {1: 0.0, 2: 0.0, NOBODY: 0.0} | _exact_chances(counts, lambda score: higher(*score))


def _exact_chances(counts: Counts, value_of: Callable[[tuple[int, int]], int]) -> dict[int, float]:
    """Return the exact probability of each `value_of(final score)` in a points game."""
    chances: dict[int, float] = defaultdict(float)
    for score, chance in exact_answers.points(counts.rules, deck=shuffled_deck(counts)).items():
        chances[value_of(score)] += chance
    return chances


def _checked_bins(bins: Any) -> Bins:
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


def _bin_edges(ax: Axes, low: int, high: int, most_bars: int) -> NDArray[Any]:
    """Return the bin edges that all samples share. By default they lie between whole numbers."""
    state = axes.state_of(ax)
    values = [value for sample in state.shown for value in sample.values]
    if state.bins is not None:
        return np.histogram_bin_edges(values, state.bins)
    low, high = min([low, *values]), max([high, *values])
    width = 1 if high - low < most_bars else _bar_width(high - low + 1)
    # Bars cover 1-10, 11-20 and so on, for a width of 10. Find the start of the bar for `low`.
    first = (low - 1) // width * width + 1
    return np.arange(first - 0.5, high + width, width)


def _bar_width(span: int) -> int:
    """Choose a round, even width for the bars.

    Many rules give only even lengths. With an odd width, every other bar would then cover more
    possible lengths than its neighbours, and the histogram would look jagged.
    """
    power: int = 10 ** math.floor(math.log10(span / LENGTH_BARS))
    steps = (2, 4, 10) if power == 1 else (1, 2, 5, 10)
    return next(power * step for step in steps if power * step * LENGTH_BARS >= span)


def _binned(values: dict[int, Any], edges: NDArray[Any]) -> NDArray[Any]:
    """Add up {value: count or probability} within each bin."""
    return np.histogram(list(values), edges, weights=list(values.values()))[0]


def _add_samples(ax: Axes, kind: str, samples: list[Sample], bins: Bins) -> list[Sample]:
    """Record the samples in the axes' ChartState, and return all that are to be drawn.

    If the axes already show this kind of chart, it is erased, and its samples are drawn again
    together with the new ones.
    """
    state = axes.state_of(ax)
    if state.kind == kind:
        for artist in state.artists:
            artist.remove()
        ax.relim()
        samples = state.shown + samples
        bins = state.bins if bins is None else bins
    state.kind, state.shown, state.artists, state.bins = kind, samples, [], bins
    return samples


def _draw_histograms(
    ax: Axes, edges: NDArray[Any], details: list[list[str]], colour_if_alone: str
) -> None:
    """Draw solid bars for one sample. Several samples are translucent, so that none is hidden.

    `details` holds what the legend says about each sample when there are several.
    """
    state = axes.state_of(ax)
    middles = (edges[:-1] + edges[1:]) / 2
    shares = sizes_differ(state.shown)  # samples of different sizes are compared as percentages
    names = [state.shown[0].name or ("Played" if state.kind == "scores" else "")]
    if len(state.shown) > 1:
        left_out = [_not_shown(sample, edges) for sample in state.shown]
        names = legend_labels(state.shown, [a + b for a, b in zip(details, left_out, strict=True)])
    for sample, name, colour, dashes in zip(state.shown, names, cycle(axes.COLOURS), cycle(DASHES)):
        one_game = 1 / sample.counts.games if shares else 1  # the height of a single game
        heights, name = _binned(sample.values, edges) * one_game, axes.escape_label(name)
        if len(names) == 1:
            widths = 0.87 * np.diff(edges)
            state.artists.append(
                ax.bar(middles, heights, widths, color=colour_if_alone, label=name)
            )
        else:
            steps = ax.stairs(heights, edges, fill=True, label=name, linestyle=dashes)
            steps.set(facecolor=(colour, 0.6 / len(names)), edgecolor=colour, linewidth=2)
            state.artists.append(steps)
        if sample.chances:
            expected = _binned(sample.chances, edges) * sample.counts.games * one_game
            _draw_exact(ax, middles, expected, sample, colour)
        # On a log scale, leave space to show a bar of one game, and at least two tick labels.
        tallest = 10 * one_game if ax.get_yscale() == "log" else one_game
        ax.update_datalim([(middles[0], 0.7 * one_game), (middles[0], tallest)])
    ax.margins(x=0.015, y=0.07)
    if state.bins is not None:
        ax.set_xlim(edges[0], edges[-1])
    axes.number_ticks(ax, shares=shares)
    ax.set_ylabel("Share of games" if shares else "Games")


def _label_histograms(ax: Axes, edges: NDArray[Any], opening: str, xlabel: str) -> None:
    state = axes.state_of(ax)
    state.alt_text = f'A histogram of "{xlabel}".'
    for sample, name in zip(state.shown, sample_names(state.shown), strict=True):
        if values := sample.values:
            average = mean(values).value
            state.alt_text += (
                f" {name}: from {min(values):,} to {max(values):,}, mean {average:,.1f}."
            )
    width = edges[1] - edges[0]
    if width > 1 and width.is_integer() and all(np.diff(edges) == width):
        xlabel += f", {width:,.0f} to a bar"
    title = chart_title(opening, state.shown)
    for sample, name in zip(state.shown, sample_names(state.shown), strict=True):
        for left_out in _not_shown(sample, edges):
            if len(state.shown) == 1:
                title += f" ({left_out})"
            else:  # the legend says it
                state.alt_text += f" {name}: {left_out}."
    axes.label(ax, title, xlabel, ax.get_ylabel())


def _not_shown(sample: Sample, edges: NDArray[Any]) -> list[str]:
    """Say which games a histogram leaves out, as ["3 endless not shown"], or return []."""
    outcomes = _outcomes(sample)
    left_out = {
        heading.lower(): outcomes[outcome] for outcome, heading in UNFINISHED_HEADINGS.items()
    }
    left_out["outlying"] = sample.values.total() - int(sum(_binned(sample.values, edges)))
    kinds = " and ".join(f"{games:,} {kind}" for kind, games in left_out.items() if games)
    return [f"{kinds} not shown"] if kinds else []


def _draw_outcomes(ax: Axes, rows: dict[int, str]) -> None:
    """Draw a row for each outcome, with a bar, an interval and a percentage for each sample."""
    state = axes.state_of(ax)
    state.alt_text = "Bars of the share of games."
    names = legend_labels(state.shown, [[] for _ in state.shown])
    thickness = 0.8 / len(names)
    size = min(axes.font_size(ax), 0.5 * axes.available_space(ax)[1] * thickness / len(rows))
    for i, (sample, name, colour) in enumerate(zip(state.shown, names, cycle(axes.COLOURS))):
        places = np.arange(len(rows)) - 0.4 + (i + 0.5) * thickness
        shares = [share(sample.values[outcome], sample.counts.games) for outcome in rows]
        colours = [OUTCOME_COLOURS[outcome] for outcome in rows] if len(names) == 1 else colour
        bars = ax.barh(places, [one.value for one in shares], 0.9 * thickness, color=colours)
        bars.set_label(axes.escape_label(name if len(names) > 1 else sample.name))
        state.artists.append(bars)
        for place, outcome, (value, low, high) in zip(places, rows, shares, strict=True):
            (interval,) = ax.plot([low, high], [place, place], "|-k", ms=0.8 * size, mew=1.5)
            interval.set_path_effects([withStroke(linewidth=3, foreground="white")])
            end, words = max(high, sample.chances.get(outcome, 0)), f"  {percent(value)}"
            text = ax.text(
                end, place, words, va="center_baseline", size=size, color=axes.text_colour(ax)
            )
            state.artists += [interval, text]
        said = [f"{rows[o]} {percent(one.value)}" for o, one in zip(rows, shares, strict=True)]
        state.alt_text += f" {name}: {', '.join(said)}."
        if sample.chances:
            chances = [sample.chances.get(outcome, math.nan) for outcome in rows]
            _draw_exact(ax, chances, places, sample, colour)
    interval.set_label("95% interval")


def _draw_exact(ax: Axes, x: Any, y: Any, sample: Sample, colour: str) -> None:
    """Mark exact values with diamonds: black for a single sample, or else in its colour."""
    state = axes.state_of(ax)
    face, edge = ("black", "white") if len(state.shown) == 1 else (colour, "black")
    (marks,) = ax.plot(x, y, "D", color=face, mec=edge, ms=axes.font_size(ax) / 2, zorder=3)
    name = "Exact, for the classroom game" if sample.is_own_list else "Exact"
    if name not in ax.get_legend_handles_labels()[1]:
        marks.set_label(name)
    state.artists.append(marks)
