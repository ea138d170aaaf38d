"""A function and its hands, written as the student would type them."""

import inspect
import sys
from collections.abc import Callable
from itertools import groupby


def name_of(function: object) -> str:
    """What to type for this function in the student's notebook: game, mine.game or table.play."""
    given = function
    if callable(function):
        function = inspect.unwrap(function)  # wl.check wraps it in a guard
    if inspect.ismethod(function):
        return f"{name_of(function.__self__)}.{function.__name__}"
    own = getattr(function, "__name__", f"{type(function).__name__}()")
    notebook = vars(sys.modules["__main__"])
    known = {name: value for name, value in notebook.items() if not name.startswith("_")}
    for outer, holder in list(known.items()):
        if inspect.ismodule(holder) or inspect.isclass(holder):
            known |= {f"{outer}.{name}": value for name, value in vars(holder).items()}
    names = [name for name, value in known.items() if value is function or value is given]
    if names and own not in names:
        return names[0]
    return "your_function" if own in ("<lambda>", "partial()") else own


def names_of_hands(function: Callable[..., object]) -> list[str]:
    """What this function calls its two hands."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # some of Python's own functions don't say
        parameters = []
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return names[:2] if len(names) >= 2 else ["hand1", "hand2"]


def takes_two_hands(function: Callable[..., object]) -> bool:
    """False if the function takes fewer values than two, or needs more."""
    try:
        inspect.signature(function).bind([], [])
    except TypeError:
        return False
    except ValueError:  # it doesn't say
        pass
    return True


def as_typed(hand: tuple[int, ...]) -> str:
    """A hand as Python. The big ones that reach a limit are written like [3, 2] * 500."""
    if len(hand) <= 80:
        return str(list(hand))
    if hand == hand[:2] * (len(hand) // 2) and hand[0] != hand[1]:
        return f"{list(hand[:2])} * {len(hand) // 2}"
    return " + ".join(f"[{rank}] * {len(list(run))}" for rank, run in groupby(hand))
