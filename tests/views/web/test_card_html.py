import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import given

import warlab as wl
from tests.support.generators import games
from warlab.views.card_art import SUITS, marks
from warlab.views.timeline import piles
from warlab.views.web.viewer import viewer_data


def test_each_number_card_has_its_pips_and_two_indices():
    for card in wl.new_deck():
        pips = [mark for mark in marks(card) if mark.outline == SUITS[card.suit]]
        assert len(pips) - 2 == {11: 2, 12: 2, 13: 2, 14: 1}.get(card.rank, card.rank)


def test_nothing_is_upside_down_on_a_card_with_no_suit():
    assert all(mark.scale > 0 for rank in (6, 9) for mark in marks(wl.Card(rank)))


def test_a_picture_is_sound_svg_that_needs_no_font_and_has_words_for_a_screen_reader():
    html = wl.new_deck(jokers=1, windmills=1)._repr_html_()
    svg = unquote(re.search(r'src="data:image/svg\+xml,([^"]*)"', html)[1])
    elements = list(ElementTree.fromstring(svg).iter())
    assert {e.get("href")[1:] for e in elements if e.get("href")} <= {e.get("id") for e in elements}
    assert "<text" not in svg and 'alt="ace of clubs, two of clubs' in html


def test_four_colours():
    def colours():
        return len({marks(card)[-1].colour for card in wl.Hand("2C 2S 2H 2D")})

    wl.four_colours()
    four = colours()
    wl.four_colours(False)
    assert (four, colours()) == (4, 2)


@pytest.mark.slow
@given(games())
def test_the_viewer_is_given_every_card_and_score(game):
    data = viewer_data(game, ("A", "B"))
    for played, (_, score1, score2, _, _, *table) in zip(
        game.history, data["rounds"][1:], strict=True
    ):
        assert (score1, score2) == played.score
        shown = [(code % 2 + 1, data["cards"][code // 4]["name"], code & 2 > 0) for code in table]
        assert shown == [(player, card.name, up) for player, card, up in played.table]
    assert list(piles(game))[-1] == [list(hand) for hand in game.final_hands]


@pytest.mark.slow
@pytest.mark.parametrize(("rounds", "limit"), [(2_000, 500_000), (100_000, 4_000_000)])
def test_a_long_game_makes_a_small_page(rounds, limit, tmp_path):
    game = wl.play(wl.WarRules(face_down=0, pickup="as_laid", max_rounds=rounds), seed=1)
    game.save(tmp_path / "game.html")
    assert game.rounds == rounds and (tmp_path / "game.html").stat().st_size < limit


def test_names_stay_text_in_tables():
    html = wl.tournament({"<b>$x$": lambda hand, led: hand[0]}, deals=2)._repr_html_()
    assert "&lt;b&gt;<span>$</span>x<span>$</span>" in html
