"""The colours that all views share, and escaping of text for HTML."""

from html import escape

# Mid-tones, which show on both a white and a black background.
BLUE, ORANGE, GREY, GREEN, PINK = "#2b8cd6", "#e08600", "#999999", "#009e73", "#cc5a9b"
PLAYER_COLOURS = (BLUE, ORANGE)


def escape_text(text: str) -> str:
    """Escape text for HTML, so that neither the browser nor Jupyter's MathJax interprets it."""
    # MathJax would draw the text between two dollar signs, or after a backslash, as a formula. It
    # doesn't look across HTML elements, so each of those characters goes in a span of its own.
    return "".join(f"<span>{c}</span>" if c in "$\\" else escape(c) for c in text)
