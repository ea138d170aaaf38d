"""WarlabError, and the helpers that check an argument and explain what is wrong with it."""

import difflib
import inspect
import linecache
import numbers
import re
import reprlib
import traceback
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeGuard, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

LOOKALIKES = str.maketrans("OoIl", "0011")  # letters that get typed in place of digits
RULES_HINT = " A setting of the game belongs in the rules, as in WarRules(face_down=1)."


class WarlabError(ValueError):
    """Something given to warlab can't be used. The message says why, and how to fix it.

    >>> try:
    ...     wl.Card("1O")
    ... except wl.WarlabError as error:
    ...     print(error)
    "1O" is not a card. Did you mean "10"?
    """

    def _render_traceback_(self) -> list[str]:
        """The traceback that IPython shows: the user's lines and the message, without warlab's."""
        lines = []
        for frame, number in traceback.walk_tb(self.__traceback__):
            if not frame.f_globals.get("__name__", "").startswith(("warlab", "IPython", "context")):
                source = linecache.getline(frame.f_code.co_filename, number)
                if not source.startswith("get_ipython().run_cell_magic("):  # stands for %%watch
                    lines.append(f"Line {number}: {source.strip()}")
        return [*lines, f"WarlabError: {self}"]


class UsageError(WarlabError, TypeError):
    """A call or an operator that can't work here, often a MATLAB habit. It says what to type."""


def friendly_call_errors(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function, so that a call with wrong arguments shows its docstring examples."""
    signature, name = inspect.signature(function), function.__name__

    @wraps(function)
    def checked(*values: P.args, **options: P.kwargs) -> T:
        try:
            signature.bind(*values, **options)
        except TypeError as error:
            known = signature.parameters
            unknown = [option for option in options if option not in known]
            if unknown:
                hint = did_you_mean(unknown[0], known) or (RULES_HINT if "rules" in known else "")
                problem = f'{name} has no option "{unknown[0]}".{hint}'
            elif "too many positional" in str(error):
                problem = f"{name} was given too many values without a name."
            else:
                problem = f"{name} can't be called that way: {error}."
            examples = re.findall(rf">>> (.*\b{name}\(.*)", function.__doc__ or "")
            raise UsageError("\n    ".join([f"{problem} Call it like this:", *examples])) from None
        return function(*values, **options)

    return checked


def is_number(value: object) -> TypeGuard[float]:
    """Is this an int or a float, Python's or NumPy's? True and False don't count."""
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def quote(value: object) -> str:
    """A value as it should look in a message: short, and on one line."""
    if isinstance(value, str):
        text = "".join(letter if letter.isprintable() else "?" for letter in value[:40])
        return f'"{text}..."' if len(value) > 40 else f'"{text}"'
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return str(value) if is_number(value) else reprlib.repr(value)


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A sentence that suggests the closest of the choices, or "" if none is close."""
    spellings = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(str(word)[:40].lower(), spellings, n=1)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return `value` if it is one of the `choices`."""
    if isinstance(value, str) and value in choices:
        return value
    raise WarlabError(
        f"{name} can't be {quote(value)}.{did_you_mean(value, choices)}"
        f" The choices are {', '.join(choices)}."
    )


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Return `value` as an int, if it is a whole number from `low` to `high`. 1e6 is one."""
    hint = ""
    if is_number(value):
        if low <= value <= high:
            if value == int(value):
                return int(value)
            hint = f" Did you mean {round(value)}?"
    elif isinstance(value, str):
        if is_number(number := read_number(value)):
            hint = f" Did you mean {number}, without quotes?"
        elif is_number(number := read_number(value.translate(LOOKALIKES))):
            hint = f" Did you mean {number}?"
    raise WarlabError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}.{hint}"
    )


def read_number(text: str) -> Any:
    """The number that text such as "7", "1,000" or "1e6" means. Other text is returned as it is."""
    digits = text.strip()
    if re.fullmatch(r"-?(\d{1,20}|\d{1,3}([,_ ]\d{3}){1,6})", digits):
        return int(re.sub("[,_ ]", "", digits))
    return float(digits) if re.fullmatch(r"-?\d{0,20}\.?\d{1,20}([eE]\d\d?)?", digits) else text


def true_or_false(name: str, value: object) -> bool:
    """Return `value` if it is a bool. The text "no" would otherwise count as true."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise WarlabError(f"{name} must be True or False, not {quote(value)}.")
