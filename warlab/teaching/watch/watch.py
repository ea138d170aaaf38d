"""`watch`: step through a student's own program, with her lists drawn as cards."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display

from warlab.errors import WarlabError, friendly_call_errors, quote, whole_number
from warlab.files.disk import as_path
from warlab.teaching.watch.programs import record_cell, record_function, record_script
from warlab.teaching.watch.recorder import Recorder
from warlab.teaching.watch.rendering import run_data, still_html
from warlab.views.text.sentences import count
from warlab.views.web.viewer import script
from warlab.views.widgets.base import SnapshotMixin

_FOLDER = Path(__file__).parent
_STYLE = (_FOLDER / "watch.css").read_text(encoding="utf-8")


class Watch(SnapshotMixin, AnyWidget):
    """What `watch` returns. Read or set its `step`, which is a position in its `steps`."""

    _esm = f"const WATCH_CSS = {json.dumps(_STYLE)};\n{script(str(_FOLDER / 'watch.js'))}"
    _run = traitlets.Dict().tag(sync=True)
    step = traitlets.Any(0).tag(sync=True)

    def __init__(self, run: Recorder) -> None:
        self.steps = run.kept
        self.result = run.answer  # None, unless a function returned something
        super().__init__(_run=run_data(run))
        self.observe(self._update_snapshot, "step")

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        return whole_number("step", proposal["value"], 0, len(self.steps) - 1)

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        """The step that is showing; or, before she has moved the slider, how the run ended."""
        return still_html(self._run, self.step or len(self.steps) - 1), {}

    def __repr__(self) -> str:
        return f"<Watch of {count(len(self.steps) - 1, 'step')}. {self.steps[-1]._note}>"


@friendly_call_errors
def watch(
    function: Callable[..., object] | str | os.PathLike[str],
    *arguments: object,
    inputs: Sequence[str] = (),
) -> Watch:
    """A widget that steps through your own program, line by line, and draws its lists as cards.

    Give it a function and then its arguments, or the name of a script such as "war.py". To watch
    a cell, write %%watch as its first line.

    The function gets copies of the arguments, so your own lists stay as they were. A `Hand` is
    given to it as a list of ranks, as in `check_game`. When the program calls `input()`, the
    `inputs` are typed in order, and after them Enter is pressed.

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
        run = record_function(function, arguments, _typed_lines(inputs))
    elif isinstance(function, str | os.PathLike) and as_path(function).suffix.lower() == ".py":
        if arguments:
            raise WarlabError('A script takes no arguments. To type, give inputs=["Ana", "3"].')
        run = record_script(as_path(function), _typed_lines(inputs))
    else:
        raise WarlabError(
            f'watch needs a function, or a script such as "war.py", not {quote(function)}.'
            f" Give a function's name without brackets, and then its arguments, {example}"
        )
    if run.kept:
        return Watch(run)
    if run.error:
        advice = f" Give the function and then its arguments, {example}"
        raise WarlabError(run.ending + (advice if callable(function) else ""))
    raise WarlabError(
        "watch follows functions that you wrote, and none of your lines ran."
        " To step through warlab's own game, use wl.replay."
    )


def watch_cell(options: str, cell: str) -> Watch:
    """What `%%watch` does. The `options` are the rest of its line."""
    shell: Any = get_ipython()
    try:
        inputs = shell.ev(f"(lambda *, inputs=(): inputs)({options}\n)")
    except (SyntaxError, TypeError):
        raise WarlabError(
            'Write %%watch on a line of its own, or with what to type: %%watch inputs=["Ana", "3"]'
        ) from None
    run = record_cell(shell, cell, _typed_lines(inputs))
    if run.failed:
        # The cell must fail too, or Run All would go on with its half-finished variables.
        display(Watch(run))
        raise WarlabError(run.ending)
    return Watch(run)


def _typed_lines(inputs: object) -> list[str]:
    if isinstance(inputs, list | tuple) and all(isinstance(line, str) for line in inputs):
        return list(inputs)
    raise WarlabError(
        f"inputs can't be {quote(inputs)}."
        ' Give a list of what to type, each line in quotes, like ["Ana", "3"].'
    )
