"""Drawing cards with matplotlib: `plot_hand`, and the parts that `plot_round` also uses."""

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
from warlab.files.mat_files import load_pictures
from warlab.views.card_art import HEIGHT, WIDTH, Mark, marks
from warlab.views.plots.axes import axes_for, label, state_of, text_colour
from warlab.views.text.sentences import count

MAX_DRAWN_CARDS = 208  # four decks
# Sizes are in units where a card is 100 wide. FANNED_WIDTH is how much of a card shows when the
# next one overlaps it, and NUMBER_HEIGHT is the space below a card for its number.
GAP, FANNED_WIDTH, NUMBER_HEIGHT = 8, 24.5, 26
PATH_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}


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
    """Draw a hand in rows of 13 cards, starting with the top card.

    Args:
        hand: The cards to draw, up to 208 of them.
        title: The title. By default, it is the number of cards.
        numbered: Fan the cards out, 26 to a row, and number them from 0, as `hand[i]` does. If you
            draw two hands this way, `hand1[i]` lines up with `hand2[i]`.
        pictures: A MATLAB file such as CardDeck.mat, whose card pictures replace warlab's.
        variable: Which variable of that file to use, such as "RedDeck" or "BlueDeck".
        ax: The matplotlib axes to draw on. By default, a new figure is made.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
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
        columns = 27 if len(cards) in (27, 54) else 26  # so that jokers don't start a new row
        x_step, y_step, inches_per_unit = FANNED_WIDTH, HEIGHT + NUMBER_HEIGHT, 0.012
    else:
        columns = max(1, min(len(cards), 13))
        x_step, y_step, inches_per_unit = WIDTH + GAP, HEIGHT + GAP, 0.0074
    rows = max(1, math.ceil(len(cards) / columns))
    width, height = (columns - 1) * x_step + WIDTH, rows * y_step
    ax = card_axes(
        ax, width, height, size=(max(3, inches_per_unit * width), inches_per_unit * height + 0.45)
    )
    for i, card in enumerate(cards):
        row, column = divmod(i, columns)
        x, y = column * x_step, row * y_step
        if card in images:
            ax.imshow(images[card], extent=(x, x + WIDTH, y + HEIGHT, y), zorder=1)
        else:
            draw_card(ax, card, x, y)
        if numbered:
            size = 14 if i < 100 else 11
            draw_text(
                ax,
                x + FANNED_WIDTH / 2,
                y + HEIGHT + 12,
                str(i),
                size,
                color=text_colour(ax),
                ha="center",
            )
    ax.set(xlim=(0, width), ylim=(height, 0))  # imshow changes the limits
    listed = ", ".join(card.name for card in cards) or "none"
    state_of(ax).alt_text = f"Cards{', numbered from 0' if numbered else ''}: {listed}."
    label(ax, count(len(cards), "card") if title is None else title)
    ax.title.set(x=0 if numbered else 0.5, ha="left" if numbered else "center")
    return ax


def card_axes(ax: Axes | None, width: float, height: float, size: tuple[float, float]) -> Axes:
    """Return axes to draw cards on, with y running downwards. Earlier cards are cleared."""
    ax = axes_for(ax, size)
    if state_of(ax).kind == "cards":
        ax.clear()
    state_of(ax).kind = "cards"
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    return ax


def draw_card(ax: Axes, card: Card | None, x: float, y: float, scale: float = 1) -> None:
    """Draw a card, or the back of one for None, with its top left corner at x, y."""
    for mark in marks(card):
        placed = mark._replace(x=x + scale * mark.x, y=y + scale * mark.y, scale=scale * mark.scale)
        ax.add_artist(MarkPatch(placed, ax))


def draw_text(ax: Axes, x: float, y: float, words: str, size: float, **style: Any) -> None:
    """Draw text whose `size` is in the cards' units, so that it shrinks when the cards do."""
    text = ScaledText(x, y, words, va="center", parse_math=False, in_layout=False, **style)
    text.size = size
    ax.add_artist(text)


class ScaledText(Text):
    """Text that grows and shrinks with the cards."""

    size: float

    def draw(self, renderer: RendererBase) -> None:
        """Set the font size from the current scale of the axes, and draw the text."""
        pixels = abs(self.get_transform().get_affine().get_matrix()[0, 0]) * self.size
        self.set_fontsize(float(pixels / renderer.points_to_pixels(1)))
        super().draw(renderer)


class MarkPatch(PathPatch):
    """One shape on a card. Its line width scales with the card, as it does in SVG."""

    def __init__(self, mark: Mark, ax: Axes) -> None:
        paint: dict[str, Any] = {"facecolor": mark.colour, "edgecolor": "none"}
        if mark.pen:
            paint = {"facecolor": "none", "edgecolor": mark.colour}
        place = Affine2D().scale(mark.scale).translate(mark.x, mark.y) + ax.transData
        super().__init__(_path(mark.outline), transform=place, snap=False, **paint)
        self.set(capstyle="round", joinstyle="round", in_layout=False)
        self.pen = mark.pen

    def draw(self, renderer: RendererBase) -> None:
        """Set the line width from the current scale of the axes, and draw the shape."""
        pixels = abs(self.get_transform().get_matrix()[0, 0]) * self.pen
        self.set_linewidth(float(pixels / renderer.points_to_pixels(1)))
        super().draw(renderer)


@cache
def _path(outline: str) -> Path:
    """Convert SVG path data, such as "M0 0L5 5Z", to a matplotlib path."""
    points, codes = [], []
    for letter, numbers in re.findall(r"([A-Z])([^A-Z]*)", outline):
        values = [float(number) for number in numbers.split()] or [0.0, 0.0]
        points += list(zip(values[0::2], values[1::2], strict=True))
        codes += [PATH_CODES.get(letter, Path.CLOSEPOLY)] * (len(values) // 2)
    return Path(points, codes)
