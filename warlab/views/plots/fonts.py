"""Fallback fonts, so that Chinese, Japanese and Korean names aren't drawn as empty boxes."""

from unicodedata import east_asian_width

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.text import Text

# The fonts for these languages that come with Windows, macOS, ChromeOS and Linux.
FALLBACK_FONTS = (
    *("Microsoft YaHei", "Microsoft JhengHei", "Yu Gothic", "Meiryo", "Malgun Gothic"),
    *("PingFang SC", "Hiragino Sans GB", "Hiragino Sans", "Apple SD Gothic Neo"),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Noto Sans JP", "Noto Sans KR"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "IPAGothic", "NanumGothic"),
    *("Arial Unicode MS", "Droid Sans Fallback"),
)


def add_fallback_fonts(artist: Artist) -> None:
    """Give the fallback fonts to each text in `artist` that has East Asian characters."""
    for text in artist.findobj(Text):
        if any(east_asian_width(character) == "W" for character in text.get_text()):
            families = dict.fromkeys([*text.get_fontfamily(), *_installed_fallbacks()])
            text.set(fontfamily=list(families), fontweight="normal")  # few of them come in bold


def _installed_fallbacks() -> list[str]:
    """Return the fallback fonts to use. matplotlib warns of any missing font, or missing weight."""
    fonts = [font for font in font_manager.fontManager.ttflist if font.name in FALLBACK_FONTS]
    regular = [font for font in fonts if font.weight == 400]
    return sorted({font.name for font in regular or fonts}, key=FALLBACK_FONTS.index)
