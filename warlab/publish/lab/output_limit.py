"""An IPython extension that cuts a flood of output short, before it freezes the browser's tab."""

import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

LINE = 100  # this many characters count as a line
LAST_LINES = 10
PAUSE = 1  # second. After one, such as a wait at input(), the flood is over.
TOO_MUCH = "\n[Too much output, so some is left out. If this cell never ends, press ■.]\n"


class Gate:
    """Lets through `at_once` lines or pictures in a rush, and `a_second` for ever."""

    def __init__(self, *, at_once: float, a_second: float) -> None:
        self.at_once, self.a_second = at_once, a_second
        self.say = sys.stdout.write
        self.room = at_once
        self.last_time = time.monotonic()
        self.left_out = ""  # only the end of it

    def admits(self, amount: float) -> bool:
        waited = time.monotonic() - self.last_time
        if self.room < 0 and waited > PAUSE:
            self.reopen()
        if self.room >= 0:
            self.room = min(self.room + waited * self.a_second, self.at_once) - amount
            if self.room < 0:
                self.say(TOO_MUCH)
        self.last_time = time.monotonic()
        return self.room >= 0

    def write(self, plain_write: Callable[[str], object], text: str) -> int:
        if self.admits(text.count("\n") + len(text) / LINE):
            plain_write(text)
        else:
            self.left_out = (self.left_out + text)[-LAST_LINES * LINE :]
        return len(text)

    def show(self, plain_show: Callable[..., object], *what: object, **options: object) -> None:
        if self.admits(1):
            plain_show(*what, **options)

    def reopen(self) -> None:
        """End a flood, and show its last lines, where the answer often is."""
        if self.left_out:
            last_lines = self.left_out.splitlines(keepends=True)[-LAST_LINES:]
            self.say("[It ended with:]\n" + "".join(last_lines))
        self.room, self.left_out = self.at_once, ""


def load_ipython_extension(shell: Any) -> None:
    """Text and pictures have a gate each, so that a flood of prints hides no chart."""
    text, pictures = Gate(at_once=2000, a_second=50), Gate(at_once=300, a_second=30)
    for stream in (sys.stdout, sys.stderr):
        stream.write = partial(text.write, stream.write)  # type: ignore[method-assign]
    shell.display_pub.publish = partial(pictures.show, shell.display_pub.publish)
    shell.display_pub.clear_output = partial(pictures.show, shell.display_pub.clear_output)
    shell.events.register("post_execute", text.reopen)
    shell.events.register("post_execute", pictures.reopen)
    shell._tee = lambda channel: nullcontext()  # or IPython keeps all that is printed in memory


def add_to_kernels(specs: Any) -> None:
    """Make every IPython that this KernelSpecManager describes load the extension."""
    plain_spec = specs.get_kernel_spec

    def get_kernel_spec(name: str) -> Any:
        spec = plain_spec(name)
        if "ipykernel_launcher" in spec.argv:
            spec.argv.append(f"--ext={__name__}")
        return spec

    specs.get_kernel_spec = get_kernel_spec
