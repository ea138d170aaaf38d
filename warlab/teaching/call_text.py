"""Write a function's name, its parameters and a hand of cards as the student would type them."""

import inspect
import sys
from collections.abc import Callable
from itertools import groupby

MAX_LISTED = 80  # a hand with more cards than this is abbreviated


def name_of(function: object) -> str:
    """Return what the student would type for this function, such as "game" or "my_module.game".

    The name that it was defined with may not work in the notebook, so the notebook's variables
    are searched for it, along with the modules and classes among them.
    """
    given = function
    if callable(function):
        function = inspect.unwrap(function)  # wl.check wraps it in a guard
    if inspect.ismethod(function):
        return f"{name_of(function.__self__)}.{function.__name__}"
    own_name = getattr(function, "__name__", f"{type(function).__name__}()")
    notebook = vars(sys.modules["__main__"])
    known = {name: value for name, value in notebook.items() if not name.startswith("_")}
    for outer, holder in list(known.items()):
        if inspect.ismodule(holder) or inspect.isclass(holder):
            known |= {f"{outer}.{name}": value for name, value in vars(holder).items()}
    names = [name for name, value in known.items() if value is function or value is given]
    if names and own_name not in names:
        return names[0]
    return "your_function" if own_name in ("<lambda>", "partial()") else own_name


def names_of_hands(function: Callable[..., object]) -> list[str]:
    """Return the names of the function's first two parameters."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # some built-in functions have no signature
        parameters = []
    # Keep the parameters that can be passed by position, apart from *args.
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return names[:2] if len(names) >= 2 else ["hand1", "hand2"]


def as_typed(hand: tuple[int, ...]) -> str:
    """Return a hand as a Python expression. A very large one is written like [3, 2] * 500."""
    if len(hand) <= MAX_LISTED:
        return str(list(hand))
    if hand == hand[:2] * (len(hand) // 2) and hand[0] != hand[1]:
        return f"{list(hand[:2])} * {len(hand) // 2}"
    return " + ".join(f"[{rank}] * {len(list(run))}" for rank, run in groupby(hand))
