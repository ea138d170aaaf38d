import random
import re
from collections import Counter, defaultdict, deque
from enum import Enum, IntEnum
from fractions import Fraction
from html import unescape

import numpy as np
import pytest

import warlab as wl
from warlab.teaching.watch.introspection import as_text, first_items
from warlab.teaching.watch.variables import Cards


def who_won(pile1, pile2):
    return 1 if pile1 else 2 if pile2 else 0


def my_war(pile1, pile2):
    while pile1 and pile2:
        card1 = pile1.pop(0)
        card2 = pile2.pop(0)
        print(card1, "<v>", card2)
        if card1 > card2:
            pile1.extend([card1, card2])
        else:
            pile2.extend([card2, card1])
    return who_won(pile1, pile2)


def snapshot_text(view):
    return unescape(re.sub("<.*?>", "", view._snapshot()[0]))


def test_each_step_has_the_line_about_to_run_and_the_variables():
    hand1, hand2 = [13, 5], [3]
    view = wl.watch(my_war, hand1, hand2)
    first = my_war.__code__.co_firstlineno
    assert [step.line - first for step in view.steps] == [1, 2, 3, 4, 5, 6, 1, 9, -3, -3, 9]
    assert view.steps[0].variables == {"pile1": [13, 5], "pile2": [3]}
    assert view.steps[2].variables == {"pile1": [5], "pile2": [3], "card1": 13}
    assert view.steps[6].variables["pile1"] == [5, 13, 3]
    assert (view.result, hand1, hand2) == (1, [13, 5], [3])


def test_the_snapshot_shows_the_step_with_what_was_printed_by_then(capsys):
    view = wl.watch(my_war, wl.Hand("K 5"), wl.Hand("3"))
    assert "Your function returns 1." in snapshot_text(view) and "13 <v> 3" in snapshot_text(view)
    assert 'alt="five, king, three"' in view._snapshot()[0]
    view.step = 3
    assert re.search(r"▶ *\d+ +print", snapshot_text(view)) and "13 <v> 3" not in snapshot_text(
        view
    )
    view.step = 9
    assert "who_won returns 1." in snapshot_text(view)
    with pytest.raises(wl.WarlabError, match="from 0 to 10"):
        view.step = 11
    assert capsys.readouterr().out == ""


class PlayingCard:
    def __init__(self, rank):
        self.rank = rank

    def __repr__(self):
        raise AssertionError("watch must not run the student's code")


class Player:
    def __init__(self, ranks):
        self.pile = deque(PlayingCard(rank) for rank in ranks)
        self.name = "Ana"


def test_what_is_drawn_as_cards():
    def game(hand):
        scores = [0, 0]
        scores[:] = 2, 3
        queue, array, piles = deque(hand), np.array(hand), {1: hand, 2: []}
        player, cards, nested = Player(hand), list(wl.Hand("AS")), [2, [3]]
        return scores, queue, array, piles, player, cards, nested

    variables = wl.watch(game, [13, 5]).steps[-1].variables
    assert {name: value for name, value in variables.items() if isinstance(value, Cards)} == {
        **dict.fromkeys(["hand", "queue", "array", "piles[1]"], [13, 5]),  # noqa: RUF024
        "piles[2]": [],
        "player.pile": list(wl.Hand("K 5")),
        "cards": [wl.Card("AS")],
    }
    texts = [variables[name] for name in ("scores", "player.name", "nested")]
    assert texts == ["[2, 3]", "'Ana'", "[2, [3]]"]


def test_an_error_is_the_last_step():
    def top(pile):
        return pile[0]

    view = wl.watch(lambda a, b: top(a) > top(b), [5], [])
    assert view.steps[-1].line == top.__code__.co_firstlineno + 1
    assert view.steps[-1].variables == {"pile": []}
    assert view.result is None and "IndexError" in snapshot_text(view)
    assert [step._note for step in view.steps if "top returns" in step._note] == ["top returns 5."]


def test_shuffles_are_the_same_each_time_and_the_global_generators_are_untouched():
    def shuffles(hand):
        random.shuffle(hand)
        return np.random.permutation(hand).tolist()

    before = random.getstate(), np.random.get_state()[1].tolist()
    assert len({str(wl.watch(shuffles, list(range(2, 15))).result) for _ in range(3)}) == 1
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_seed_gives_a_function_other_shuffles_and_repeats_warlabs_own():
    def deals():
        return random.random(), np.random.random(), wl.randperm(52).tolist()

    first, again, other = (wl.watch(deals, seed=seed).result for seed in (1, 1, 2))
    assert first == again and all(one != two for one, two in zip(first, other, strict=True))
    assert wl.randperm(52).tolist() != wl.randperm(52).tolist()


def test_an_untried_exercise_shows_one_sentence_and_no_widget(capsys):
    wl.watch(lambda hand, led: ..., [3, 8], None)._ipython_display_()
    shown = capsys.readouterr().out
    assert shown.startswith("Your function still returns the three dots.") and "Step" not in shown


def test_only_a_failure_is_told_before_the_last_step():
    assert wl.watch(my_war, [13], [3])._run["warning"] == ""
    assert "IndexError" in wl.watch(lambda pile: pile[1], [13])._run["warning"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((1, [2], [3]), "without brackets"), ((my_war,), "pile2"), ((max, [2, 3]), "wl.replay")],
)
def test_a_wrong_call_says_what_to_type(arguments, words):
    with pytest.raises(wl.WarlabError, match=words):
        wl.watch(*arguments)


def held(value):
    """The variables that are shown for a function that holds this value, as `it`."""

    def holds():
        it = value
        return it is None

    variables = wl.watch(holds).steps[-1].variables
    return {name: shown for name, shown in variables.items() if name.startswith("it")}


def made(kind, **attributes):
    thing = type(kind, (), {})()
    vars(thing).update(attributes)
    return thing


Rank = IntEnum("Rank", {"DEUCE": 2, "TEN": 9, "ACE": 1})
Suit = Enum("Suit", "CLUBS HEARTS")


@pytest.mark.parametrize(
    ("shape", "card"),
    [
        (made("Card", suit="Hearts", rank="Ten", value=10), "10H"),
        (made("Card", suit="Hearts", rank="Ace", value=13), "AH"),
        (made("Card", suit="Hearts", rank=9, face="10", face_up=True), "10H"),
        (made("Card", suit="s", value=1), "AS"),
        (made("Card", suit=2, rank=7), "7"),
        (made("Cards", name="Joker", suit="Hearts"), "Joker"),
        (made("Card", rank=Rank.TEN, suit=Suit.HEARTS), "10H"),
        (made("Card", rank=Rank.DEUCE, suit=Suit.CLUBS), "2C"),
        *((text, "10H") for text in ["10h", "10 of Hearts", "Hearts 10", "[10♥️]", "ten_of_hearts"]),
        *((text, "AS") for text in ["1S", "AS"]),
        (("H", "10"), "10H"),
        ([10, "Hearts"], "10H"),
        ((1, "♠"), "AS"),
        (("King", "Spades", 12), "KS"),
        ({"card": "ace of spades"}, "AS"),
        ({"suit": "red", "value": "KING", "code": "KH", "suit_name": "HEARTS"}, "KH"),
    ],
)
def test_a_card_is_drawn_in_any_shape(shape, card):
    assert held(shape) == {"it": wl.Card(card)}
    for pile in ([shape], deque([shape, shape]), (shape, shape, shape)):
        assert held(pile) == {"it": [wl.Card(card)] * len(pile)}


@pytest.mark.parametrize(
    ("pile", "cards"),
    [
        (["K", "10"], "K 10"),
        ([2, "J", 10, "A"], "2 J 10 A"),
        ([Rank.ACE, Rank.TEN] * 2, "A 10 A 10"),
        ([{"name": "King", "value": 12}, ("Ace", 1)] * 2, "K A K A"),
    ],
)
def test_a_pile_needs_no_suits(pile, cards):
    assert held(pile) == {"it": list(wl.Hand(cards))}


@pytest.mark.parametrize(
    "value",
    [
        *["Jack", "q", "7", "Hearts", "Ana plays the 10 of Hearts", "Round 5", Rank.TEN],
        ["Jack", "Ace"],
        ["Jack", "Ana", "Ace", "King"],
        ["Hearts", "Spades", "Clubs", "Diamonds"],
        list("HSCD"),
        list("1234"),
        list("23456789TJQKA"),
        ["Jack", 5],
        [("Jack", 3), ("Ace", 5)],
        [(13, 5), (3, 3), (7, 2), (9, 4)],
        (13, 5),
        {"J": 11, "Q": 12},
        {13: "Roi", 14: "As"},
        *["As", "Ah", [1, 2, 2, 1], [1, 14, 5]],
        {"name": "Jack", "score": 3},
        made("Player", name="Jack", value=5),
        made("CardGame", rank=5),
        made("Card", number=12),
        [("H", rank) for rank in range(13)],
    ],
    ids=as_text,
)
def test_what_is_not_surely_a_card_stays_text(value):
    assert {type(shown) for shown in held(value).values()} <= {str, int}


def drawn_as(view, name):
    """The names of the cards that the widget draws for a variable, each time that it changes."""
    values = [value for variable, value in view._run["variables"] if variable == name]
    return [" ".join(view._run["cards"][card]["name"] for card in value) for value in values]


def test_a_1_among_ranks_is_an_ace():
    def game():
        mine = [7, 1, 13, 4]
        yours = [9, 2]
        yours.append(mine.pop(1))
        scores = [0, 0]
        scores[:] = 1, 5

    view = wl.watch(game)
    assert drawn_as(view, "mine") == ["seven ace king four", "seven king four"]
    assert drawn_as(view, "yours") == ["nine two", "nine two ace"]
    assert view.steps[-1].variables == {"mine": [7, 13, 4], "yours": [9, 2, 1], "scores": "[1, 5]"}
    assert drawn_as(wl.watch(my_war, [1], [2]), "pile1")[0] == "ace"


def test_every_change_inside_a_value_is_noticed():
    def changes():
        piles = {"a": [[13, 5], [9]]}
        piles["a"][0].append(piles["a"][1].pop())
        piles["b"] = piles.pop("a")
        return piles

    assert [step.variables for step in wl.watch(changes).steps[1:4]] == [
        {"piles['a'][0]": [13, 5], "piles['a'][1]": [9]},
        {"piles['a'][0]": [13, 5, 9], "piles['a'][1]": []},
        {"piles['b'][0]": [13, 5, 9], "piles['b'][1]": []},
    ]


def test_a_pile_is_found_whatever_holds_it():
    for holder in (made("Cards", pile=[13, 5]), made("Deck", suit="H", rank="K", pile=[13, 5])):
        assert held(holder)["it.pile"] == [13, 5]
    team = made("Team", name="JD", names=["AS", "KC"], tournament=[13, 5])
    assert held(team) == {"it.name": "'JD'", "it.names": "['AS', 'KC']", "it.tournament": [13, 5]}


def test_cards_numbered_from_0_are_not_drawn_as_other_cards():
    deck = [made("Card", suit="H", rank=0)]
    deck += [type(deck[0])()]
    vars(deck[1]).update(suit="H", rank=5)  # a seven
    assert held({"deck": deck, "hand": deck[1:]})["it['hand'][0]"] == "Card(suit='H', rank=5)"


def test_a_card_that_is_changed_is_drawn_anew():
    def cheats():
        pile = [[5, "H"], made("Card", suit="S", rank=5)]
        pile[0][0] = pile[1].rank = 14
        return pile

    piles = [step.variables.get("pile") for step in wl.watch(cheats).steps]
    assert list(wl.Hand("5H 5S")) in piles and piles[-1] == list(wl.Hand("AH AS"))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Counter("aab"), "Counter({'a': 2, 'b': 1})"),
        (defaultdict(int, ties=2), "defaultdict({'ties': 2})"),
        (Fraction(1, 17), "Fraction(1, 17)"),
        ([10**5000], "[a huge number]"),
        (np.eye(2, dtype=int), "[[1, 0], [0, 1]]"),
        (list(range(1000, 2000)), f"{str(list(range(1000, 1015)))[:-1]}, ...] (1,000 items)"),
    ],
    ids=range(6),
)
def test_other_values_are_written_out(value, text):
    assert held(value) == {"it": text}


def test_awkward_values_still_give_steps():
    class UnspeakableError(Exception):
        def __str__(self):
            return self.missing

    def awkward(cards, numbers):
        huge = numbers[0]
        raise UnspeakableError(next(cards), huge)

    view = wl.watch(awkward, (rank for rank in [2, 3]), [10**5000])
    assert "huge = a huge number" in snapshot_text(
        view
    ) and "with UnspeakableError." in snapshot_text(view)


def test_cards_that_multiply_are_counted():
    def keeps_the_table(pile):
        table = []
        for _ in range(100):
            table.append(pile.pop(0))
            pile.extend(table)

    view = wl.watch(keeps_the_table, [13, 5, 9])
    assert view.steps[-1].variables["pile"].endswith(f"...] ({3 + sum(range(100)):,} cards)")


def test_none_of_the_students_code_is_run_to_show_values():
    def ran(self, *_):
        calls.append(self)

    calls = []
    hooks = dict.fromkeys(["__lt__", "__iter__", "__len__", "__repr__", "__getattr__"], ran)
    card = type("Card", (), {**hooks, "__slots__": ("rank", "suit")})
    first, second = card(), card()
    first.rank, second.rank = 5, 9
    pile = type("Pile", (list,), hooks)([13, 5])
    tally = type("Tally", (dict,), {**hooks, "items": ran})({first: 1})
    assert sorted(held({first, second})["it"], key=str) == list(wl.Hand("5 9"))
    assert held(pile) == {"it": [13, 5]} and held(tally) == {"it": "Tally({Card(rank=5): 1})"}
    assert held({card(), 0})["it"].startswith("set(") and calls == []


def test_a_big_set_is_not_read_to_its_end():
    class Counted(int):
        def __lt__(self, other):
            raise AssertionError("sorting it at every step would take quadratic time")

    assert first_items(set(range(10**5)), 3) == ([0, 1, 2], 10**5)
    assert held(set(map(Counted, range(1000))))["it"].endswith("(1,000 items)")


def test_a_comprehension_is_one_step():
    def doubles(hand):
        pairs = [[rank for rank in hand if rank > 2] for _ in hand]
        for rank in hand: pairs.append(rank)  # noqa: E701  # fmt: skip
        return pairs

    first = doubles.__code__.co_firstlineno
    assert [step.line - first for step in wl.watch(doubles, [13, 5]).steps] == [1, 2, 2, 2, 3, 3]
