"""The Python side of the stop button (■). worker.js turns a press into SIGINT, as Ctrl-C does."""

import builtins
import signal
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType, TracebackType
from typing import Any

# The student's code always runs inside one of these: a cell, or the function under a slider.
# A KeyboardInterrupt anywhere else would break the kernel.
INTERRUPTIBLE_FUNCTIONS = {"InteractiveShell.run_code", "interactive.update"}
LIBRARY_PATHS = ("/lib/", "<string>", "<frozen")
SECONDS_BETWEEN_CHECKS = 0.2


def enable_interrupts(shell: Any, consume_stop_request: Callable[[], bool]) -> None:
    """Make the stop button raise KeyboardInterrupt in the student's code.

    Args:
        shell: The kernel's IPython shell.
        consume_stop_request: Returns whether the button was pressed, and clears the press. SIGINT
            is repeated until then, so a signal that comes at a bad moment can be ignored.
    """
    original_sleep = time.sleep

    def stop_if_requested() -> None:
        if consume_stop_request():
            raise KeyboardInterrupt

    def on_sigint(number: int, frame: FrameType | None) -> None:
        callers = {caller.f_code.co_qualname for caller, _ in traceback.walk_stack(frame)}
        if callers & INTERRUPTIBLE_FUNCTIONS:
            stop_if_requested()

    # Signals arrive only while Python is running code, so sleep and input must check themselves.
    def interruptible_sleep(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (remaining := end - time.monotonic()) > 0:
            original_sleep(min(remaining, SECONDS_BETWEEN_CHECKS))
            stop_if_requested()

    def interruptible_input(prompt: object = "") -> object:
        answer = shell.input(str(prompt))
        stop_if_requested()
        return answer

    signal.signal(signal.SIGINT, on_sigint)
    time.sleep = interruptible_sleep  # type: ignore[assignment]
    shell.events.register("pre_execute", lambda: setattr(builtins, "input", interruptible_input))
    shell.set_custom_exc((KeyboardInterrupt,), _show_short_traceback)


def show_widget_errors(shell: Any) -> None:
    """Print an interrupt or error in a widget's callback. JupyterLite shows only those of cells."""
    show_cell_error = shell._showtraceback

    def show(kind: type, error: BaseException, lines: list[str]) -> None:
        if shell.kernel.get_parent()["header"]["msg_type"] == "execute_request":
            show_cell_error(kind, error, lines)
        else:
            print(*lines, sep="\n", file=sys.stderr)

    shell._showtraceback = show


def _show_short_traceback(
    shell: Any, kind: type, error: Any, trace: TracebackType, **_: object
) -> None:
    """Show a traceback that ends in the student's code. Library frames are slow to highlight."""
    last_student_entry, entry = trace, trace.tb_next
    while entry:
        if not entry.tb_frame.f_code.co_filename.startswith(LIBRARY_PATHS):
            last_student_entry = entry
        entry = entry.tb_next
    last_student_entry.tb_next = None
    shell.showtraceback((kind, error, trace))
