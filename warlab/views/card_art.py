"""The drawing of each card, as a list of shapes on a card 100 units wide and 140 high.

Both the SVG pictures and the matplotlib plots are made from these. Outlines are SVG paths that use
only the commands M, L, Q, C and Z, with y running downwards. Letters are paths too, so no card
needs a font.
"""

from typing import NamedTuple

from warlab.cards import ACE, JACK, JOKER, KING, QUEEN, WINDMILL, Card
from warlab.errors import friendly_call_errors, true_or_false

WIDTH, HEIGHT = 100, 140
BLACK, RED, GREEN, BLUE = "#1b1b22", "#c8102e", "#00794d", "#1558c0"
WHITE, EDGE, CREAM, GOLD, SKIN, NAVY = "#fff", "#777", "#fdf4da", "#eab226", "#f8d9b8", "#23407a"
PURPLE, AUBURN, SILVER = "#6b2fa0", "#b5541c", "#9aa0ab"

suit_colours = {"C": BLACK, "S": BLACK, "H": RED, "D": RED}


@friendly_call_errors
def four_colours(on: bool = True) -> None:
    """From now on draw clubs green and diamonds blue, which is easier to read from a distance.

    Args:
        on: True for four colours, or False to go back to red and black.

    >>> wl.four_colours()
    >>> wl.four_colours(False)  # back to red and black
    """
    on = true_or_false("four_colours", on)
    suit_colours.update(C=GREEN if on else BLACK, D=BLUE if on else RED)


class Mark(NamedTuple):
    """One shape on a card: an outline, scaled and then moved to (x, y).

    A negative scale turns it upside down.
    """

    outline: str
    colour: str
    x: float = 0
    y: float = 0
    scale: float = 1
    pen: float = 0  # the width of the line along the outline, or 0 to fill the outline


def circle(x: float, y: float, radius: float) -> str:
    """Return the outline of a circle, made of four Bézier curves."""
    left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
    # A Bézier curve with control handles this long is very close to a quarter circle.
    handle = round(0.55 * radius, 2)
    return (
        f"M{x:g} {top:g}C{x + handle:g} {top:g} {right:g} {y - handle:g} {right:g} {y:g}"
        f"C{right:g} {y + handle:g} {x + handle:g} {bottom:g} {x:g} {bottom:g}"
        f"C{x - handle:g} {bottom:g} {left:g} {y + handle:g} {left:g} {y:g}"
        f"C{left:g} {y - handle:g} {x - handle:g} {top:g} {x:g} {top:g}Z"
    )


def box(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    """Return the outline of a rectangle with rounded corners."""
    x0, x1, y0, y1 = left + radius, right - radius, top + radius, bottom - radius
    return (
        f"M{x0} {top}L{x1} {top}Q{right} {top} {right} {y0}"
        f"L{right} {y1}Q{right} {bottom} {x1} {bottom}L{x0} {bottom}Q{left} {bottom} {left} {y1}"
        f"L{left} {y0}Q{left} {top} {x0} {top}Z"
    )


# Filled shapes. Each is about 20 wide, and centred on (0, 0).
SUITS = {
    "C": circle(0, -5.6, 5)
    + circle(-5.4, 2.4, 5)
    + circle(5.4, 2.4, 5)
    + "M-2 -2L2 -2L1 3Q1.2 9 4 11L-4 11Q-1.2 9 -1 3Z",
    "S": "M0 -11C3 -6 9.5 -2.5 9.5 2.5C9.5 8 3 8.5 0.9 4.5Q1.4 9 4 11L-4 11Q-1.4 9 -0.9 4.5"
    "C-3 8.5 -9.5 8 -9.5 2.5C-9.5 -2.5 -3 -6 0 -11Z",
    "H": "M0 10.5C-3 5 -10 1 -10 -4.5C-10 -11 -2 -12 0 -5C2 -12 10 -11 10 -4.5C10 1 3 5 0 10.5Z",
    "D": "M0 -11Q3.5 -5 8.5 0Q3.5 5 0 11Q-3.5 5 -8.5 0Q-3.5 -5 0 -11Z",
}
STAR = "M0 -10L2.6 -3.4L9.8 -3L4.2 1.5L6 8.5L0 4.6L-6 8.5L-4.2 1.5L-9.8 -3L-2.6 -3.4Z"
SAILS = (
    "M0 0L4.5 -9.5L9.5 -4.5ZM0 0L9.5 4.5L4.5 9.5ZM0 0L-4.5 9.5L-9.5 4.5ZM0 0L-9.5 -4.5L-4.5 -9.5Z"
)

# Digits and letters, drawn as lines. Each is 12 wide and 20 high, and centred on (0, 0).
_OVAL = "M0 -10C8 -10 8 10 0 10C-8 10 -8 -10 0 -10Z"
RANKS = {
    2: "M-5.5 -5C-5.5 -12 6 -11.5 5.5 -4.5C5 0 -5.5 4 -5.5 10L6 10",
    3: "M-5 -10L5 -10L-1 -2.5C8 -3 8 10 0 10Q-4 10 -5.5 7",
    4: "M3 10L3 -10L-6.5 4.5L6.5 4.5",
    5: "M5 -10L-4 -10L-5 -1C7 -7 10 10 0 10Q-4 10 -5.5 7",
    6: "M3.5 -10C-3 -9 -5.7 -3 -5.7 3.5C-5.7 12 5.7 12 5.7 3.7C5.7 -3.5 -4 -4 -5.7 3",
    7: "M-6 -10L6 -10Q0 -1 -1.5 10",
    8: "M0 -1.2C-6.5 -1.2 -6.5 -10 0 -10C6.5 -10 6.5 -1.2 0 -1.2C-7.7 -1.2 -7.7 10 0 10"
    "C7.7 10 7.7 -1.2 0 -1.2Z",
    9: "M-3.5 10C3 9 5.7 3 5.7 -3.5C5.7 -12 -5.7 -12 -5.7 -3.7C-5.7 3.5 4 4 5.7 -3",
    10: "M-8.5 -8L-6.3 -10L-6.3 10M3.6 -10C9.6 -10 9.6 10 3.6 10C-2.4 10 -2.4 -10 3.6 -10Z",
    JACK: "M-1 -10L4.5 -10L4.5 4C4.5 12 -5.5 12 -5.5 4.5",
    QUEEN: _OVAL + "M0.5 4L7 11",
    KING: "M-5 -10L-5 10M5.5 -10L-5 3M-1.3 -1.5L6 10",
    ACE: "M-6.5 10L0 -10L6.5 10M-4.3 4.3L4.3 4.3",
}
JOKER_LETTERS = (
    RANKS[JACK],
    _OVAL,
    RANKS[KING],
    "M5.5 -10L-5 -10L-5 10L5.5 10M-5 0L4 0",
    "M-5 10L-5 -10L0 -10C7 -10 7 1 0 1L-5 1M0 1L6 10",
)
LETTER_W = "M-8 -10L-4.3 10L0 -5L4.3 10L8 -10"

# A white card with a grey edge, on which everything else is drawn.
BLANK = [Mark(box(1, 1, 99, 139, 9), WHITE), Mark(box(1, 1, 99, 139, 9), EDGE, pen=1.2)]

# Where the suit symbols (pips) go on each number card. The first list is repeated upside down in
# the bottom half of the card, and the second is drawn once.
_CORNERS = [(35, 28), (65, 28)]
_MIDDLE_PAIR = [(35, 70), (65, 70)]
PIPS: dict[int, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    2: ([(50, 28)], []),
    3: ([(50, 28)], [(50, 70)]),
    4: (_CORNERS, []),
    5: (_CORNERS, [(50, 70)]),
    6: (_CORNERS, _MIDDLE_PAIR),
    7: (_CORNERS, [*_MIDDLE_PAIR, (50, 49)]),
    8: ([*_CORNERS, (50, 49)], _MIDDLE_PAIR),
    9: ([*_CORNERS, (35, 55), (65, 55)], [(50, 70)]),
    10: ([*_CORNERS, (35, 56), (65, 56), (50, 42)], []),
}


def marks(card: Card | None) -> list[Mark]:
    """Return a card's shapes, from the bottom layer up. None stands for the back of a card."""
    if card is None:
        return BLANK + _back()
    if card.rank == JOKER:
        return BLANK + _joker()
    if card.rank == WINDMILL:
        return BLANK + _windmill()
    colour = suit_colours.get(card.suit, BLACK)
    # The index is the rank in the corner.
    index = Mark(RANKS[card.rank], colour, 14, 20, pen=3.4)
    if not card.suit:  # with no pips to count, an upside-down 6 would pass for a 9
        return [*BLANK, index, index._replace(x=50, y=70, scale=2.6, pen=3)]
    suit = Mark(SUITS[card.suit], colour, 13.5, 44, 0.72)
    if card.rank == ACE:
        middle = [suit._replace(x=50, y=70, scale=2.3)]
    elif card.rank in PIPS:
        size = 0.96 if card.rank < 9 else 0.84
        mirrored, single = PIPS[card.rank]
        middle = _with_rotated_copies([suit._replace(x=x, y=y, scale=size) for x, y in mirrored])
        middle += [suit._replace(x=x, y=y, scale=size) for x, y in single]
    else:
        frame = box(25, 10, 75, 130, 3)
        figure = _with_rotated_copies(_court_figure(card.rank, suit))
        middle = [Mark(frame, CREAM), *figure, Mark(frame, colour, pen=1)]
    return BLANK + middle + _with_rotated_copies([index, suit])


def _with_rotated_copies(half: list[Mark]) -> list[Mark]:
    """Return these marks, and copies of them turned 180 degrees about the card's centre."""
    return half + [m._replace(x=WIDTH - m.x, y=HEIGHT - m.y, scale=-m.scale) for m in half]


def _face(x: float, y: float, scale: float) -> list[Mark]:
    return [
        Mark(circle(0, 0, 9.5), SKIN, x, y, scale),
        Mark("M-3.6 -1L-3.6 -0.6M3.6 -1L3.6 -0.6", BLACK, x, y, scale, pen=2),
        Mark("M-2.8 4Q0 6.4 2.8 4", RED, x, y, scale, pen=1.1),
    ]


def _court_figure(rank: int, suit: Mark) -> list[Mark]:
    """Return the top half of a jack's, queen's or king's picture."""
    robe = Mark("M25 70L25 63Q28 52 43 49L57 49Q72 52 75 63L75 70Z", suit.colour)
    trim = Mark("M35 53L40 69.5M65 53L60 69.5M26 69.3L74 69.3", GOLD, pen=1.6)
    badge = suit._replace(colour=WHITE, x=50, y=61.5, scale=0.52)
    if rank == JACK:
        hair = Mark("M39 31L61 31L63 46L37 46Z", "#8a5526")
        feather = Mark("M55 26Q57 13 70 13Q68 24 57 28Z", GOLD)
        in_front = [feather, Mark("M38 33Q31 23 48 21Q66 21 62 33Z", NAVY)]
    elif rank == QUEEN:
        hair = Mark("M40 29L60 29Q67 40 66 54Q58 55 56 47L44 47Q42 55 34 54Q33 40 40 29Z", AUBURN)
        jewels = Mark(circle(37, 21, 2) + circle(50, 17, 2) + circle(63, 21, 2), suit.colour)
        in_front = [Mark("M40 32L37 22L45 27L50 18L55 27L63 22L60 32Z", GOLD), jewels]
    else:
        hair = Mark("M39 31L61 31Q66 45 57 50L50 55L43 50Q34 45 39 31Z", SILVER)
        beard = Mark("M41 42Q46 45 50 41Q54 45 59 42L57 49L50 54L43 49Z", SILVER)
        crown = Mark("M38 33L35 17L41 23L45 15L50 22L55 15L59 23L65 17L62 33Z", GOLD)
        in_front = [beard, crown, Mark("M39 29L61 29", suit.colour, pen=2.2)]
    return [robe, trim, badge, hair, *_face(50, 39, 1), *in_front]


def _joker() -> list[Mark]:
    word = [Mark(j, PURPLE, 12, 15 + 15 * i, 0.55, pen=4) for i, j in enumerate(JOKER_LETTERS)]
    bells = circle(25, 52, 3.5) + circle(53, 26, 3.5) + circle(76, 50, 3.5)
    return [
        Mark("M36 86L64 86L74 103L61 99L58 113L50 102L42 113L39 99L26 103Z", PURPLE),
        *_face(50, 76, 1.7),
        Mark("M40 66Q38 40 53 28Q52 45 61 66Z", GREEN),
        Mark("M34 68Q33 53 25 50Q42 40 50 66Z", PURPLE),
        Mark("M66 68Q67 52 76 48Q58 39 50 66Z", RED),
        Mark("M34 67Q50 62 66 67", GOLD, pen=4),
        Mark(bells, GOLD),
        Mark(STAR, GOLD, 50, 124, 0.7),
        *_with_rotated_copies(word),
    ]


def _windmill() -> list[Mark]:
    index = [Mark(LETTER_W, BLUE, 14.5, 20, pen=3.2), Mark(SAILS, BLUE, 14, 44, 0.7)]
    return [
        Mark("M42 62L50 52L58 62L66 116L34 116Z", "#a8552b"),
        Mark("M45 116L45 105Q50 97 55 105L55 116Z", CREAM),
        Mark("M27 117L73 117", GREEN, pen=3.5),
        Mark(SAILS, CREAM, 50, 62, 2.6),
        Mark(SAILS, BLUE, 50, 62, 2.6, pen=0.8),
        Mark(circle(50, 62, 3.5), BLUE),
        *_with_rotated_copies(index),
    ]


def _back() -> list[Mark]:
    places = [(x, y) for x in range(22, 80, 14) for y in range(21, 120, 14)]
    lattice = "".join(f"M{x} {y - 7}L{x + 7} {y}L{x} {y + 7}L{x - 7} {y}Z" for x, y in places)
    return [
        Mark(box(6, 6, 94, 134, 6), NAVY),
        Mark(lattice + box(11, 10, 89, 130, 4), "#7f9bd1", pen=1),
        Mark(circle(50, 70, 19), NAVY),
        Mark(circle(50, 70, 19), GOLD, pen=1.6),
        Mark(STAR, GOLD, 50, 70.5, 1.3),
    ]
