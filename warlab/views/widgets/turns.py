"""Long simulations in short turns, so that the notebook stays usable while a widget plays games.

A background thread won't do: Colab shows nothing that a thread draws, and Python in a browser has
no threads. Instead, Python asks the browser for a turn, and the browser answers with a message.
That message queues with the notebook's cells, so they still run between turns.
"""

from collections.abc import Callable
from typing import Any, ClassVar

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython

from warlab.views.web.viewer import script

TURN_SECONDS = 0.2  # the longest that another cell has to wait while games are played
REDRAW_SECONDS = 1.0  # the shortest time between two redraws of the charts


class TurnScheduler(AnyWidget):
    """An invisible widget through which the browser gives Python its turns."""

    _esm = script("turns.js")
    _turn = traitlets.Int(0).tag(sync=True)  # the number of the turn that Python is waiting for
    _idle_interrupts: ClassVar[int] = 0  # how often Interrupt was pressed while Python was idle

    def __init__(self, on_turn: Callable[[], None], on_removed: Callable[[], None] | None = None):
        super().__init__()
        self._on_turn, self._on_removed = on_turn, on_removed
        self.on_msg(self._on_message)
        self.forget_interrupts()
        # ipykernel ignores Interrupt while it is idle, as it is between two turns. This attribute
        # holds the signal handler that it installs whenever it becomes idle.
        kernel: Any = getattr(get_ipython(), "kernel", None)
        if hasattr(kernel, "saved_sigint_handler"):
            kernel.saved_sigint_handler = TurnScheduler._count_interrupt

    def ask_for_turn(self) -> None:
        """Have `on_turn` called once, soon."""
        self._turn += 1

    def forget_interrupts(self) -> None:
        """Disregard earlier presses of Interrupt. Call this when the work starts."""
        self._interrupts_seen = TurnScheduler._idle_interrupts

    def raise_if_interrupted(self) -> None:
        """Raise KeyboardInterrupt if Interrupt has been pressed between two turns."""
        if self._interrupts_seen != TurnScheduler._idle_interrupts:
            raise KeyboardInterrupt

    @staticmethod
    def _count_interrupt(_signal: int, _frame: object) -> None:
        TurnScheduler._idle_interrupts += 1

    def _on_message(self, _: object, message: dict[str, Any], __: object) -> None:
        # A widget that is displayed twice answers twice, so ignore a turn that has been taken.
        if message.get("turn") == self._turn:
            self._on_turn()
        elif message.get("removed") and self._on_removed:
            self._on_removed()
