"""The viewer's sentences, and the card that it outlines, on deals small enough to work by hand."""

import pytest
from hypothesis import given

import warlab as wl
from tests.support.generators import games
from warlab.views.web.viewer import sentence_at, viewer_data

NAMES = ("Ann", "Bo")
BY_CARDS = wl.PointsRules(scoring="cards")


def two_beats_ace(rank, other):
    return rank == 2 if {rank, other} == {2, 14} else rank > other


def only_aces_win(rank, other):
    return rank == 14 and other != 14


def limit(at_limit):
    return wl.WarRules(max_rounds=1, at_limit=at_limit)


# Each case: the rules, the hands, a round's number, its sentence, and the card that is outlined.
ROUNDS = [
    ("classroom", "3 5/9 4", 1, "Bo scored: the nine beat the three.", "nine"),
    ("classroom", "3 5/3 4", 1, "Nobody scored: the three tied the three.", None),
    ("classroom", "3 5/3 4", 2, "Ann won, 1 point to 0.", "five"),
    (BY_CARDS, "3 5 2/3 4 2", 1, "They wait for a round with a winner.", None),
    (BY_CARDS, "3 5 2/3 4 2", 2, "Ann captured 4 cards: the five beat the four.", "five"),
    (BY_CARDS, "3 5 2/3 4 2", 3, "a winner. None came. Ann won, 4 points to 0.", None),
    ("standard", "5/5 9", 1, "War! Bo took 2 cards: Ann had too few cards to fight.", None),
    ("standard", "5 9/5", 1, "War! Ann took 2 cards: Bo had too few cards to fight.", None),
    ("standard", "7/7", 1, "Each player had too few cards to fight it", None),
    ("take_all", "A 2/A 3", 1, "War! Bo took 4 cards: the three beat the two.", "three"),
    (wl.WarRules(when_short="reuse"), "5/5 2", 1, "Ann took 3 cards: the five beat", "five"),
    ("dutch", "Windmill 2/5 9", 1, "the two beat the nine, because low beats high", "two"),
    (wl.WarRules(beats=two_beats_ace), "A 5/2 4", 1, "two beat the ace, by our own rule", "two"),
    (wl.PointsRules(beats=only_aces_win), "9/3", 1, "nine tied the three, by our own rule", None),
    (wl.WarRules(beats=only_aces_win), "9 A/3 4", 1, "nine tied the three, by our own rule", "ace"),
    (wl.PointsRules(aces="low"), "A/2", 1, "two beat the ace, because aces are low", "two"),
    (limit("most_cards"), "3 5/9 4", 1, "Bo won at the limit of 1 round, 3 cards to 1.", "nine"),
    (limit("draw"), "3 5/9 4", 1, "A draw at the limit of 1 round: Ann held 1 card,", "nine"),
    (limit("cut_off"), "3 5/9 4", 1, "Cut off after 1 round, unfinished", "nine"),
    (limit("draw"), "3/9 4", 1, "Bo won every card in 1 round.", "nine"),
    ("beggar", "Q 2/3 4 5", 1, "Ann took 3 cards: the queen demanded 2 cards, and Bo", "queen"),
]


@pytest.mark.parametrize(("rules", "hands", "number", "words", "ringed"), ROUNDS)
def test_what_is_said_and_ringed(rules, hands, number, words, ringed):
    data = viewer_data(wl.play(rules, hands=hands.split("/"), seed=1), NAMES)
    sentence, _, _, glow, _, *table = data["rounds"][number]
    assert words in data["sentences"][sentence]
    assert ringed == (None if glow is None else data["cards"][table[glow] // 4]["name"])


def neighbours_tie(rank, other):
    return rank > other + 1


OWN_TIE = "the nine tied the ten, by our own rule"


@pytest.mark.parametrize(
    ("settings", "hands", "words"),
    [
        ({}, "5 9 K/5 10 2", f"Double war! At first the five tied the five; then {OWN_TIE}. Ann"),
        ({}, "9 5 K/10 5 2", f"At first {OWN_TIE}; then the five tied the five. Ann"),
        ({}, "9 9 9 K/10 10 10 2", f"At first {OWN_TIE}; then {OWN_TIE}; then {OWN_TIE}. Ann"),
        ({}, "5 9 9 9 K/5 10 10 10 2", "4 wars in a row! Our own rule made 3 of the ties. Ann"),
        ({}, "5 9 K/5 9 2", "Double war! Ann took"),
        ({}, "5 9/5 10", f"then {OWN_TIE}. Each player had too few cards"),
        ({"face_down": 1}, "5 3 9 3 K/5 4 10 4 2", f"the five tied the five; then {OWN_TIE}. Ann"),
        ({"when_short": "reuse"}, "9/9 10 2", f"the nine tied the nine; then {OWN_TIE}. Ann"),
        ({"windmills": 1}, "Windmill 9 K/5 10 2", f"tied the five; then {OWN_TIE}. Bo"),
        ({"windmills": 1}, "Windmill K/5 2", "War! 1 Windmill turned the wind. Bo"),
    ],
)
def test_every_tie_that_our_own_rule_made_is_explained(settings, hands, words):
    rules = wl.WarRules(**{"face_down": 0, "beats": neighbours_tie, **settings})
    assert words in sentence_at(wl.play(rules, hands=hands.split("/"), seed=1), 1, NAMES)


def test_open_piles_show_the_pickup():
    game = wl.play(wl.WarRules(pickup="newest_first"), hands=["9 5", "3 4"])
    data = viewer_data(game, NAMES)
    assert [data["cards"][card]["name"] for card in data["piles"][1][0]] == [
        "five",
        "three",
        "nine",
    ]


def test_nobody_is_asked_to_remember_piles_that_are_face_down():
    rules = wl.WarRules(pickup="seat_order")
    small = wl.play(rules, hands=["2 4", "5 3"])
    assert "Remember this position" in sentence_at(small, 2, NAMES)
    results = wl.simulate(rules, games=50, seed=1)
    full = results.game((results.ending == "cycle").argmax())
    said = sentence_at(full, full.rounds - full.cycle_length, NAMES)
    assert "Remember" not in said and "same order again" in said


@given(games())
def test_each_sentence_names_the_player_who_took_the_round(game):
    for played in game.history[:20]:
        if played.winner:
            said = sentence_at(game, played.number, NAMES)
            verbs = ("took", "scored", "captured")
            assert any(f"{NAMES[played.winner - 1]} {verb}" in said for verb in verbs)
