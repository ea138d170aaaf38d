"""A hand as a matplotlib figure, like the two that the MATLAB program opens."""

import math
import re
from functools import cache
from os import PathLike
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from warlab.cards import Card, Hand, HandLike
from warlab.errors import WarlabError, friendly_call_errors, true_or_false
from warlab.files.matlab import load_pictures
from warlab.views.card_art import HEIGHT, WIDTH, Mark, marks
from warlab.views.plots.axes import axes_for, ink, label, note_on
from warlab.views.text.sentences import count

MAX_DRAWN_CARDS = 208  # four decks
GAP, FANNED, NUMBER_ROOM = 8, 24.5, 26  # a card is 100 wide; fanned, just its corner shows
CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}


@friendly_call_errors
def plot_hand(
    hand: HandLike,
    *,
    title: str | None = None,
    numbered: bool = False,
    pictures: str | PathLike[str] | None = None,
    variable: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw up to 208 cards in rows of 13, the top card first.

    `numbered=True` fans them out, 26 to a row, and numbers them from 0, as `hand[i]` does. Of two
    hands drawn so, `hand1[i]` stands above `hand2[i]`.

    `pictures` names a file like CardDeck.mat whose card pictures are to be used, and `variable`
    picks its "RedDeck" or "BlueDeck".

    >>> hand1, hand2 = wl.deal(seed=7)
    >>> x = wl.plot_hand(hand1, title="Your hand", numbered=True)
    >>> x.savefig("hand.png")
    """
    cards, numbered = Hand(hand), true_or_false("numbered", numbered)
    if len(cards) > MAX_DRAWN_CARDS:
        raise WarlabError(
            f"plot_hand draws up to {MAX_DRAWN_CARDS} cards. Give it hand[:{MAX_DRAWN_CARDS}]."
        )
    images = {} if pictures is None else load_pictures(pictures, variable)
    if numbered:  # always as wide as a full row, so that hands of any size line up
        columns = 27 if len(cards) in (27, 54) else 26  # no row for the jokers alone
        across, down, inches = FANNED, HEIGHT + NUMBER_ROOM, 0.012
    else:
        columns = max(1, min(len(cards), 13))
        across, down, inches = WIDTH + GAP, HEIGHT + GAP, 0.0074
    rows = max(1, math.ceil(len(cards) / columns))
    width, height = (columns - 1) * across + WIDTH, rows * down
    ax = blank_axes(ax, width, height, size=(max(3, inches * width), inches * height + 0.45))
    for i, card in enumerate(cards):
        row, column = divmod(i, columns)
        x, y = column * across, row * down
        if card in images:
            ax.imshow(images[card], extent=(x, x + WIDTH, y + HEIGHT, y), zorder=1)
        else:
            draw_card(ax, card, x, y)
        if numbered:
            size = 14 if i < 100 else 11
            write(ax, x + FANNED / 2, y + HEIGHT + 12, str(i), size, color=ink(ax), ha="center")
    ax.set(xlim=(0, width), ylim=(height, 0))  # imshow moves them
    listed = ", ".join(card.name for card in cards) or "none"
    note_on(ax).words = f"Cards{', numbered from 0' if numbered else ''}: {listed}."
    label(ax, count(len(cards), "card") if title is None else title)
    ax.title.set(x=0 if numbered else 0.5, ha="left" if numbered else "center")
    return ax


def blank_axes(ax: Axes | None, width: float, height: float, size: tuple[float, float]) -> Axes:
    """Axes to lay cards on, with y running downwards. Any cards already there are cleared."""
    ax = axes_for(ax, size)
    if note_on(ax).plot == "cards":
        ax.clear()
    note_on(ax).plot = "cards"
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    return ax


def draw_card(ax: Axes, card: Card | None, x: float, y: float, scale: float = 1) -> None:
    """Draw a card, or the back of one for None, with its top left corner at x, y."""
    for mark in marks(card):
        placed = mark._replace(x=x + scale * mark.x, y=y + scale * mark.y, scale=scale * mark.scale)
        ax.add_artist(MarkPatch(placed, ax))


def write(ax: Axes, x: float, y: float, words: str, size: float, **look: Any) -> None:
    """Write among the cards. `size` is in their units, so the words shrink when the cards do."""
    writing = Writing(x, y, words, va="center", parse_math=False, in_layout=False, **look)
    writing.size = size
    ax.add_artist(writing)


class Writing(Text):
    """Text that grows and shrinks with the cards."""

    size: float

    def draw(self, renderer: RendererBase) -> None:
        pixels = abs(self.get_transform().get_affine().get_matrix()[0, 0]) * self.size
        self.set_fontsize(float(pixels / renderer.points_to_pixels(1)))
        super().draw(renderer)


class MarkPatch(PathPatch):
    """A mark whose pen grows and shrinks with the card, as it does in SVG."""

    def __init__(self, mark: Mark, ax: Axes) -> None:
        paint: dict[str, Any] = {"facecolor": mark.colour, "edgecolor": "none"}
        if mark.pen:
            paint = {"facecolor": "none", "edgecolor": mark.colour}
        place = Affine2D().scale(mark.scale).translate(mark.x, mark.y) + ax.transData
        super().__init__(_path(mark.outline), transform=place, snap=False, **paint)
        self.set(capstyle="round", joinstyle="round", in_layout=False)
        self.pen = mark.pen

    def draw(self, renderer: RendererBase) -> None:
        pixels = abs(self.get_transform().get_matrix()[0, 0]) * self.pen
        self.set_linewidth(float(pixels / renderer.points_to_pixels(1)))
        super().draw(renderer)


@cache
def _path(outline: str) -> Path:
    points, codes = [], []
    for letter, numbers in re.findall(r"([A-Z])([^A-Z]*)", outline):
        values = [float(number) for number in numbers.split()] or [0.0, 0.0]
        points += list(zip(values[0::2], values[1::2], strict=True))
        codes += [CODES.get(letter, Path.CLOSEPOLY)] * (len(values) // 2)
    return Path(points, codes)
