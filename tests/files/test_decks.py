import random
import subprocess

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

import warlab as wl
from tests.support import layouts
from tests.support.needs import program
from tests.support.saving import SAVED_WAYS
from warlab.cards import RANK_LABELS, SUIT_NAMES, SUIT_SYMBOLS

ORDER = wl.randperm(52, seed=3)
DECK = wl.Hand.from_numbers(ORDER)
NAMES = [str(card) for card in DECK]
RANKS_AND_SUITS = [f"{RANK_LABELS[card.rank]},{SUIT_NAMES[card.suit]}" for card in DECK]

LAYOUTS = {
    "a column": "\n".join(NAMES),
    "a column with a heading": "\n".join(["Card", *NAMES]),
    "a row": ",".join(NAMES),
    "words in a line": " ".join(NAMES),
    "full names": "\n".join(card.name for card in DECK),
    "rank and suit": "\n".join(["Rank,Suit", *RANKS_AND_SUITS]),
    "numbered rows": "\n".join(["No,Card", *(f"{i},{n}" for i, n in enumerate(NAMES, 1))]),
    "card numbers": "\n".join(map(str, ORDER)),
    "card numbers in a row": ",".join(map(str, ORDER)),
    "pasted from MATLAB": f"deck = [{' '.join(map(str, ORDER))}];",
    "two hands": "\n".join(["hand1,hand2", *map(",".join, zip(NAMES, NAMES[26:], strict=False))]),
}


def load(tmp_path, data, name="deck.csv", **hints):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return wl.load_deck(tmp_path / name, **hints)


@pytest.mark.parametrize("way", SAVED_WAYS)
def test_each_layout_reads_the_same_however_it_was_saved(way, tmp_path):
    for layout, text in LAYOUTS.items():
        assert load(tmp_path, SAVED_WAYS[way](text + "\n")) == DECK, layout


def test_suit_symbols_and_ranks_alone(tmp_path):
    symbols = [name[:-1].replace("10", "T") + SUIT_SYMBOLS[name[-1]][0] for name in NAMES]
    assert load(tmp_path, " ".join(symbols)) == DECK
    for ranks in (DECK.ranks, (ORDER - 1) % 13 + 1):
        assert load(tmp_path, ",".join(map(str, ranks))).ranks == DECK.ranks


def test_excel(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Rank,Suit", *RANKS_AND_SUITS]:
        book.active.append(row.split(","))
    book.save(tmp_path / "deck.xlsx")
    assert wl.load_deck(tmp_path / "deck.xlsx") == DECK


@pytest.mark.parametrize("ending", ["txt", "csv", "mat"])
@pytest.mark.parametrize("extras", ["", "Joker Joker", "Joker Windmill"])
def test_what_is_saved_loads(ending, extras, tmp_path):
    wl.save_deck(DECK + extras, tmp_path / f"my déck.{ending}")
    assert wl.load_deck(tmp_path / f"my déck.{ending}") == DECK + extras


@pytest.mark.parametrize(
    "variables",
    [
        {"deck": ORDER, "n": 52},
        {"d": ORDER.astype(float).reshape(52, 1)},
        {"hand2": ORDER[26:], "hand1": ORDER[:26]},
        {"names": np.array(NAMES, dtype=object)},
    ],
)
def test_matlab_variables(variables, tmp_path):
    savemat(tmp_path / "deck.mat", variables, do_compression=True)
    assert wl.load_deck(tmp_path / "deck.mat") == DECK


def test_a_doubled_and_a_missing_card_are_both_named(tmp_path):
    with pytest.raises(wl.WarlabError, match=r"Doubled or extra: KS\. Missing: QH"):
        load(tmp_path, LAYOUTS["a column"].replace("QH", "KS"))


def test_a_typo_is_named_with_its_line(tmp_path):
    with pytest.raises(wl.WarlabError) as error:
        load(tmp_path, "\n".join([*NAMES[:3], "1O", *NAMES[4:]]))
    assert str(error.value) == '"1O" is not a card (line 4 of deck.csv). Did you mean "10"?'


def test_what_is_ambiguous_names_the_argument_that_settles_it(tmp_path):
    two_columns = LAYOUTS["two hands"].removeprefix("hand1,hand2\n")
    with pytest.raises(wl.WarlabError, match='order="columns"'):
        load(tmp_path, two_columns)
    assert load(tmp_path, two_columns, order="columns") == DECK
    savemat(tmp_path / "two.mat", {"deck": np.arange(1, 53), "shuffled": ORDER})
    with pytest.raises(wl.WarlabError, match="variable="):
        wl.load_deck(tmp_path / "two.mat")
    assert wl.load_deck(tmp_path / "two.mat", variable="shuffled") == DECK


def test_version_7_3_is_refused_with_the_line_that_fixes_it(tmp_path):
    with pytest.raises(wl.WarlabError, match=r"save\('new.mat', 'deck', '-v7'\)"):
        load(tmp_path, b"MATLAB 7.3 MAT-file".ljust(512) + b"\x89HDF\r\n", "new.mat")


def test_the_original_courses_file_of_card_pictures(vectors):
    assert wl.load_deck(vectors / "CardDeck.mat") == wl.new_deck()
    blue = wl.load_deck(vectors / "CardDeck.mat", variable="BlueDeck")
    assert str(blue[:5]) == "AC AS AH AD 2C"
    assert len(wl.plot_hand(blue[:5], pictures=vectors / "CardDeck.mat").images) == 5


def test_octave_plays_our_deck_to_the_same_score_and_we_read_what_it_saves(tmp_path):
    wl.save_deck(DECK, tmp_path / "deck.mat")
    (tmp_path / "war.m").write_bytes(wl.data_file("war.m").read_bytes())
    script = "shuffle = false; war; save('hands.mat', 'hand1', 'hand2', '-v7');"
    script += (
        "save('text.mat', 'deck'); save('-ascii', 'deck.txt', 'deck'); csvwrite('d.csv', deck)"
    )
    command = [program("octave-cli", "octave"), "--norc", "--eval", script]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Score: {} to {}".format(*wl.play(deck=DECK).score) in printed
    for name in ("hands.mat", "deck.txt", "d.csv"):
        assert wl.load_deck(tmp_path / name) == DECK
    with pytest.raises(wl.WarlabError, match=r"Octave's text format.*'-v7'"):
        wl.load_deck(tmp_path / "text.mat")


def test_a_known_deck_laid_out_at_random_comes_back(tmp_path):
    chance = random.Random(1)
    for _ in range(100):
        rows, deck = layouts.deck(chance)
        data = layouts.saved(rows, chance.choice([*",,,;;;\t\t\t", "xlsx"]))
        assert load(tmp_path, data) == deck, rows
