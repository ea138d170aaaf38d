"""`wl.watch`, `%%watch` and their widget, which steps through a student's own program."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display

from warlab.errors import WarlabError, friendly_call_errors, quote, whole_number
from warlab.files.disk import as_path
from warlab.teaching.watch.endings import NOT_WRITTEN, describe_ending
from warlab.teaching.watch.programs import record_cell, record_function, record_script
from warlab.teaching.watch.recorder import Recorder
from warlab.teaching.watch.step_html import step_html
from warlab.teaching.watch.widget_data import widget_data
from warlab.user_code.guard import Inputs
from warlab.views.text.sentences import count
from warlab.views.web.viewer import script
from warlab.views.widgets.base import SnapshotMixin

_FOLDER = Path(__file__).parent


class Watch(SnapshotMixin, AnyWidget):
    """The widget that `watch` returns.

    Attributes:
        steps: The steps that were kept. Each has its `number`, the `line` that is about to run,
            and the `variables` by name.
        step: The position in `steps` that is showing. Set it to move the slider.
        result: What the function returned. It is None for a script or a cell.
    """

    _esm = script(str(_FOLDER / "watch.js"), WATCH_CSS=str(_FOLDER / "watch.css"))
    _run = traitlets.Dict().tag(sync=True)
    step = traitlets.Any(0).tag(sync=True)

    def __init__(self, run: Recorder) -> None:
        self._ending = describe_ending(run)
        run.kept[-1] = replace(run.kept[-1], _note=self._ending)
        self.steps = run.kept
        self.result = run.result
        super().__init__(_run=widget_data(run))
        self.observe(self._update_snapshot, "step")

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        return whole_number("step", proposal["value"], 0, len(self.steps) - 1)

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        """Draw the step that is showing, or the last step if the slider is still at the start."""
        return step_html(self._run, self.step or len(self.steps) - 1), {}

    def _ipython_display_(self) -> None:
        # An exercise that is still only `return ...` has nothing to step through.
        if self.result is ... and len(self.steps) == 2:
            print(NOT_WRITTEN)
        else:
            super()._ipython_display_()

    def __repr__(self) -> str:
        return f"<Watch of {count(self.steps[-1].number, 'step')}. {self._ending}>"


@friendly_call_errors
def watch(
    function: Callable[..., object] | str | os.PathLike[str],
    *arguments: object,
    inputs: Inputs = (),
    seed: int | None = None,
) -> Watch:
    """Step through your own program line by line, with its lists drawn as cards.

    To watch a notebook cell, write %%watch as its first line. To step through a game that warlab
    played, use `replay`.

    Args:
        function: Your function, or the name of a script such as "war.py".
        *arguments: What to call the function with. It gets copies, so your own lists don't change.
            A `Hand` arrives as a list of ranks, as in `check_game`.
        inputs: What to type when the program calls `input()`. A list is typed in order. A dict,
            such as {"Flip": "y", "again": "no"}, chooses the answer by words in the prompt. Where
            there is no answer, Enter is pressed.
        seed: Fixes the program's shuffles, so that you can repeat a run. Without it, a script is
            shuffled anew each time, and a function's shuffles depend only on its arguments.

    Returns:
        A widget, with the `steps` of the run, the current `step` and the function's `result`.

    >>> def first_round(pile1, pile2):
    ...     card1 = pile1.pop(0)
    ...     card2 = pile2.pop(0)
    ...     return 1 if card1 > card2 else 2
    >>> view = wl.watch(first_round, [13, 5, 9], [3, 5, 4])
    >>> view.step = 1
    >>> view.steps[1].variables, view.result
    ({'pile1': [5, 9], 'pile2': [3, 5, 4], 'card1': 13}, 1)
    >>> wl.watch(lambda: int(input("Your card? ")), inputs=["10"]).result
    10
    """
    example = "as in wl.watch(my_war, [13, 5, 9], [3, 5, 4])."
    if callable(function):
        run = record_function(function, arguments, inputs, seed)
    elif isinstance(function, str | os.PathLike) and as_path(function).suffix.lower() == ".py":
        if arguments:
            raise WarlabError('A script takes no arguments. To type, give inputs=["Ana", "3"].')
        run = record_script(as_path(function), inputs, seed)
    else:
        raise WarlabError(
            f'watch needs a function, or a script such as "war.py", not {quote(function)}.'
            f" Give a function's name without brackets, and then its arguments, {example}"
        )
    if run.kept:
        return Watch(run)
    if run.error:
        advice = f" Give the function and then its arguments, {example}"
        raise WarlabError(describe_ending(run) + (advice if callable(function) else ""))
    raise WarlabError(
        "watch follows functions that you wrote, and none of your lines ran."
        " To step through warlab's own game, use wl.replay."
    )


def watch_cell(line: str, cell: str) -> Watch:
    """Run a cell for `%%watch`. The `line` is what follows that word: `inputs=` and `seed=`."""
    shell: Any = get_ipython()
    try:
        inputs, seed = shell.ev(f"(lambda *, inputs=(), seed=None: (inputs, seed))({line}\n)")
    except (NameError, SyntaxError, TypeError):
        raise WarlabError(
            "Write %%watch on a line of its own, or with options separated by a comma:"
            ' %%watch seed=3, inputs=["Ana", "3"]'
        ) from None
    run = record_cell(shell, cell, inputs, seed)
    view = Watch(run)
    if run.failure:
        # The cell must fail too, or Run All would go on with its half-finished variables.
        display(view)
        raise WarlabError(view._ending)
    return view
