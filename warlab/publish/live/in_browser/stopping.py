"""Python's half of ■. worker.js turns a press into the signal that Ctrl-C sends on a laptop."""

import builtins
import signal
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType, TracebackType
from typing import Any

# A student's code runs under one of these. To stop anything else would break the kernel.
STOPPABLE = {"InteractiveShell.run_code", "interactive.update"}
LIBRARY_PATHS = ("/lib/", "<string>", "<frozen")


def allow_stopping(shell: Any, take_press: Callable[[], bool]) -> None:
    """The signal comes again and again until `take_press` has answered True."""
    plain_sleep = time.sleep

    def stop_if_asked() -> None:
        if take_press():
            raise KeyboardInterrupt

    def on_signal(number: int, frame: FrameType | None) -> None:
        if any(one.f_code.co_qualname in STOPPABLE for one, _ in traceback.walk_stack(frame)):
            stop_if_asked()

    # The signal comes only while Python works, so these two must ask for themselves.
    def sleep(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            plain_sleep(min(left, 0.2))
            stop_if_asked()

    def ask(prompt: object = "") -> object:
        answer = shell.input(str(prompt))
        stop_if_asked()
        return answer

    signal.signal(signal.SIGINT, on_signal)
    time.sleep = sleep  # type: ignore[assignment]
    shell.events.register("pre_execute", lambda: setattr(builtins, "input", ask))
    shell.set_custom_exc((KeyboardInterrupt,), _show_her_line)


def show_errors_of_widgets(shell: Any) -> None:
    """JupyterLite shows only a cell's errors, so a stop or a slip under a slider is silent."""
    keep_for_the_cell = shell._showtraceback

    def show(kind: type, error: BaseException, lines: list[str]) -> None:
        if shell.kernel.get_parent()["header"]["msg_type"] == "execute_request":
            keep_for_the_cell(kind, error, lines)
        else:
            print(*lines, sep="\n", file=sys.stderr)

    shell._showtraceback = show


def _show_her_line(shell: Any, kind: type, error: Any, trace: TracebackType, **_: object) -> None:
    """End the traceback at the student's own line. The rest is long, and slow to colour."""
    last_of_hers, step = trace, trace.tb_next
    while step:
        if not step.tb_frame.f_code.co_filename.startswith(LIBRARY_PATHS):
            last_of_hers = step
        step = step.tb_next
    last_of_hers.tb_next = None
    shell.showtraceback((kind, error, trace))
