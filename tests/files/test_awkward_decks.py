"""Decks as teachers make them: each loads as it was meant, or gets a question or a reason."""

import json

import numpy as np
import pytest
from scipy.io import savemat

import warlab as wl

ORDER = wl.randperm(52, seed=3)
DECK = wl.Hand.from_numbers(ORDER)
NAMES = [str(card) for card in DECK]
HALVES = list(zip(NAMES[:26], NAMES[26:], strict=True))
SYMBOLS = str.maketrans({"C": "♣\ufe0e", "S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e"})


def lines(heading, row, cards=DECK):
    """A row for each card. `row` may hold {n}, {card}, {card.name}, {label} and {number}."""
    rows = [
        row.format(n=n, card=card, label=str(card)[:-1], number=ORDER[(n - 1) % 52])
        for n, card in enumerate(cards, start=1)
    ]
    return "\n".join([heading, *rows])


def grid(heading, cells, width, sign=","):
    """Cells that run down each column."""
    return "\n".join([heading, *map(sign.join, np.reshape(cells, (width, -1)).T)])


def dealt(heading, first, second, row="{owner},{card}"):
    """A row for each card as it is dealt, to each player in turn."""
    turns = [zip((first, second), pair, strict=True) for pair in HALVES]
    cards = [(owner, wl.Card(name)) for turn in turns for owner, name in turn]
    return "\n".join([heading, *(row.format(owner=owner, card=card) for owner, card in cards)])


CLEAR = {
    "a column of players": dealt("Player,Card", 1, 2),
    "a column of players, with no heading": dealt("", "Player 1", "Player 2"),
    "a column of hands": dealt("Rank,Suit,Hand", 1, 2, "{card.rank},{card.suit},{owner}"),
    "player 2's rows first": "Player,Card\n"
    + "\n".join([f"2,{b}" for _, b in HALVES] + [f"1,{a}" for a, _ in HALVES]),
    "owners, one after the other": grid("Owner,Card", ["Ana"] * 26 + ["Bo"] * 26 + NAMES, 2),
    "colours": grid("Farbe,Karte", ["rot" if n[-1] in "HD" else "sw" for n in NAMES] + NAMES, 2),
    "symbols with an invisible mark": lines("", "{card}").translate(SYMBOLS),
    "ten as 0": lines("", "{card}").replace("10", "0"),
    "ten as 0 in a rank column": lines("rank,suit", "{label},{card.suit}").replace("10", "0"),
    "hands separated by spaces": grid("hand1 hand2", NAMES, 2, " "),
    "hands under a title": grid("Deal 7\nPlayer 1's cards,Player 2's cards", NAMES, 2),
    "hands in reverse": grid("Hand 2;Hand 1", NAMES[26:] + NAMES[:26], 2, ";"),
    "hands with a winner": "\n".join(["hand1,hand2,winner", *(f"{a},{b},1" for a, b in HALVES)]),
    "hand 2 first": f"Hand 2\n{' '.join(NAMES[26:])}\nHand 1\n{' '.join(NAMES[:26])}",
    "a form": lines("Timestamp,Card", "2026/09/01 10:{n}:00,{card}"),
    "notes": lines("Card,Notes", "{card},bent corner"),
    "a count": lines("Card", "{card}") + "\n52 cards",
    "a title with a year": lines("Deck 2026", "{card}"),
    "pandas": lines(",card", "{number},{card}"),
    "JSON, a card to a line": json.dumps([{"code": name} for name in NAMES], indent=1),
    "R": lines('"","x"', '"{n}","{card}"'),
    "German Excel": lines("Nr.;Karte", "{n};{number},00"),
    "suits first": lines("Suit\tRank", "{card.suit}\t{label}"),
    "words": lines("", "{card.name}").title(),
    "bullets": lines("", "• {card}"),
    "number and card separated by a space": lines("", "{n} {card}"),
    "number and card separated by a colon": lines("", "{n}: {card}"),
    "a Python list": str(NAMES),
    "a JSON list": json.dumps(NAMES, indent=2),
    "a NumPy array": repr(ORDER).removeprefix("array"),
    "a MATLAB cell": "deck = {" + ", ...\n".join(f"'{name}'" for name in NAMES) + "};",
    "MATLAB's display": "deck =\n Columns 1 through 26\n{}\n Columns 27 through 52\n{}".format(
        *("    ".join(map(str, half)) for half in (ORDER[:26], ORDER[26:]))
    ),
    "save -ascii": lines("", "   {number:.8e}"),
}

# These can be read in two ways. Each comes with the argument that gives DECK.
ASCII = [f"{number:.7e}" for number in ORDER]
UNCLEAR = {
    "save -ascii of 26 by 2": (grid("", ASCII, 2, "   "), {"order": "columns"}),
    "save -ascii of 13 by 4": (grid("", ASCII, 4, "   "), {"order": "columns"}),
    "two columns": (grid("", NAMES, 2, " "), {"order": "columns"}),
    "two players by name": (grid("Noah,Emma", NAMES, 2), {"order": "columns"}),
    "four piles": (grid("Pile 1,Pile 2,Pile 3,Pile 4", NAMES, 4), {"order": "columns"}),
    "two decks": (
        "\n".join(["Before,After", *map("{},{}".format, wl.new_deck(), DECK)]),
        {"column": "After"},
    ),
    "a sorted deck, and its shuffled numbers": (
        lines("Card,Shuffled", "{card},{number}", wl.new_deck()),
        {"column": "Shuffled"},
    ),
}

WRONG = {
    "owners by name": (dealt("Name,Card", "Ana", "Bo"), '"Name".* whose card.*sort the rows'),
    "a card with no owner": (dealt("Player,Card", 1, 2).replace("\n2,", "\n,", 1), "on line 3"),
    "owners in another language": (dealt("Spieler,Karte", 1, 2), "whose card"),
    "a doubled card": (lines("", "{card}").replace("QH", "KS").translate(SYMBOLS), "extra: KS"),
    "JSON objects": (json.dumps([{"rank": c.rank, "suit": c.suit} for c in DECK]), "isn't read"),
    "a total": (lines("Card,Value", "{card},{card.rank}") + "\nTotal,416", "Total.*line 54"),
    "ranks from 0": ("\n".join(["rank,suit", *(f"{c.rank - 2},{c.suit}" for c in DECK)]), "whole"),
    "a typo in the last line": ("\n".join([*NAMES[:51], "1O"]), "51 cards.*Missing: 5H"),
    "a typo in the first line": ("\n".join(["1O", *NAMES[1:]]), "51 cards.*Missing: 4S"),
    "a misspelt joker": ("\n".join([*NAMES[:9], "Jocker", *NAMES[9:]]), "line 10"),
    "a lost rank": (lines("rank,suit", "{label},{card.suit}").replace("4,S", ",S"), "Missing: 4S"),
    "a count first": (lines("52", "{card}"), "starts with the number of cards, 52"),
    "a count above suits and ranks": (lines("52", "{card.suit},{card.rank}"), "number of cards"),
    "a count above card numbers": ("52\n" + " ".join(map(str, ORDER)), "number of cards"),
    "suits and ranks on alternate lines": (lines("", "{card.suit}\n{label}"), "separate lines"),
    "ranks and suits on alternate lines": (lines("52", "{card.rank}\n{card.suit}"), "separate"),
    "a stray 0": (lines("", "{card.rank}") + "\n0", r"0 is not a card \(line 54"),
    "a picture": ("\x89PNG\r\n" + "\0" * 20, "isn't read"),
}


@pytest.fixture
def load(tmp_path):
    def load(text, **hints):
        (tmp_path / "deck.txt").write_bytes(text.encode())
        return wl.load_deck(tmp_path / "deck.txt", **hints)

    return load


@pytest.mark.parametrize("name", CLEAR)
def test_a_clear_deck_loads(name, load):
    assert load(CLEAR[name]) == DECK


@pytest.mark.parametrize("name", UNCLEAR)
def test_an_unclear_deck_gets_a_question_with_the_right_answer_in_it(name, load):
    text, hints = UNCLEAR[name]
    ((argument, answer),) = hints.items()
    with pytest.raises(wl.WarlabError, match=f'Say which.*{argument}="{answer}"'):
        load(text)
    assert load(text, **hints) == DECK


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_deck_gets_its_reason(name, load):
    text, reason = WRONG[name]
    with pytest.raises(wl.WarlabError, match=reason):
        load(text)


def test_a_workspace_with_pictures_and_a_shuffle_is_asked_about(tmp_path):
    pictures = np.empty(55, dtype=object)
    pictures[:] = [np.zeros((4, 3, 3), dtype=np.uint8) for _ in pictures]
    savemat(tmp_path / "all.mat", {"RedDeck": pictures, "deck": ORDER, "i": 26})
    with pytest.raises(wl.WarlabError, match='variable="deck" or variable="RedDeck"'):
        wl.load_deck(tmp_path / "all.mat")
    assert wl.load_deck(tmp_path / "all.mat", variable="deck") == DECK


def test_a_cell_array_of_structs_is_said_not_to_be_read(tmp_path):
    cards = np.array([{"rank": card.rank, "suit": card.suit} for card in DECK])
    savemat(tmp_path / "cards.mat", {"deck": cards, "n": 52})
    with pytest.raises(wl.WarlabError, match=r"Structs.* aren't read"):
        wl.load_deck(tmp_path / "cards.mat")
