"""The plots of one game, one round and one hand."""

import pytest
from hypothesis import given, settings
from matplotlib import pyplot
from matplotlib.colors import to_hex
from matplotlib.patches import FancyBboxPatch

import warlab as wl
from tests.support.generators import games
from warlab.views.card_art import HEIGHT, WIDTH, marks
from warlab.views.plots import hand as plot_hand
from warlab.views.plots import one_game as plot_game


def two_beats_ace(rank, other):
    return rank == 2 if {rank, other} == {2, 14} else rank > other


def cards_on(ax, deck):
    """(card, x, y) for each card drawn, known by the shapes and colours of its marks."""
    faces = {}
    for card in [*deck, None]:
        look = tuple((id(plot_hand._path(m.outline)), to_hex(m.colour)) for m in marks(card))
        faces[look] = str(card or "back")
    found, look, corner = [], (), None
    for patch in ax.patches:
        if isinstance(patch, plot_hand.MarkPatch):
            corner = corner if look else (patch.get_transform() - ax.transData).transform((0, 0))
            colour = patch.get_edgecolor() if patch.pen else patch.get_facecolor()
            look += ((id(patch.get_path()), to_hex(colour)),)
            if look in faces:
                found.append((faces[look], *corner.round(6)))
                look = ()
    return found


def rings_on(ax):
    boxes = [patch for patch in ax.patches if isinstance(patch, FancyBboxPatch)]
    return [box.get_bbox() for box in boxes if to_hex(box.get_facecolor()) == plot_game.GOLD]


@settings(max_examples=10)
@given(games())
def test_plot_game_follows_each_players_score(game):
    ax = wl.plot_game(game, names=("Ana", "Ben"))
    ends = {line.get_label(): line.get_ydata()[-1] for line in ax.lines[:2]}
    assert ends == {"Ana": game.score[0], "Ben": game.score[1]}
    pyplot.close(ax.figure)


def test_two_games_on_one_axes_are_told_apart():
    ax = wl.plot_game(wl.play(seed=1))
    wl.plot_game(wl.play(seed=2), ax=ax)
    lines = [line for line in ax.lines if line.get_label().startswith("Player")]
    assert len({line.get_color() for line in lines}) == len({x.get_label() for x in lines}) == 4


@pytest.mark.parametrize(
    ("rules", "hands", "rows", "ringed", "scores"),
    [
        ("classroom", ["3H", "KS"], ["3H", "KS"], "KS", ["0 points", "1 point"]),
        ("classroom", ["3H", "3S"], ["3H", "3S"], None, ["0 points", "0 points"]),
        (
            wl.PointsRules(scoring="cards"),
            ["9H", "3S"],
            ["9H", "3S"],
            "9H",
            ["2 points", "0 points"],
        ),
        (
            wl.WarRules(beats=two_beats_ace),
            ["2H", "AS"],
            ["2H", "AS"],
            "2H",
            ["2 cards", "0 cards"],
        ),
        (
            wl.WarRules(face_down=1),
            ["5H 2H 7H 8H", "5S 3S QS"],
            ["5H back 7H", "5S back QS"],
            "QS",
            ["1 card", "6 cards"],
        ),
        ("egyptian", ["3H 4H 9H", "JS 2S"], ["3H 4H", "JS"], "JS", ["1 card", "4 cards"]),
    ],
)
def test_a_round_shows_each_players_cards_and_rings_the_winners(rules, hands, rows, ringed, scores):
    game = wl.play(rules, hands=hands, seed=1)
    ax = wl.plot_round(game, 1, names=("Ana", "Ben"))
    cards = cards_on(ax, game.hand1 + game.hand2)
    words = {text.get_text(): text.get_position()[1] for text in ax.texts}
    for name, row, score in zip(["Ana", "Ben"], rows, scores, strict=True):
        beside = sorted((x, card) for card, x, y in cards if y < words[name] < y + HEIGHT)
        assert " ".join(card for _, card in beside) == row
        assert score in [
            t.get_text() for t in ax.texts if 0 < t.get_position()[1] - words[name] < 60
        ]
        assert f"{name} ({score})" in str(ax.figure)
    inside = [
        card
        for card, x, y in cards
        for ring in rings_on(ax)
        if ring.contains(x, y) and ring.contains(x + WIDTH, y + HEIGHT)
    ]
    assert inside == ([ringed] if ringed else [])


@pytest.mark.parametrize(
    "game",
    [
        wl.play(wl.WarRules(face_down=0), hands=["5 " * 30 + "6", "5 " * 31], seed=1),
        wl.play("dutch", hands=["Windmill 2 3 4 5", "6 7 8 9 Q"], seed=1),
    ],
)
def test_long_wars_sentences_and_names_fit_the_table(game):
    ax = wl.plot_round(game, 1, names=("Grandmother Wilhelmina", "x" * 40))
    ax.figure.draw_without_rendering()
    table = ax.bbox.padded(1)
    for drawn in [*ax.texts, *ax.patches[::20]]:
        assert all(table.contains(*corner) for corner in drawn.get_window_extent().corners())


def test_rounds_count_from_one_and_replace_each_other():
    game = wl.play(hands=["2H 3H", "4S 5S"])
    ax = wl.plot_round(game, 2, ax=wl.plot_round(game, 1))
    assert [card for card, _, _ in cards_on(ax, wl.new_deck())] == ["3H", "5S"]
    assert ax.get_title() == "Round 2 of 2: classroom rules"
    for number in (0, 3):
        with pytest.raises(wl.WarlabError, match="from 1 to 2"):
            wl.plot_round(game, number)


def test_numbered_cards_stand_over_their_index_in_hands_of_any_size():
    places = []
    for hand in (wl.deal(seed=7)[0], wl.Hand("AS 2H 3D")):
        ax = wl.plot_hand(hand, numbered=True)
        cards = cards_on(ax, hand)
        assert len(ax.texts) == len(hand)
        for number in ax.texts:
            over = [card for card, x, _ in cards if x < number.get_position()[0]][-1]
            assert over == str(hand[int(number.get_text())])
        ax.figure.draw_without_rendering()
        places.append(ax.transData.transform(ax.texts[2].get_position())[0])
    assert places[0] == pytest.approx(places[1], abs=1)
    assert "ace of spades, two of hearts, three of diamonds" in str(ax.figure)
