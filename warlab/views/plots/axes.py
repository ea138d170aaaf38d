"""The look that all plots share: big type that fits its place, and good on light and dark."""

import base64
import io
import textwrap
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
from warlab.views.web.card_html import BLUE, GREEN, GREY, ORANGE, PINK

# Jupyter puts a white or black slab behind a clear figure if all its tick labels are dark, or all
# light. These two greys are one of each, and both can be read on white and on black.
INK, LIGHTER_INK = "#767676", "#808080"
COLOURS = (BLUE, ORANGE, GREEN, PINK, GREY, "#8e6fd8", "#d55e00", "#a89f00")
SIZE = (8.0, 4.4)  # inches
TYPE = 15  # points, where there is room
LETTER = 0.64  # about how wide a letter is, for its size


class Note(Artist):
    """What warlab has drawn on some axes. It is invisible, and `ax.clear()` removes it."""

    def __init__(self) -> None:
        super().__init__()
        self.set_visible(False)
        self.words = ""  # what the picture shows, for those who can't see it
        self.plot = ""  # which of our plots it is
        self.shown: list[Any] = []  # the games, so that a second call can add to them
        self.drawn: list[Any] = []  # the artists, so that a second call can replace them
        self.bins: Any = None


class Sheet(Figure):
    """A figure with a clear background, whose text form says what it shows."""

    def __repr__(self) -> str:
        return f"<Figure: {' '.join(_in_words(ax) for ax in self.axes if ax.get_title())}>"

    __str__ = __repr__


class Spacing(TightLayoutEngine):
    """Keeps a grid's labels apart, unless the user places axes, as with `subplots_adjust`."""

    def __init__(self) -> None:
        super().__init__()
        self.gaps = vars(SubplotParams())  # as this last left them

    def execute(self, fig: Figure) -> None:
        grids = [ax.get_gridspec() for ax in fig.axes]
        by_hand = any(grid is None or _has_own_gaps(grid) for grid in grids)
        if vars(fig.subplotpars) == self.gaps and not by_hand:
            super().execute(fig)
            self.gaps = dict(vars(fig.subplotpars))


@friendly_call_errors
def new_axes(title: str = "", xlabel: str = "", ylabel: str = "") -> Axes:
    """Empty matplotlib axes in warlab's style, for a plot of your own.

    >>> ax = wl.new_axes("Aces in a hand", "Aces", "Hands")
    >>> bars = ax.bar([0, 1, 2, 3, 4], [5, 25, 39, 25, 6])
    """
    return label(axes_for(None), title, xlabel, ylabel)


def axes_for(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The axes to draw on, given a `savefig` of their own, which is what people try first."""
    if ax is None:
        ax = _next_axes(size)
    elif not isinstance(ax, Axes):
        raise WarlabError(
            f"ax must be one set of matplotlib axes, not {quote(ax)}."
            " From fig, axes = plt.subplots(2, 2), give one such as ax=axes[0, 1]."
        )
    figure = _figure_of(ax)
    if figure.get_layout_engine() is None:
        figure.set_layout_engine(Spacing())
    vars(ax)["savefig"] = figure.savefig
    note_on(ax)
    return ax


def loose_axes(size: tuple[float, float]) -> Axes:
    """Axes that pyplot doesn't know of, so that Jupyter neither shows nor keeps them."""
    return _styled(Sheet(figsize=size, facecolor="none", layout="constrained").add_subplot())


def note_on(ax: Axes) -> Note:
    """These axes' note, which is a new one if they have none."""
    for artist in ax.artists:
        if isinstance(artist, Note):
            return artist
    ax.add_artist(note := Note())
    return note


def image_html(ax: Axes) -> str:
    """The whole figure that these axes are in, as an <img>. The figure is emptied."""
    figure, png = _figure_of(ax), io.BytesIO()
    figure.savefig(png, format="png", dpi=120)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    words = escape(str(figure).removeprefix("<Figure: ").removesuffix(">"))
    figure.clear()  # or it would hold its memory until Python next collects garbage
    return f'<img src="{source}" alt="{words}" width="920" style="max-width:100%">'


def label(ax: Axes, title: str, xlabel: str = "", ylabel: str = "") -> Axes:
    """Name a plot and its axes, in lines that fit. No dollar sign starts a formula."""
    size, width = type_size(ax), _inner_width(ax)
    plain: dict[str, Any] = {"color": ink(ax), "parse_math": False}
    ax.set_title(wrapped(title, width, size), size=size + 1, weight="bold", **plain)
    ax.set_xlabel(wrapped(xlabel, width, size - 2), size=size, **plain)
    ax.set_ylabel(ylabel, size=size, **plain)
    ax.tick_params(labelsize=size - 1)
    return ax


def number_ticks(ax: Axes, *, shares: bool = False) -> None:
    """Mark both axes with round numbers, written out in full. `shares` makes y a percentage."""
    letters = max(len(f"{end:,.0f}") for end in ax.get_xlim()) + 2
    gaps = min(10, int(_inner_width(ax) / (letters * LETTER * type_size(ax))))
    steps = [1, 2, 5, 10]
    ax.xaxis.set_major_locator(MaxNLocator(max(2, gaps), steps=steps, integer=True))
    ax.xaxis.set_major_formatter(_in_full)
    if ax.get_yscale() == "linear":
        ax.yaxis.set_major_locator(MaxNLocator("auto", steps=steps, integer=not shares))
    ax.yaxis.set_major_formatter(_as_percent if shares else _in_full)
    ax.yaxis.set_minor_formatter(NullFormatter())


def add_key(ax: Axes) -> None:
    """Say what each labelled thing stands for, under the plot, where it can cover nothing."""
    drawn, names = ax.get_legend_handles_labels()
    if not names:
        return
    size, width = type_size(ax) - 1, _inner_width(ax)
    widths = [(0.9 * LETTER * len(name) + 3) * size for name in names]  # with a bit of bar or line
    lines = 1 + len(ax.get_xlabel().splitlines())  # the ticks' numbers, and the axis's name
    below = offset_copy(ax.transAxes, _figure_of(ax), y=-9 - 1.25 * size * lines, units="points")
    ax.legend(
        drawn,
        [wrapped(name, width, size) for name in names],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=len(names) if sum(widths) <= width else max(1, int(width / max(widths))),
        fontsize=size,
        labelcolor=ink(ax),
        frameon=False,
        borderaxespad=0,
        handlelength=1.4,
        handletextpad=0.5,
        columnspacing=1.1,
    )


def as_label(name: str) -> str:
    """A name as a legend needs it: "$" would start a formula, and a first "_" would hide it."""
    unseen = "\N{ZERO WIDTH SPACE}" if name.startswith("_") else ""
    return unseen + name.replace("$", r"\$")


def ink(ax: Axes) -> Any:
    """The colour of text: our grey on our clear figures, and the user's own choice on theirs."""
    return INK if isinstance(ax.figure, Sheet) else rcParams["text.color"]


def room(ax: Axes) -> tuple[float, float]:
    """About how wide and high a place these axes have, with their labels, in points."""
    place, whole = ax.get_position(original=True), ax.figure.bbox
    points = 72 / ax.figure.dpi  # in a pixel
    across, down = min(1, 1.29 * place.width), min(1, 1.29 * place.height)
    return points * whole.width * across, points * whole.height * down


def type_size(ax: Axes) -> float:
    """The size of type that suits these axes, in points: smaller in a grid."""
    width, height = room(ax)
    smallest = 13 if isinstance(ax.figure, Sheet) else 8
    return max(smallest, min(TYPE, width // 27, height // 16))


def wrapped(text: str, width: float, size: float) -> str:
    """The text, broken at spaces into lines about as wide as `width`."""
    letters = max(1, int(width / (LETTER * size)))
    lines = str(text).splitlines()
    return "\n".join(textwrap.fill(line, letters, break_long_words=False) for line in lines)


def _next_axes(size: tuple[float, float]) -> Axes:
    """The empty place that `plt.subplot` or `plt.figure` has just made, or else a new figure."""
    from matplotlib import pyplot

    if pyplot.get_fignums():
        ax = pyplot.gca()
        if not (ax.has_data() or ax.artists or ax.texts):
            return ax
    figure = pyplot.figure(FigureClass=Sheet, figsize=size, facecolor="none", layout="constrained")
    return _styled(figure.add_subplot())


def _figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def _has_own_gaps(grid: object) -> bool:
    return isinstance(grid, GridSpec) and bool(grid.locally_modified_subplot_params())


def _inner_width(ax: Axes) -> float:
    """About how wide the axes will be, in points, once their labels have taken their share."""
    return room(ax)[0] - (4 * type_size(ax) if ax.spines["left"].get_visible() else 0)


def _in_full(number: float, _place: object) -> str:
    """1,000,000 and 0.001, where matplotlib would write powers of ten."""
    return f"{number:,.10f}".rstrip("0").rstrip(".")


def _as_percent(share: float, place: object) -> str:
    return _in_full(100 * share, place) + "%"


def _in_words(ax: Axes) -> str:
    """A plot's title, and what it shows. Of a user's own plot, only its outline is known."""
    words = note_on(ax).words
    if not words and ax.has_data() and ax.get_xlabel() and ax.get_ylabel():
        kind = "Bars" if ax.containers else "A line" if ax.lines else "A picture"
        words = f'{kind} of "{ax.get_ylabel()}" against "{ax.get_xlabel()}".'
    return " ".join(f"{ax.get_title()}. {words}".split())


def _styled(ax: Axes) -> Axes:
    ax.set_facecolor("none")
    ax.set_prop_cycle(color=COLOURS)
    ax.tick_params(colors=INK)
    ax.tick_params(axis="x", labelcolor=LIGHTER_INK)
    for side, spine in ax.spines.items():
        spine.set(color=INK, visible=side in ("left", "bottom"))
    return ax
