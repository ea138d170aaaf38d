"""Fallback fonts, so that Chinese, Japanese and Korean names aren't drawn as empty boxes."""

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
    """Let the non-ASCII text in `artist` take missing characters from the fallback fonts."""
    for text in artist.findobj(Text):
        if not text.get_text().isascii():
            # matplotlib would log a warning about each font that isn't installed.
            installed = font_manager.get_font_names()
            fallbacks = [name for name in FALLBACK_FONTS if name in installed]
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *fallbacks])))
