"""The style that all charts share: large text that fits, in colours for light and dark pages."""

import base64
import io
import textwrap
from functools import partial
from html import escape
from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec, SubplotParams
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.ticker import MaxNLocator, NullFormatter
from matplotlib.transforms import offset_copy

from warlab.errors import WarlabError, friendly_call_errors, quote
from warlab.views.plots.fonts import add_fallback_fonts
from warlab.views.style import BLUE, GREEN, GREY, ORANGE, PINK

# Jupyter puts a solid background behind a transparent figure if its tick labels are all dark or all
# light. To prevent that, the y axis uses a grey that counts as dark, and the x axis one that counts
# as light. Both can be read in either theme.
TEXT_GREY, LIGHTER_GREY = "#767676", "#808080"
COLOURS = (BLUE, ORANGE, GREEN, PINK, GREY, "#8e6fd8", "#d55e00", "#a89f00")
FIGURE_SIZE = (8.0, 4.4)  # inches
FONT_SIZE = 15  # points; `font_size` makes it smaller on small axes
LETTER_WIDTH = 0.64  # the width of a typical letter, as a fraction of the font size


class ChartState(Artist):
    """What warlab has drawn on some axes. It is an invisible artist, so `ax.clear()` resets it.

    Attributes:
        alt_text: A description of the chart, for screen readers and for the figure's repr.
        kind: Which of warlab's charts is on the axes, such as "scores".
        shown: The games that are plotted, so that a second call can add to them.
        artists: The bars and lines that were drawn, so that a second call can replace them.
        bins: The `bins` option that was last given.
    """

    def __init__(self) -> None:
        super().__init__()
        self.set_visible(False)
        self.alt_text = ""
        self.kind = ""
        self.shown: list[Any] = []
        self.artists: list[Any] = []
        self.bins: Any = None


class TransparentFigure(Figure):
    """A figure with a transparent background, whose repr describes its charts in words."""

    def __repr__(self) -> str:
        return f"<Figure: {' '.join(_describe(ax) for ax in self.axes if ax.get_title())}>"

    __str__ = __repr__


class AutomaticLayout(TightLayoutEngine):
    """A tight layout that stops once the user positions the axes, as with `subplots_adjust`."""

    def __init__(self) -> None:
        super().__init__()
        self.gaps = vars(SubplotParams())  # the spacing that this layout last set

    def execute(self, fig: Figure) -> None:
        """Lay the figure out. matplotlib calls this before each drawing."""
        grids = [ax.get_gridspec() for ax in fig.axes]
        placed_by_user = any(grid is None or _has_own_gaps(grid) for grid in grids)
        # If the spacing isn't what this layout last set, then the user has changed it.
        if vars(fig.subplotpars) == self.gaps and not placed_by_user:
            super().execute(fig)
            self.gaps = dict(vars(fig.subplotpars))


@friendly_call_errors
def new_axes(title: str = "", xlabel: str = "", ylabel: str = "") -> Axes:
    """Make empty matplotlib axes in warlab's style, for a chart of your own.

    Args:
        title: The chart's title.
        xlabel: The label of the x axis.
        ylabel: The label of the y axis.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
        >>> ax = wl.new_axes("Aces in a hand", "Aces", "Hands")
        >>> bars = ax.bar([0, 1, 2, 3, 4], [5, 25, 39, 25, 6])
    """
    return label(axes_for(None), title, xlabel, ylabel)


def axes_for(ax: Axes | None, size: tuple[float, float] = FIGURE_SIZE) -> Axes:
    """Return the axes to draw on. They get their figure's `savefig`, which beginners look for."""
    if ax is None:
        ax = _next_axes(size)
    elif not isinstance(ax, Axes):
        raise WarlabError(
            f"ax must be one set of matplotlib axes, not {quote(ax)}."
            " From fig, axes = plt.subplots(2, 2), give one such as ax=axes[0, 1]."
        )
    figure = _figure_of(ax)
    if figure.get_layout_engine() is None:
        figure.set_layout_engine(AutomaticLayout())
    vars(ax)["savefig"] = figure.savefig
    state_of(ax)  # adds a ChartState, which marks the axes as in use
    return ax


def detached_axes(size: tuple[float, float]) -> Axes:
    """Make axes that pyplot doesn't track, so that Jupyter neither shows nor keeps their figure."""
    return _styled(
        TransparentFigure(figsize=size, facecolor="none", layout="constrained").add_subplot()
    )


def state_of(ax: Axes) -> ChartState:
    """Return the ChartState of these axes, after adding one if they have none."""
    for artist in ax.artists:
        if isinstance(artist, ChartState):
            return artist
    ax.add_artist(state := ChartState())
    return state


def image_html(ax: Axes) -> str:
    """Return the figure that holds these axes as an HTML <img>, and clear the figure."""
    figure, png = _figure_of(ax), io.BytesIO()
    figure.savefig(png, format="png", dpi=120)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    words = escape(str(figure).removeprefix("<Figure: ").removesuffix(">"))
    figure.clear()  # or it would hold its memory until Python next collects garbage
    return f'<img src="{source}" alt="{words}" width="920" style="max-width:100%">'


def label(ax: Axes, title: str, xlabel: str = "", ylabel: str = "") -> Axes:
    """Set the title and the axis labels, wrapped to fit. A "$" in them is not read as TeX."""
    size, width = font_size(ax), _inner_width(ax)
    plain: dict[str, Any] = {"color": text_colour(ax), "parse_math": False}
    ax.set_title(wrapped(title, width, size), size=size + 1, weight="bold", **plain)
    vars(ax)["set_title"] = partial(_set_title, ax)
    ax.set_xlabel(wrapped(xlabel, width, size - 2), size=size, **plain)
    ax.set_ylabel(ylabel, size=size, **plain)
    ax.tick_params(labelsize=size - 1)
    add_fallback_fonts(ax)
    return ax


def number_ticks(ax: Axes, *, shares: bool = False) -> None:
    """Put ticks at round numbers, without powers of ten. `shares` labels y in percent."""
    # Allow as many gaps between ticks as the widest label, with a space on each side, fits across.
    letters = max(len(f"{end:,.0f}") for end in ax.get_xlim()) + 2
    gaps = min(10, int(_inner_width(ax) / (letters * LETTER_WIDTH * font_size(ax))))
    steps = [1, 2, 5, 10]
    ax.xaxis.set_major_locator(MaxNLocator(max(2, gaps), steps=steps, integer=True))
    ax.xaxis.set_major_formatter(plain_number)
    if ax.get_yscale() == "linear":
        ax.yaxis.set_major_locator(MaxNLocator("auto", steps=steps, integer=not shares))
    ax.yaxis.set_major_formatter(_as_percent if shares else plain_number)
    ax.yaxis.set_minor_formatter(NullFormatter())


def add_legend(ax: Axes) -> None:
    """Add a legend below the chart, where it can't cover any data."""
    drawn, names = ax.get_legend_handles_labels()
    if not names:
        return
    size, width = font_size(ax) - 1, _inner_width(ax)
    # The 3 leaves space for the sample of a bar or a line that comes before each name.
    widths = [(0.9 * LETTER_WIDTH * len(name) + 3) * size for name in names]
    lines = 1 + len(ax.get_xlabel().splitlines())  # the tick labels, and the axis label
    below = offset_copy(ax.transAxes, _figure_of(ax), y=-9 - 1.25 * size * lines, units="points")
    legend = ax.legend(
        drawn,
        [wrapped(name, width, size) for name in names],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=len(names) if sum(widths) <= width else max(1, int(width / max(widths))),
        fontsize=size,
        labelcolor=text_colour(ax),
        frameon=False,
        borderaxespad=0,
        handlelength=1.4,
        handletextpad=0.5,
        columnspacing=1.1,
    )
    add_fallback_fonts(legend)


def escape_label(name: str) -> str:
    """Escape a name for a legend, where "$" would start TeX and a leading "_" would hide it."""
    invisible_prefix = "\N{ZERO WIDTH SPACE}" if name.startswith("_") else ""
    return invisible_prefix + name.replace("$", r"\$")


def text_colour(ax: Axes) -> Any:
    """Return grey for warlab's transparent figures, and matplotlib's setting for any others."""
    return TEXT_GREY if isinstance(ax.figure, TransparentFigure) else rcParams["text.color"]


def available_space(ax: Axes) -> tuple[float, float]:
    """Estimate the width and the height, in points, of these axes together with their labels."""
    place, whole = ax.get_position(original=True), ax.figure.bbox
    points = 72 / ax.figure.dpi  # points in one pixel
    # With matplotlib's default margins, axes with their labels are 1.29 times as big as without.
    across, down = min(1, 1.29 * place.width), min(1, 1.29 * place.height)
    return points * whole.width * across, points * whole.height * down


def font_size(ax: Axes) -> float:
    """Return the font size that suits these axes, in points. It is smaller in a grid."""
    width, height = available_space(ax)
    smallest = 13 if isinstance(ax.figure, TransparentFigure) else 8
    return max(smallest, min(FONT_SIZE, width // 27, height // 16))


def wrapped(text: str, width: float, size: float) -> str:
    """Break text at spaces into lines about `width` points wide, in a font of this size."""
    letters = max(1, int(width / (LETTER_WIDTH * size)))
    lines = str(text).splitlines()
    return "\n".join(textwrap.fill(line, letters, break_long_words=False) for line in lines)


def _set_title(ax: Axes, label: str, fontdict: Any = None, *others: Any, **options: Any) -> Any:
    """Do `ax.set_title`, but keep the title's size and weight, which matplotlib would reset."""
    font = {"fontsize": ax.title.get_fontsize(), "fontweight": ax.title.get_fontweight()}
    return Axes.set_title(ax, label, fontdict or font, *others, **options)


def _next_axes(size: tuple[float, float]) -> Axes:
    """Return pyplot's current axes if they are empty, as after `plt.subplot`, or else new ones."""
    from matplotlib import pyplot

    if pyplot.get_fignums():
        ax = pyplot.gca()
        if not (ax.has_data() or ax.artists or ax.texts):
            return ax
    figure = pyplot.figure(
        FigureClass=TransparentFigure, figsize=size, facecolor="none", layout="constrained"
    )
    return _styled(figure.add_subplot())


def _figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def _has_own_gaps(grid: object) -> bool:
    return isinstance(grid, GridSpec) and bool(grid.locally_modified_subplot_params())


def _inner_width(ax: Axes) -> float:
    """Estimate the width of the axes in points, without their labels."""
    return available_space(ax)[0] - (4 * font_size(ax) if ax.spines["left"].get_visible() else 0)


def plain_number(number: float, _place: object) -> str:
    """Write a tick label as 1,000,000 or 0.001, where matplotlib would use a power of ten."""
    return f"{number:,.10f}".rstrip("0").rstrip(".")


def _as_percent(share: float, place: object) -> str:
    return plain_number(100 * share, place) + "%"


def _describe(ax: Axes) -> str:
    """Describe a chart in words. For a user's own chart, only its labels and kind are known."""
    words = state_of(ax).alt_text
    if not words and ax.has_data() and ax.get_xlabel() and ax.get_ylabel():
        kind = "Bars" if ax.containers else "A line" if ax.lines else "A picture"
        words = f'{kind} of "{ax.get_ylabel()}" against "{ax.get_xlabel()}".'
    return " ".join(f"{ax.get_title()}. {words}".split())


def _styled(ax: Axes) -> Axes:
    ax.set_facecolor("none")
    ax.set_prop_cycle(color=COLOURS)
    ax.tick_params(colors=TEXT_GREY)
    ax.tick_params(axis="x", labelcolor=LIGHTER_GREY)
    for side, spine in ax.spines.items():
        spine.set(color=TEXT_GREY, visible=side in ("left", "bottom"))
    return ax
