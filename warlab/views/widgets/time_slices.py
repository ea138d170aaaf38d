"""Splits a widget's long simulation into short time slices, so that the notebook stays usable.

A background thread won't do: Colab shows nothing that a thread draws, and Python in a browser has
no threads. Instead, Python works for a fraction of a second (one time slice), and then asks the
browser to send a message that starts the next slice. That message waits in the same queue as the
notebook's cells, so cells still run between slices.
"""

from collections.abc import Callable
from typing import Any, ClassVar

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython

from warlab.views.web.viewer import script

SLICE_SECONDS = 0.2  # the longest that another cell has to wait while games are played
REDRAW_SECONDS = 1.0  # the shortest time between two redraws of the charts


class TimeSlicer(AnyWidget):
    """An invisible widget through which the browser starts each time slice.

    `on_slice` does one slice of the work. `on_removed` is called if the widget leaves the page,
    as when its cell's output is cleared.
    """

    _esm = script("time_slices.js")
    _requested = traitlets.Int(0).tag(
        sync=True
    )  # the number of the slice that Python is waiting for
    _idle_interrupts: ClassVar[int] = 0  # how often Interrupt was pressed while Python was idle

    def __init__(self, on_slice: Callable[[], None], on_removed: Callable[[], None] | None = None):
        super().__init__()
        self._on_slice, self._on_removed = on_slice, on_removed
        self.on_msg(self._on_message)
        self.forget_interrupts()
        # ipykernel ignores Interrupt while it is idle, as it is between two slices. This attribute
        # holds the signal handler that it installs whenever it becomes idle. Replace that handler
        # with one that counts the presses, so that the next slice can notice them.
        kernel: Any = getattr(get_ipython(), "kernel", None)
        if hasattr(kernel, "saved_sigint_handler"):
            kernel.saved_sigint_handler = TimeSlicer._count_interrupt

    def request_slice(self) -> None:
        """Ask the browser for the message that calls `on_slice`, once."""
        self._requested += 1

    def forget_interrupts(self) -> None:
        """Disregard earlier presses of Interrupt. Call this when the work starts."""
        self._interrupts_seen = TimeSlicer._idle_interrupts

    def raise_if_interrupted(self) -> None:
        """Raise KeyboardInterrupt if Interrupt has been pressed between two slices."""
        if self._interrupts_seen != TimeSlicer._idle_interrupts:
            raise KeyboardInterrupt

    @staticmethod
    def _count_interrupt(_signal: int, _frame: object) -> None:
        TimeSlicer._idle_interrupts += 1

    def _on_message(self, _: object, message: dict[str, Any], __: object) -> None:
        # A widget that is displayed twice answers twice, so ignore a slice that has already run.
        if message.get("slice") == self._requested:
            self._on_slice()
        elif message.get("removed") and self._on_removed:
            self._on_removed()
