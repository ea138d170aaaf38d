"""Loading and saving a whole deck, as text, CSV or a MATLAB file."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warlab.cards import ACE, CARD_IN_TEXT, JOKER, NUMBERED_CARDS, WINDMILL, Card, Hand, HandLike
from warlab.errors import WarlabError, friendly_call_errors, one_of, quote
from warlab.files import matlab
from warlab.files.disk import ZIP_START, as_path, check_may_replace, need, read_bytes, whole_file
from warlab.files.tables import Row, column_name, find_column, read_rows, which, whole

MAX_WORDS = 5_000
HAND = re.compile(r"\b(?:hand|player)_? ?([12])\b\"?(?: ?[:=])?", re.IGNORECASE)
TRIMMINGS = re.compile(
    r"^[^\W\d]\w*( \w+)? ?[:=]"  # a label, like "deck ="
    r"|^(\d+[.):]|[-*•]) "  # a list's number or bullet
    r"|^Columns? \d.*|\.\.\."  # how MATLAB breaks a long row
    r"|[][{}()'\"‘’“”]"  # noqa: RUF001
)
SUIT_NUMBERS = {1: "C", 2: "S", 3: "H", 4: "D"}
ORDERS = ("columns", "rows")
TWO_ORDERS = "can be read down each column, as MATLAB's deck(:) does, or along each row."
NOT_READ = "Structs, tables and strings aren't read: use cellstr, or card numbers."
ROW_NUMBERS = (list(range(52)), list(range(1, 53)))

Word = tuple[str, int]  # the text of one card, and its line


@friendly_call_errors
def load_deck(
    path: str | PathLike[str],
    *,
    variable: str | None = None,
    column: str | None = None,
    order: str | None = None,
    sheet: str | None = None,
) -> Hand:
    """Read a whole deck, in the file's order, from a text, CSV, Excel or MATLAB file.

    Cards may be names ("10H"), rank and suit columns, card numbers 1 to 52, or ranks alone (2 to
    14, or 1 to 13 with the ace as 1). If a file can be read in two ways, the error says which of
    `variable`, `column`, `order` ("rows" or "columns") and `sheet` settles it.

    >>> wl.load_deck(wl.data_file("deck.csv"))[:3]
    Hand('AC 2C 3C')
    """
    file = as_path(path)
    data = read_bytes(file)
    order = None if order is None else one_of("order", order, ORDERS)
    if matlab.START.match(data):
        words = _matlab_cards(matlab.read_variables(data, file.name), file.name, variable, order)
        return _as_deck(words, file.name)
    rows = []
    try:
        rows = read_rows(data, file.name, sheet)
        return _as_deck(_find_cards(rows, file.name, column, order), file.name)
    except WarlabError:
        if re.match(rb'[\s[]*\{\s*"', data):
            raise WarlabError(f"{file.name} is JSON, which isn't read. Save it as CSV.") from None
        if problem := _unsupported_layout(rows):
            raise WarlabError(f"{file.name} {problem}") from None
        raise


def _unsupported_layout(rows: list[Row]) -> str:
    """Describe a layout from programming assignments that isn't read, with the fix; or return ""."""
    lines = [" ".join(row.cells) for row in rows]
    count = whole(lines[0]) if lines else None
    rest = lines[1:]
    last_104 = lines[-104:]  # two lines for each card
    if len(last_104) == 104 and 4 in (len(set(last_104[0::2])), len(set(last_104[1::2]))):
        return (
            "has each card's suit and rank on separate lines, which isn't read."
            ' Put each card on one line, like "10,hearts".'
        )
    if count and count >= 52 and count in (len(rest), len(CARD_IN_TEXT.findall(" ".join(rest)))):
        return f"starts with the number of cards, {count}. Delete that line."
    return ""


@friendly_call_errors
def save_deck(deck: HandLike, path: str | PathLike[str]) -> None:
    """Save a whole deck as ".txt", ".csv", or ".mat" (the variable `deck`, as card numbers).

    >>> wl.save_deck(wl.new_deck(), "deck.mat")
    >>> wl.load_deck("deck.mat") == wl.new_deck()
    True
    """
    kind = one_of("A deck file's ending", as_path(path).suffix.lower(), (".txt", ".csv", ".mat"))
    cards = _whole_deck(Hand(deck), "This")
    check_may_replace(path, "one deck with nothing else", _holds_only_a_deck)
    with whole_file(path) as file:
        if kind == ".mat":
            need("scipy.io", "A .mat file").savemat(file, {"deck": _for_matlab(cards)})
        else:
            lines = ["card"] * (kind == ".csv") + [str(card) for card in cards]
            file.write("".join(f"{line}\n" for line in lines).encode())


def _holds_only_a_deck(data: bytes) -> bool:
    """Is this file just one deck, with no other variable, column, title or note to lose?"""
    if matlab.START.match(data):
        variables = matlab.read_variables(data, "")
        if matlab.count_variables(data) != 1 or matlab.picture_decks(variables):
            return False
        return bool(_as_deck(_matlab_cards(variables, "", None, "columns"), ""))
    cells = [cell for row in read_rows(data, "") for cell in row.cells]
    words = [word for word in CARD_IN_TEXT.findall(" ".join(cells)) if word.lower() != "card"]
    return not data.startswith(ZIP_START) and bool(_as_deck([(word, 0) for word in words], ""))


def _for_matlab(cards: Hand) -> NDArray[Any]:
    numbers = [NUMBERED_CARDS.index(card) + 1 for card in cards if card in NUMBERED_CARDS]
    if len(numbers) < len(cards) or len(cards) > len(NUMBERED_CARDS):
        return np.array([str(card) for card in cards], dtype=object)  # some cards have no number
    if numbers.count(53) == 2:
        numbers[numbers.index(53, numbers.index(53) + 1)] = 54
    return np.array(numbers, dtype=float)


def _matlab_cards(
    variables: dict[str, NDArray[Any]], name: str, variable: str | None, order: str | None
) -> list[Word]:
    pictures = matlab.picture_decks(variables)
    grids = {key: _grid(value) for key, value in variables.items() if key not in pictures}
    decks = [key for key, rows in grids.items() if 40 <= _count_words(rows) <= 500]
    chosen = [one_of("variable", variable, variables)] if variable else decks or pictures[:1]
    if not variable and grids.get("hand1") and grids.get("hand2"):
        chosen = ["hand1", "hand2"]
    elif not variable and decks and len(decks + pictures) > 1:
        raise which(f"{name} holds several decks.", "variable", decks + pictures)
    if not chosen:
        raise WarlabError(f"{name} holds no deck of numbers or names. {NOT_READ}")
    if chosen[0] in pictures:
        return [(str(card), 1) for card in matlab.PICTURE_DECKS[chosen[0]]]
    if order is None and any(1 < len(grids[k]) < 52 and grids[k][0].cell(1) for k in chosen):
        raise which(f"{name} {TWO_ORDERS}", "order", ORDERS)
    return [word for k in chosen for word in _find_cards(grids[k], f"{k} in {name}", None, order)]


def _grid(value: NDArray[Any]) -> list[Row]:
    """A variable as rows of text, or no rows if it can't be a list of cards."""
    if value.ndim > 2 or not 0 < value.size <= MAX_WORDS:
        return []
    rows = enumerate(value.reshape(len(value), -1), start=1)
    return [Row(n, [str(x.item()) if x.size == 1 else "?" for x in row]) for n, row in rows]


def _count_words(rows: list[Row]) -> int:
    return sum(len(cell.split()) for row in rows for cell in row.cells)


@lru_cache(MAX_WORDS)
def _suit(text: str) -> str | None:
    """The suit of a card. That is "" for a rank or a number, and None for what is no card."""
    try:
        return "" if whole(text) is not None else Card(text).suit
    except WarlabError:
        return None


def _one_word_a_cell(row: Row) -> Row:
    """The row without trimmings, and with a cell for each card. Other text stays together."""
    cells: list[str] = []
    for cell in row.cells:
        text = TRIMMINGS.sub(" ", HAND.sub(r"hand\1 ", cell)).strip()
        words = CARD_IN_TEXT.findall(text)
        cards = [word for word in words if _suit(word) is not None or HAND.match(word)]
        cells += words if 2 * len(cards) > len(words) and whole(text) is None else [text]
    return Row(row.line, cells)


def _find_cards(rows: list[Row], name: str, column: str | None, order: str | None) -> list[Word]:
    """The cards of a table from first to last, still as text. Titles and headings are left out."""
    if _count_words(rows) > MAX_WORDS:
        raise WarlabError(f"{name} holds far more than one deck. Save just the deck.")
    rows = [row for row in rows if len(row.cells) > 1 or not row.cells[0].startswith(("#", "%"))]
    rows = [_one_word_a_cell(row) for row in rows]
    lines = [row.line for row in rows if any(_suit(cell) is not None for cell in row.cells)]
    if not lines:
        raise WarlabError(f'{name} holds no cards. Write them like "10H", or as numbers.')
    heading = max((row for row in rows if row.line < lines[0]), default=Row(0, []))
    body = [row for row in rows if lines[0] <= row.line <= lines[-1] and any(row.cells)]
    body = [row for row in body if row.cells != heading.cells]
    width = max(len(row.cells) for row in body)
    columns = [c for c in range(width) if any(row.cell(c) for row in body)]
    hands = {hand[1]: c for c in columns if (hand := HAND.match(heading.cell(c)))}
    if column is not None:
        columns, order = [find_column(column, heading, width)], "columns"
    elif len(hands) == 2:
        columns, order = [hands["1"], hands["2"]], "columns"
    elif len(columns) > 1 and len(body) > 46:  # two hands are shorter, even with 40 extra cards
        return _hand_by_hand(body, heading, columns, name)
    # Text is read along its lines, but hands side by side or a matrix from MATLAB may run down.
    may_run_down = len(columns) == 2 or len(heading.cells) == width or "e+0" in body[0].cells[0]
    if order is None and may_run_down and len(columns) > 1 and len(body) > 2:
        raise which(f"{name} {TWO_ORDERS}", "order", ORDERS)
    if order == "columns":
        return [(row.cell(c), row.line) for c in columns for row in body if row.cell(c)]
    # Cards that follow the label "hand2" come last, wherever they stand.
    held: dict[str, list[Word]] = {"hand1": [], "hand2": []}
    label = "hand2" if " ".join(heading.cells).strip() == "hand2" else "hand1"
    for text, line in ((cell, row.line) for row in body for cell in row.cells if cell):
        if text in held:
            label = text
        else:
            held[label].append((text, line))
    return held["hand1"] + held["hand2"]


def _hand_by_hand(body: list[Row], heading: Row, columns: list[int], name: str) -> list[Word]:
    """The cards of a table with a row for each. If a column gives them owners, hand 1 is first."""
    for column in columns:
        hands = [HAND.search(f"{heading.cell(column)} {row.cell(column)}") for row in body]
        players = [hand[1] for hand in hands if hand]
        if len(players) > len(body) / 2 and players != sorted(players):
            if None in hands:
                line = body[hands.index(None)].line
                raise WarlabError(f"Whose card is on line {line} of {name}? Write 1 or 2 there.")
            body = [row for _, row in sorted(zip(players, body, strict=True))]
            return _one_card_a_row(body, heading, [c for c in columns if c != column], name)
    words = _one_card_a_row(body, heading, columns, name)
    for column in columns:
        owners = [row.cell(column) for row in body]
        halves = list(Counter(owners).values()) == [len(body) / 2] * 2
        mixed = len(list(groupby(owners))) > 2
        suits = {(owner, _suit(text)) for owner, (text, _) in zip(owners, words, strict=True)}
        if halves and mixed and sum(bool(suit) for _, suit in suits) != 4:  # 4 if they are colours
            raise WarlabError(
                f'Does column "{column_name(heading, column)}" of {name} say whose card each is?'
                " Then sort the rows by it, with player 1's first. If not, delete that column."
            )
    return words


def _one_card_a_row(body: list[Row], heading: Row, columns: list[int], name: str) -> list[Word]:
    """The cards of a table that has a row for each, among other columns such as a row number."""
    ranks: list[int] = []
    numbers: list[int] = []
    suits, names = [], []
    for column in columns:
        texts = [row.cell(column) for row in body]
        values = [whole(text) for text in texts]
        if all(values.count(number) == 13 for number in SUIT_NUMBERS):
            suits.append([SUIT_NUMBERS.get(value or 0, "") for value in values])
        elif sum(bool(_suit(f"2{text}")) for text in texts) > 26:
            suits.append(texts)
        elif sum(bool(_suit(text)) for text in texts) > 26:
            names.append(column)
        elif sum(_suit(text) == "" for text in texts) > 26 and values[:52] not in ROW_NUMBERS:
            (ranks if len(set(texts)) < 26 else numbers).append(column)
    ranks = [column for column in ranks if heading.cell(column).lower() == "rank"] or ranks
    choices = ranks[:1] if ranks and suits else names or numbers + ranks
    if choices == names and len({_suit(row.cell(names[0])) for row in body[:13] if names}) == 1:
        choices += numbers  # beside an unshuffled deck, they may be the order to put it in
    if len(choices) != 1:
        titles = [column_name(heading, column) for column in choices or columns]
        raise which(f"It isn't clear which column of {name} is the deck.", "column", titles)
    texts = [row.cell(choices[0]) for row in body]
    if ranks and suits:
        texts = list(map(_rank_and_suit, texts, suits[0]))
    return [(text, row.line) for text, row in zip(texts, body, strict=True)]


def _rank_and_suit(rank: str, suit: str) -> str:
    if (number := whole(rank)) is not None:
        rank = {0: "10", 1: "A"}.get(number, str(number))
    elif _suit(rank) == "":
        rank = str(Card(rank))  # "Queen" gives "Q", which goes with any way of writing the suit
    return rank if rank in ("Joker", "Windmill") else f"{rank} {suit}"


def _as_deck(words: list[Word], name: str) -> Hand:
    """A deck from its cards' text. Plain numbers are ranks, unless many are too high to be."""
    numbers = [whole(text) for text, _ in words]
    numbered = sum(number is not None and number > JOKER for number in numbers) > len(words) / 4
    cards = []
    for (text, line), number in zip(words, numbers, strict=True):
        try:
            if number is None:
                cards.append(Card(text))
            elif numbered:
                cards += Hand.from_numbers([number])
            elif number == WINDMILL:  # Card(0) is a Windmill, but a 0 in a file is likelier a typo
                raise WarlabError('Ranks run from 2 to 14, the ace; a Windmill is "Windmill".')
            else:
                rank = ACE if number == 1 and ACE not in numbers else number
                cards.append(Card("Joker" if rank == JOKER else rank))
        except WarlabError as error:
            problem = f"{quote(text if number is None else number)} is not a card"
            advice = str(error).removeprefix(f"{problem}.").strip()
            raise WarlabError(f"{problem} (line {line} of {name}). {advice}") from None
    return _whole_deck(Hand(cards), f"{name}, with the {len(cards)} cards that were found,")


def _whole_deck(cards: Hand, name: str) -> Hand:
    """The cards, if they are each of the 52 once, with or without jokers and Windmills."""
    found = Counter(card for card in cards if card.rank not in (JOKER, WINDMILL))
    expected = Counter(NUMBERED_CARDS[:52])
    if sum(times for card, times in found.items() if card.suit) <= found.total() / 2:
        expected = Counter(Card(card.rank) for card in expected)
    faults = {"Doubled or extra": found - expected, "Missing": expected - found}
    listed = [f"{fault}: {Hand(which.elements())}." for fault, which in faults.items() if which]
    if listed:
        raise WarlabError(f"{name} is not a whole deck of 52. {' '.join(listed)}")
    return cards
