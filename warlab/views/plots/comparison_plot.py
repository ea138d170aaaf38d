"""The chart of `compare`: a dot and an interval for each set of games."""

import math
from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from warlab.errors import WarlabError
from warlab.simulation.compare import TOO_FEW, VERDICTS, ComparedSet
from warlab.views.plots import axes
from warlab.views.style import BLUE, GREY, ORANGE
from warlab.views.text.intervals import estimate_cells
from warlab.views.text.sentences import count, percent

LABELS = {  # the title and the x axis's label, for each measure
    "rounds": ("How long is a game?", "Mean rounds"),
    "flips": ("How many flips does a game take?", "Mean flips"),
    "wins": ("How often does player 1 win?", "Share of games"),
    "unfinished": ("How many games don't finish?", "Share of games"),
}


def plot_comparison(sets: Mapping[str, ComparedSet], of: str, ax: Axes | None) -> Axes:
    """Draw a row for each set: its name, its dot and interval, and its value and verdict."""
    if not any(of in one.estimates for one in sets.values()):
        raise WarlabError(f"There is nothing to draw: the {of} of these sets aren't known.")
    is_share = of in ("wins", "unfinished")
    ax = axes.axes_for(ax, size=(9, 1.9 + 0.62 * len(sets)))
    size, width = axes.font_size(ax) - 1, axes.available_space(ax)[0]
    colours = dict(zip(VERDICTS.get(of, ()), (BLUE, ORANGE), strict=False))
    state = axes.state_of(ax)
    state.alt_text = "A dot and a 95% interval for each set."
    for row, (name, one) in enumerate(sets.items()):
        caption = "not known"
        if of in one.estimates:
            value, low, high = estimate = one.estimates[of]
            verdict = one.verdicts.get(of, "")
            colour = colours.get(verdict, GREY)
            ax.plot(value, row, "o", color=colour, markersize=0.65 * size)
            if math.isinf(high):
                verdict = TOO_FEW
            else:
                ax.plot([low, high], [row, row], "|-", color=colour, lw=2.5, ms=size, mew=2)
            if row == 0:
                ax.axvline(value, color=GREY, linestyle="--", linewidth=1.2, zorder=1)
            caption = f"{estimate_cells(estimate, percent=is_share)[0]}  {verdict}".strip()
        if not is_share and (unfinished := one.estimates["unfinished"].value):
            caption += f"\n({percent(unfinished)} unfinished)"
        ax.text(
            1.02,  # just to the right of the axes
            row,
            caption,
            transform=ax.get_yaxis_transform(),
            va="center",
            size=size - 1,
            color=axes.text_colour(ax),
        )
        state.alt_text += f" {name}: {caption}."
    names = [axes.wrapped(name, width / 3, size) for name in sets]
    games = [count(one.counts.games, "game") for one in sets.values()]
    subtitle = f"{games[0]} each, compared"
    if len(set(games)) > 1:
        subtitle = "Compared"
        names = [f"{name}\n({number})" for name, number in zip(names, games, strict=True)]
    ax.set_yticks(range(len(sets)), names, parse_math=False)
    ax.set_ylim(len(sets) - 0.5, -0.5)
    ax.grid(axis="y", color=GREY, alpha=0.25)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(PercentFormatter(1) if is_share else axes.plain_number)
    title, xlabel = LABELS[of]
    title += f'\n{subtitle} with "{next(iter(sets))}"'
    return axes.label(ax, title, f"{xlabel}, with 95% intervals")
