"""Capturing what a watched program prints. Very long output keeps its start and its end."""

from io import StringIO

from warlab.user_code.guard import MAX_PRINTED, CapturedOutput

GAP_NOTICE = "\n[... The middle of the output is left out. ...]\n"


class PrintedOutput(CapturedOutput):
    """Keeps the last MAX_PRINTED characters of the output, as well as the first MAX_PRINTED."""

    def __init__(self) -> None:
        super().__init__()
        self.length = 0  # characters written so far, including any that were left out
        self._left_out = 0
        self._end = StringIO()

    def write(self, text: str) -> int:
        """Add the text to the start while there is room, and after that to the end."""
        if self.length + len(text) > MAX_PRINTED:
            self._end.write(text[max(0, MAX_PRINTED - self.length) :])
            if self._end.tell() > 2 * MAX_PRINTED:  # trimming at every write would be slow
                self._left_out += self._end.tell() - MAX_PRINTED
                self._end = StringIO(self._end.getvalue()[-MAX_PRINTED:])
                self._end.seek(MAX_PRINTED)
        self.length += len(text)
        return super().write(text)

    def text(self) -> str:
        """Return all that was kept, with a notice in place of anything that was left out."""
        return self.getvalue() + (GAP_NOTICE if self._left_out else "") + self._end.getvalue()

    def position_in_text(self, length: int) -> int:
        """Return how much of `text()` to show at a step where `length` characters were printed."""
        if length <= MAX_PRINTED or not self._left_out:
            return length
        return max(MAX_PRINTED, length - self._left_out) + len(GAP_NOTICE)
