"""Static pictures of cards, as HTML.

Each is an <img>, because Jupyter hides inline SVG in a notebook that it doesn't trust yet.
"""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from warlab.cards import Card
from warlab.history import NAMES, Game, Reason, Round
from warlab.views.card_art import HEIGHT, WIDTH, Mark, marks
from warlab.views.style import ORANGE, escape_text
from warlab.views.text.sentences import count, ending_sentence


def card_id(card: Card | None) -> str:
    """Return the SVG id that `definitions` gives a card. None stands for the back of a card."""
    return f"c{card or 'back'}"


def definitions(cards: Iterable[Card | None]) -> str:
    """Return an SVG <defs> element with a drawing of each of these cards.

    To keep it small, an outline that several cards use, such as a heart, is defined only once.
    """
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
    """Return an SVG <use> element that draws one mark, given the number of its outline."""
    paint = f"fill='{mark.colour}'"
    if mark.pen:
        paint = f"fill='none' stroke='{mark.colour}' stroke-width='{mark.pen:g}'"
    if (mark.x, mark.y, mark.scale) != (0, 0, 1):
        paint += f" transform='matrix({mark.scale:g} 0 0 {mark.scale:g} {mark.x:g} {mark.y:g})'"
    return f"<use href='#p{outline}' {paint}/>"


CARDS_PER_ROW = 26
MAX_SPREAD_OUT = 7  # more cards than this overlap
GAP = 6  # pixels between cards that are spread out, and between rows
OVERLAP_STEP = 24.4  # pixels of each card that show when they overlap


def hand_html(cards: Sequence[Card | None], ringed: int | None = None) -> str:
    """Return a picture of some cards, with the top card on the left.

    None stands for a face-down card. The card at the index `ringed` is outlined.
    """
    if not cards:
        return "<p>No cards</p>"
    step = WIDTH + GAP if len(cards) <= MAX_SPREAD_OUT else OVERLAP_STEP
    # 54 cards (a deck with jokers) or 27 (half of it) go in rows of 27. Rows of 26 would leave one
    # or two cards alone in the last row.
    row = (
        CARDS_PER_ROW + 1
        if len(cards) in (CARDS_PER_ROW + 1, 2 * CARDS_PER_ROW + 2)
        else CARDS_PER_ROW
    )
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
    text = ", ".join(card.name if card else "a card face down" for card in cards)
    return f'<img src="{source}" alt="{text}" width="{width:.0f}" style="max-width:100%">'


def game_html(game: Game) -> str:
    """Return a picture of both hands as dealt, and a sentence with the result."""
    return "".join(map(labelled_html, NAMES, game.hands)) + caption_html(ending_sentence(game))


def table_html(played: Round, names: tuple[str, str], unit: str) -> str:
    """Return a picture of the cards that each player laid in a round, with names and scores."""
    ringed, rows = deciding_card(played), []
    for player in (1, 2):
        places = [i for i, laid in enumerate(played.table) if laid.player == player]
        cards = [played.table[i].card if played.table[i].face_up else None for i in places]
        label = f"{names[player - 1]}: {count(played.score[player - 1], unit)}"
        rows.append(labelled_html(label, cards, places.index(ringed) if ringed in places else None))
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 3em">{"".join(rows)}</div>'


def deciding_card(played: Round) -> int | None:
    """Return the index in `played.table` of the card that won the round, or None if none did."""
    if not played.winner or played.reason == Reason.SHORT:
        return None
    if played.reason in (Reason.DOUBLE, Reason.SANDWICH):
        return len(played.table) - 1
    return max(i for i, laid in enumerate(played.table) if laid.player == played.winner)


def labelled_html(label: str, cards: Sequence[Card | None], ringed: int | None = None) -> str:
    """Return a row of cards under a label."""
    return f"<div><div>{escape_text(label)}</div><div>{hand_html(cards, ringed)}</div></div>"


def caption_html(text: str) -> str:
    """Return a bold sentence to go under a picture."""
    return f"<p><b>{escape_text(text)}</b></p>"


def code_html(html: str, style: str = "") -> str:
    """Return lines of code. The font is set here because nbconvert would use its prose font."""
    return f'<pre style="font-family:monospace;{style}">{html}</pre>'
