"""Names in Chinese or Japanese are drawn with an installed font that has their characters."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

import warlab as wl

NAMES = ("太郎", "花子")


@pytest.fixture
def japanese_font(tmp_path, monkeypatch):
    """Install a tiny font with a well-known name, which draws each character as a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((400, 800)), pen.lineTo((800, 0)), pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): "triangle" for character in "".join(NAMES)})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "IPAGothic", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "font.ttf")
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    font_manager.fontManager.addfont(tmp_path / "font.ttf")


@pytest.mark.slow
@pytest.mark.filterwarnings("error:Glyph")  # matplotlib's warning about a missing character
def test_no_character_is_missing_from_any_chart(japanese_font, caplog):
    game = wl.play(seed=1)
    for ax in (
        wl.plot_game(game, names=NAMES),
        wl.plot_round(game, 1, names=NAMES),
        wl.plot_wins([(14, 10)], names=NAMES),
        wl.plot_scores([14], names=NAMES),
        wl.plot_lengths(dict.fromkeys(NAMES, (1, 2))),
        wl.compare(dict.fromkeys(NAMES, (1, 2))).plot(),
        wl.plot_hand("AS", title=NAMES[0]),
    ):
        ax.figure.draw_without_rendering()
        assert NAMES[0] in str(ax.figure)
    assert "findfont" not in caplog.text
