"""Still pictures of cards, as HTML.

Each is an <img>, because Jupyter hides inline SVG in a notebook that it doesn't trust yet.
"""

from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from warlab.cards import Card
from warlab.history import NAMES, Game, Reason, Round
from warlab.views.card_art import HEIGHT, WIDTH, Mark, marks
from warlab.views.text.sentences import count, ending_sentence

BLUE, ORANGE, GREY, GREEN, PINK = "#2b8cd6", "#e08600", "#999999", "#009e73", "#cc5a9b"
PLAYER_COLOURS = (BLUE, ORANGE)


def card_id(card: Card | None) -> str:
    """The id under which `definitions` draws a card, or its back for None."""
    return f"c{card or 'back'}"


def definitions(cards: Iterable[Card | None]) -> str:
    """A <defs> element that holds the drawings of these cards."""
    outlines: dict[str, int] = {}
    groups = []
    for card in dict.fromkeys(cards):
        uses = (_use(m, outlines.setdefault(m.outline, len(outlines))) for m in marks(card))
        groups.append(
            f"<g id='{card_id(card)}' stroke-linecap='round' stroke-linejoin='round'>"
            f"{''.join(uses)}</g>"
        )
    paths = (f"<path id='p{number}' d='{outline}'/>" for outline, number in outlines.items())
    return f"<defs>{''.join([*paths, *groups])}</defs>"


def _use(mark: Mark, outline: int) -> str:
    paint = f"fill='{mark.colour}'"
    if mark.pen:
        paint = f"fill='none' stroke='{mark.colour}' stroke-width='{mark.pen:g}'"
    if (mark.x, mark.y, mark.scale) != (0, 0, 1):
        paint += f" transform='matrix({mark.scale:g} 0 0 {mark.scale:g} {mark.x:g} {mark.y:g})'"
    return f"<use href='#p{outline}' {paint}/>"


ROW = 26  # cards
SPREAD_UP_TO = 7  # more cards than this overlap
GAP, OVERLAPPED = 6, 24.4


def hand_html(cards: Sequence[Card | None], ringed: int | None = None) -> str:
    """A picture of some cards, the top card on the left. None is a card face down."""
    if not cards:
        return "<p>No cards</p>"
    step = WIDTH + GAP if len(cards) <= SPREAD_UP_TO else OVERLAPPED
    row = ROW + 1 if len(cards) in (ROW + 1, 2 * ROW + 2) else ROW  # no row for the jokers alone
    places = [(i % row * step, i // row * (HEIGHT + GAP)) for i in range(len(cards))]
    width, height = max(x for x, _ in places) + WIDTH, places[-1][1] + HEIGHT
    uses = "".join(
        f"<use href='#{card_id(card)}' x='{x:g}' y='{y}'/>"
        for card, (x, y) in zip(cards, places, strict=True)
    )
    if ringed is not None:
        x, y = places[ringed]
        uses += (
            f"<rect x='{x + 2:g}' y='{y + 2}' width='{WIDTH - 4}' height='{HEIGHT - 4}' rx='8'"
            f" fill='none' stroke='{ORANGE}' stroke-width='4'/>"
        )
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width:g} {height}'>"
        f"{definitions(cards)}{uses}</svg>"
    )
    source = "data:image/svg+xml," + quote(svg, safe=" '/=:()")
    words = ", ".join(card.name if card else "a card face down" for card in cards)
    return f'<img src="{source}" alt="{words}" width="{width:.0f}" style="max-width:100%">'


def game_html(game: Game) -> str:
    """The deal and the result."""
    return "".join(map(labelled_html, NAMES, game.hands)) + caption_html(ending_sentence(game))


def table_html(played: Round, names: tuple[str, str], unit: str) -> str:
    """The cards that each player laid in a round, under their name and score."""
    ringed, rows = deciding_card(played), []
    for player in (1, 2):
        places = [i for i, laid in enumerate(played.table) if laid.player == player]
        cards = [played.table[i].card if played.table[i].face_up else None for i in places]
        label = f"{names[player - 1]}: {count(played.score[player - 1], unit)}"
        rows.append(labelled_html(label, cards, places.index(ringed) if ringed in places else None))
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 3em">{"".join(rows)}</div>'


def deciding_card(played: Round) -> int | None:
    """The place on the table of the card that won this round, if one did."""
    if not played.winner or played.reason == Reason.SHORT:
        return None
    if played.reason in (Reason.DOUBLE, Reason.SANDWICH):
        return len(played.table) - 1
    return max(i for i, laid in enumerate(played.table) if laid.player == played.winner)


def labelled_html(label: str, cards: Sequence[Card | None], ringed: int | None = None) -> str:
    """A row of cards under its label."""
    return f"<div><div>{escape_text(label)}</div><div>{hand_html(cards, ringed)}</div></div>"


def caption_html(words: str) -> str:
    """A sentence to go under a picture."""
    return f"<p><b>{escape_text(words)}</b></p>"


def code_html(html: str, style: str = "") -> str:
    """Lines of code. nbconvert would otherwise set them in the font of its prose."""
    return f'<pre style="font-family:monospace;{style}">{html}</pre>'


def escape_text(text: str) -> str:
    """Text that stays text: neither the browser nor Jupyter's maths typesetter will act on it."""
    # The typesetter pairs dollar signs and backslashes only within one run of text.
    return "".join(f"<span>{c}</span>" if c in "$\\" else escape(c) for c in text)
