"""An IPython extension that limits a cell's output, so an endless loop can't freeze the browser."""

import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

CHARACTERS_PER_LINE = 100  # long text without line breaks counts as several lines
LAST_LINES = 10  # how much of the dropped text is shown at the end
PAUSE = 1  # seconds without output, such as a wait at input(), after which output is shown again
TOO_MUCH = "\n[Too much output, so some is left out. If this cell never ends, press ■.]\n"


class RateLimiter:
    """Allows up to `burst` items of output at once, and `per_second` items a second after that.

    An item is a line of text or a picture. Each one is subtracted from an allowance, which refills
    with time (a "token bucket"). Once the allowance is used up, all output is dropped until the
    code stops printing for a moment, or the cell ends.
    """

    def __init__(self, *, burst: float, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self.write_notice = sys.stdout.write  # the original method, which is not limited
        self.allowance = burst  # negative while output is being dropped
        self.last_time = time.monotonic()
        self.dropped_tail = ""  # the end of the text that was dropped

    def allows(self, amount: float) -> bool:
        """Count this many items of output, and return whether they may be shown."""
        waited = time.monotonic() - self.last_time
        if self.allowance < 0 and waited > PAUSE:
            self.reset()
        if self.allowance >= 0:
            self.allowance = min(self.allowance + waited * self.per_second, self.burst) - amount
            if self.allowance < 0:
                self.write_notice(TOO_MUCH)
        self.last_time = time.monotonic()
        return self.allowance >= 0

    def write(self, original_write: Callable[[str], object], text: str) -> int:
        """Replace a stream's `write` method: pass the text on, unless it is over the limit."""
        if self.allows(text.count("\n") + len(text) / CHARACTERS_PER_LINE):
            original_write(text)
        else:
            self.dropped_tail = (self.dropped_tail + text)[-LAST_LINES * CHARACTERS_PER_LINE :]
        return len(text)

    def show(self, original_show: Callable[..., object], *args: object, **kwargs: object) -> None:
        """Replace a method that displays or clears a picture: call it, unless over the limit."""
        if self.allows(1):
            original_show(*args, **kwargs)

    def reset(self) -> None:
        """Allow output again, and show the last lines dropped, which often hold the result."""
        if self.dropped_tail:
            last_lines = self.dropped_tail.splitlines(keepends=True)[-LAST_LINES:]
            self.write_notice("[It ended with:]\n" + "".join(last_lines))
        self.allowance, self.dropped_tail = self.burst, ""


def load_ipython_extension(shell: Any) -> None:
    """Limit text and pictures separately, so that too much printing never hides a chart."""
    text, pictures = RateLimiter(burst=2000, per_second=50), RateLimiter(burst=300, per_second=30)
    for stream in (sys.stdout, sys.stderr):
        stream.write = partial(text.write, stream.write)  # type: ignore[method-assign]
    shell.display_pub.publish = partial(pictures.show, shell.display_pub.publish)
    shell.display_pub.clear_output = partial(pictures.show, shell.display_pub.clear_output)
    shell.events.register("post_execute", text.reset)
    shell.events.register("post_execute", pictures.reset)
    # IPython's _tee keeps a copy of everything printed, so an endless loop would fill the memory.
    # Replace it with a function that does nothing.
    shell._tee = lambda channel: nullcontext()


def add_to_kernels(specs: Any) -> None:
    """Make every IPython kernel that this KernelSpecManager describes load the extension."""
    original_get_kernel_spec = specs.get_kernel_spec

    def get_kernel_spec(name: str) -> Any:
        spec = original_get_kernel_spec(name)
        if "ipykernel_launcher" in spec.argv:
            spec.argv.append(f"--ext={__name__}")
        return spec

    specs.get_kernel_spec = get_kernel_spec
