"""Loading and saving a whole deck, as text, CSV or a MATLAB file."""

import re
from collections import Counter
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warlab.cards import ACE, CARD_IN_TEXT, JOKER, NUMBERED_CARDS, WINDMILL, Card, Hand, HandLike
from warlab.errors import WarlabError, friendly_call_errors, one_of, quote
from warlab.files import mat_files
from warlab.files.csv_and_xlsx import (
    Row,
    ambiguity_error,
    parse_integer,
    read_rows,
)
from warlab.files.deck_layouts import (
    MAX_WORDS,
    ORDERS,
    TWO_ORDERS,
    CardText,
    count_words,
    find_cards,
    unsupported_layout,
)
from warlab.files.disk import (
    ZIP_SIGNATURE,
    as_path,
    atomic_write,
    check_may_replace,
    import_optional,
    read_bytes,
)

MATLAB_DECK_SIZES = range(40, 501)  # a variable with this many values may be meant as a deck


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
    14, or 1 to 13 with the ace as 1). The options are needed only if a file can be read in more
    than one way, and the error then says which to give.

    Args:
        path: The file's name.
        variable: The variable that holds the deck, in a MATLAB file.
        column: The heading or letter of the column that holds the deck.
        order: "rows" to read a grid of cards along each row, or "columns" to read down each column.
        sheet: The name of the sheet to read, if a workbook has several.

    Returns:
        The 52 cards, and any jokers and Windmills.

    >>> wl.load_deck(wl.data_file("deck.csv"))[:3]
    Hand('AC 2C 3C')
    """
    file = as_path(path)
    data = read_bytes(file)
    order = None if order is None else one_of("order", order, ORDERS)
    if mat_files.SIGNATURE.match(data):
        words = _matlab_cards(mat_files.read_variables(data, file.name), file.name, variable, order)
        return _as_deck(words, file.name)
    rows = []
    try:
        rows = read_rows(data, file.name, sheet)
        return _as_deck(find_cards(rows, file.name, column, order), file.name)
    except WarlabError:
        if re.match(rb'[\s[]*\{\s*"', data):
            raise WarlabError(f"{file.name} is JSON, which isn't read. Save it as CSV.") from None
        if problem := unsupported_layout(rows):
            raise WarlabError(f"{file.name} {problem}") from None
        raise


@friendly_call_errors
def save_deck(deck: HandLike, path: str | PathLike[str]) -> None:
    """Save a whole deck as text, CSV or a MATLAB file.

    An existing file is replaced only if it holds one deck and nothing else.

    Args:
        deck: All 52 cards, with or without jokers and Windmills.
        path: A name that ends in ".txt", ".csv" or ".mat". A MATLAB file gets one variable,
            `deck`, which holds card numbers.

    >>> wl.save_deck(wl.new_deck(), "deck.mat")
    >>> wl.load_deck("deck.mat") == wl.new_deck()
    True
    """
    kind = one_of("A deck file's ending", as_path(path).suffix.lower(), (".txt", ".csv", ".mat"))
    cards = _check_whole_deck(Hand(deck), "This")
    check_may_replace(path, "one deck with nothing else", _holds_only_a_deck)
    with atomic_write(path) as file:
        if kind == ".mat":
            import_optional("scipy.io", "A .mat file").savemat(
                file, {"deck": _as_matlab_array(cards)}
            )
        else:
            lines = ["card"] * (kind == ".csv") + [str(card) for card in cards]
            file.write("".join(f"{line}\n" for line in lines).encode())


def _holds_only_a_deck(data: bytes) -> bool:
    """Is this file just one deck, with no other variable, column, title or note to lose?"""
    if mat_files.SIGNATURE.match(data):
        variables = mat_files.read_variables(data, "")
        if mat_files.count_variables(data) != 1 or mat_files.picture_decks(variables):
            return False
        return bool(_as_deck(_matlab_cards(variables, "", None, "columns"), ""))
    cells = [cell for row in read_rows(data, "") for cell in row.cells]
    # "card" is the heading that save_deck writes in a CSV file.
    words = [word for word in CARD_IN_TEXT.findall(" ".join(cells)) if word.lower() != "card"]
    return not data.startswith(ZIP_SIGNATURE) and bool(_as_deck([(word, 0) for word in words], ""))


def _as_matlab_array(cards: Hand) -> NDArray[Any]:
    """Return the cards as card numbers, with 53 and 54 for the jokers.

    A Windmill or a third joker has no number, so a deck with one is returned as card names.
    """
    numbers = [NUMBERED_CARDS.index(card) + 1 for card in cards if card in NUMBERED_CARDS]
    if len(numbers) < len(cards) or len(cards) > len(NUMBERED_CARDS):
        return np.array([str(card) for card in cards], dtype=object)
    if numbers.count(53) == 2:  # the jokers are equal, so both got 53; renumber the second
        numbers[numbers.index(53, numbers.index(53) + 1)] = 54
    return np.array(numbers, dtype=float)


def _matlab_cards(
    variables: dict[str, NDArray[Any]], name: str, variable: str | None, order: str | None
) -> list[CardText]:
    """Choose the variable that holds the deck, or the two that hold hands, and return the cards."""
    pictures = mat_files.picture_decks(variables)
    grids = {key: _as_rows(value) for key, value in variables.items() if key not in pictures}
    decks = [key for key, rows in grids.items() if count_words(rows) in MATLAB_DECK_SIZES]
    chosen = [one_of("variable", variable, variables)] if variable else decks or pictures[:1]
    if not variable and grids.get("hand1") and grids.get("hand2"):
        chosen = ["hand1", "hand2"]
    elif not variable and decks and len(decks + pictures) > 1:
        raise ambiguity_error(f"{name} holds several decks.", "variable", decks + pictures)
    if not chosen:
        raise WarlabError(
            f"{name} holds no deck of numbers or names. Structs, tables and strings aren't read:"
            " use cellstr, or card numbers."
        )
    if chosen[0] in pictures:
        return [(str(card), 1) for card in mat_files.PICTURE_DECKS[chosen[0]]]
    # A matrix can be read in two orders, unless it is one row, one column, or a row for each card.
    if order is None and any(1 < len(grids[k]) < 52 and grids[k][0].cell(1) for k in chosen):
        raise ambiguity_error(f"{name} {TWO_ORDERS}", "order", ORDERS)
    return [word for k in chosen for word in find_cards(grids[k], f"{k} in {name}", None, order)]


def _as_rows(value: NDArray[Any]) -> list[Row]:
    """Convert a MATLAB variable to rows of text; or to none, if it can't be a list of cards."""
    if value.ndim > 2 or not 0 < value.size <= MAX_WORDS:
        return []
    rows = enumerate(value.reshape(len(value), -1), start=1)
    return [Row(n, [str(x.item()) if x.size == 1 else "?" for x in row]) for n, row in rows]


def _as_deck(words: list[CardText], name: str) -> Hand:
    """Make a whole deck. Numbers are read as ranks, or as card numbers if many are above 15."""
    numbers = [parse_integer(text) for text, _ in words]
    numbered = sum(number is not None and number > JOKER for number in numbers) > len(words) / 4
    cards = []
    for (text, line), number in zip(words, numbers, strict=True):
        try:
            if number is None:
                cards.append(Card(text))
            elif numbered:
                cards += Hand.from_numbers([number])
            elif number == WINDMILL:  # Card(0) is a Windmill, but in a file a 0 is probably a typo
                raise WarlabError('Ranks run from 2 to 14, the ace; a Windmill is "Windmill".')
            else:
                rank = ACE if number == 1 and ACE not in numbers else number
                cards.append(Card("Joker" if rank == JOKER else rank))
        except WarlabError as error:
            problem = f"{quote(text if number is None else number)} is not a card"
            advice = str(error).removeprefix(f"{problem}.").strip()
            raise WarlabError(f"{problem} (line {line} of {name}). {advice}") from None
    return _check_whole_deck(Hand(cards), f"{name}, with the {len(cards)} cards that were found,")


def _check_whole_deck(cards: Hand, name: str) -> Hand:
    """Return the cards if they include each of the 52 exactly once, or else name the faults."""
    found = Counter(card for card in cards if card.rank not in (JOKER, WINDMILL))
    expected = Counter(NUMBERED_CARDS[:52])
    # Unless most cards have a suit, take the deck as ranks alone, and expect four of each rank.
    if sum(times for card, times in found.items() if card.suit) <= found.total() / 2:
        expected = Counter(Card(card.rank) for card in expected)
    faults = {"Doubled or extra": found - expected, "Missing": expected - found}
    listed = [f"{fault}: {Hand(wrong.elements())}." for fault, wrong in faults.items() if wrong]
    if listed:
        raise WarlabError(f"{name} is not a whole deck of 52. {' '.join(listed)}")
    return cards
