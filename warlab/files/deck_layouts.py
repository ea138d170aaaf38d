"""Finding the cards in a file's rows of text, in the many ways that people lay a deck out.

The cards stay as text here. `decks` turns them into a `Hand`, and checks that it is a whole deck.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from warlab.cards import CARD_IN_TEXT, Card
from warlab.errors import WarlabError
from warlab.files.csv_and_xlsx import Row, ambiguity_error, column_name, find_column, parse_integer

MAX_WORDS = 5_000
# A label such as "hand1 =" or "Player 2:". The group is the player's number.
HAND_LABEL = re.compile(r"\b(?:hand|player)_? ?([12])\b\"?(?: ?[:=])?", re.IGNORECASE)
# The text around cards that were pasted from a program or typed as a list.
DECORATION = re.compile(
    r"^[^\W\d]\w*( \w+)? ?[:=]"  # a label, like "deck ="
    r"|^(\d+[.):]|[-*•]) "  # a list's number or bullet
    r"|^Columns? \d.*|\.\.\."  # how MATLAB breaks a long row
    r"|[][{}()'\"‘’“”]"  # brackets and quotes  # noqa: RUF001
)
SUIT_NUMBERS = {1: "C", 2: "S", 3: "H", 4: "D"}
ORDERS = ("columns", "rows")
TWO_ORDERS = "can be read down each column, as MATLAB's deck(:) does, or along each row."
ROW_NUMBERS = (list(range(52)), list(range(1, 53)))  # a column that only counts the rows
# Two hands side by side fill at most this many rows: (52 cards + 20 jokers + 20 Windmills) / 2.
MOST_ROWS_FOR_TWO_HANDS = 46

CardText = tuple[str, int]  # one card as it was written, and its line in the file


def find_cards(rows: list[Row], name: str, column: str | None, order: str | None) -> list[CardText]:
    """Return the cards in these rows from first to last, without titles, headings and comments.

    `name` is the file's name, for messages. `column` and `order` are as for `load_deck`.
    """
    if count_words(rows) > MAX_WORDS:
        raise WarlabError(f"{name} holds far more than one deck. Save just the deck.")
    rows = [row for row in rows if len(row.cells) > 1 or not row.cells[0].startswith(("#", "%"))]
    rows = [_split_into_cards(row) for row in rows]
    lines = [row.line for row in rows if any(_suit(cell) is not None for cell in row.cells)]
    if not lines:
        raise WarlabError(f'{name} holds no cards. Write them like "10H", or as numbers.')
    # The heading is the last row above the first card.
    heading = max((row for row in rows if row.line < lines[0]), default=Row(0, []))
    body = [row for row in rows if lines[0] <= row.line <= lines[-1] and any(row.cells)]
    body = [row for row in body if row.cells != heading.cells]
    width = max(len(row.cells) for row in body)
    columns = [c for c in range(width) if any(row.cell(c) for row in body)]
    hands = {hand[1]: c for c in columns if (hand := HAND_LABEL.match(heading.cell(c)))}
    if column is not None:
        columns, order = [find_column(column, heading, width)], "columns"
    elif len(hands) == 2:
        columns, order = [hands["1"], hands["2"]], "columns"
    elif len(columns) > 1 and len(body) > MOST_ROWS_FOR_TWO_HANDS:  # so each row is one card
        return _cards_by_owner(body, heading, columns, name)
    # Cards are normally read row by row. Ask the user in three cases where they may run down the
    # columns instead: two columns may be two hands; columns with headings may be piles; and numbers
    # like 1.0e+01 come from MATLAB's `save -ascii`, and MATLAB fills a matrix by columns.
    may_run_down = len(columns) == 2 or len(heading.cells) == width or "e+0" in body[0].cells[0]
    if order is None and may_run_down and len(columns) > 1 and len(body) > 2:
        raise ambiguity_error(f"{name} {TWO_ORDERS}", "order", ORDERS)
    if order == "columns":
        return [(row.cell(c), row.line) for c in columns for row in body if row.cell(c)]
    # Hand 1 is the top half of the deck, even if the file lists hand 2 first.
    held: dict[str, list[CardText]] = {"hand1": [], "hand2": []}
    label = "hand2" if " ".join(heading.cells).strip() == "hand2" else "hand1"
    for text, line in ((cell, row.line) for row in body for cell in row.cells if cell):
        if text in held:
            label = text
        else:
            held[label].append((text, line))
    return held["hand1"] + held["hand2"]


def unsupported_layout(rows: list[Row]) -> str:
    """Name a common layout that isn't read, and say how to fix it; or return ""."""
    lines = [" ".join(row.cells) for row in rows]
    count = parse_integer(lines[0]) if lines else None
    rest = lines[1:]
    # With two lines for each card, every other line is a suit, so those lines have 4 distinct
    # values.
    last_104 = lines[-104:]
    if len(last_104) == 104 and 4 in (len(set(last_104[0::2])), len(set(last_104[1::2]))):
        return (
            "has each card's suit and rank on separate lines, which isn't read."
            ' Put each card on one line, like "10,hearts".'
        )
    if count and count >= 52 and count in (len(rest), len(CARD_IN_TEXT.findall(" ".join(rest)))):
        return f"starts with the number of cards, {count}. Delete that line."
    return ""


def count_words(rows: list[Row]) -> int:
    """Count the words and numbers in these rows."""
    return sum(len(cell.split()) for row in rows for cell in row.cells)


@lru_cache(MAX_WORDS)
def _suit(text: str) -> str | None:
    """Return a card's suit; or "" for a rank or number alone; or None if the text isn't a card."""
    try:
        return "" if parse_integer(text) is not None else Card(text).suit
    except WarlabError:
        return None


def _split_into_cards(row: Row) -> Row:
    """Strip decoration, and give each card a cell of its own. Other text stays in one cell."""
    cells: list[str] = []
    for cell in row.cells:
        text = DECORATION.sub(" ", HAND_LABEL.sub(r"hand\1 ", cell)).strip()
        words = CARD_IN_TEXT.findall(text)
        cards = [word for word in words if _suit(word) is not None or HAND_LABEL.match(word)]
        # Split the cell only if most of its words are cards, and it isn't one number like "7,00".
        cells += words if 2 * len(cards) > len(words) and parse_integer(text) is None else [text]
    return Row(row.line, cells)


def _cards_by_owner(body: list[Row], heading: Row, columns: list[int], name: str) -> list[CardText]:
    """Read one card from each row. If a column says whose card it is, put player 1's first."""
    for column in columns:
        hands = [HAND_LABEL.search(f"{heading.cell(column)} {row.cell(column)}") for row in body]
        players = [hand[1] for hand in hands if hand]
        if len(players) > len(body) / 2 and players != sorted(players):
            if None in hands:
                line = body[hands.index(None)].line
                raise WarlabError(f"Whose card is on line {line} of {name}? Write 1 or 2 there.")
            body = [row for _, row in sorted(zip(players, body, strict=True))]
            return _cards_from_columns(body, heading, [c for c in columns if c != column], name)
    words = _cards_from_columns(body, heading, columns, name)
    # A column may give the owners by name: it has two values, such as "Ana" and "Ben", each in half
    # of the rows and mixed together. Reading from top to bottom would then give the wrong hands, so
    # ask the user. A column of "red" and "black" looks the same, but is harmless.
    for column in columns:
        owners = [row.cell(column) for row in body]
        halves = list(Counter(owners).values()) == [len(body) / 2] * 2
        mixed = len(list(groupby(owners))) > 2
        suits = {(owner, _suit(text)) for owner, (text, _) in zip(owners, words, strict=True)}
        is_colour = sum(bool(suit) for _, suit in suits) == 4  # each value goes with two suits
        if halves and mixed and not is_colour:
            raise WarlabError(
                f'Does column "{column_name(heading, column)}" of {name} say whose card each is?'
                " Then sort the rows by it, with player 1's first. If not, delete that column."
            )
    return words


def _cards_from_columns(
    body: list[Row], heading: Row, columns: list[int], name: str
) -> list[CardText]:
    """Read one card from each row, ignoring other columns such as row numbers.

    A column is classified by what most of its cells hold: suits, names, ranks or card numbers.
    """
    # `suits` holds the cells of each suit column. The other three lists hold column indexes.
    ranks: list[int] = []
    numbers: list[int] = []
    suits, names = [], []
    for column in columns:
        texts = [row.cell(column) for row in body]
        values = [parse_integer(text) for text in texts]
        if all(values.count(number) == 13 for number in SUIT_NUMBERS):
            suits.append([SUIT_NUMBERS.get(value or 0, "") for value in values])
        elif sum(bool(_suit(f"2{text}")) for text in texts) > 26:  # "2" + a suit names a card
            suits.append(texts)
        elif sum(bool(_suit(text)) for text in texts) > 26:
            names.append(column)
        elif sum(_suit(text) == "" for text in texts) > 26 and values[:52] not in ROW_NUMBERS:
            (ranks if len(set(texts)) < 26 else numbers).append(column)
    ranks = [column for column in ranks if heading.cell(column).lower() == "rank"] or ranks
    choices = ranks[:1] if ranks and suits else names or numbers + ranks
    # If the first 13 names share a suit, the names are probably an unshuffled deck, and a column of
    # numbers beside them may be the shuffled order. That is then another choice.
    if choices == names and len({_suit(row.cell(names[0])) for row in body[:13] if names}) == 1:
        choices += numbers
    if len(choices) != 1:
        titles = [column_name(heading, column) for column in choices or columns]
        raise ambiguity_error(
            f"It isn't clear which column of {name} is the deck.", "column", titles
        )
    texts = [row.cell(choices[0]) for row in body]
    if ranks and suits:
        texts = list(map(_rank_and_suit, texts, suits[0]))
    return [(text, row.line) for text, row in zip(texts, body, strict=True)]


def _rank_and_suit(rank: str, suit: str) -> str:
    """Join a rank cell and a suit cell into a card's name. A rank of 0 is 10, and 1 is the ace."""
    if (number := parse_integer(rank)) is not None:
        rank = {0: "10", 1: "A"}.get(number, str(number))
    elif _suit(rank) == "":
        rank = str(Card(rank))  # "Queen" becomes "Q", which Card accepts with any form of the suit
    return rank if rank in ("Joker", "Windmill") else f"{rank} {suit}"
