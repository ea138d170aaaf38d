"""Advice for a function that doesn't take what `check_game` passes: two lists of ranks."""

import inspect
import re
from collections.abc import Callable

from warlab.rules import PointsRules, Rules
from warlab.teaching.call_text import name_of, names_of_hands


def takes_two_hands(function: Callable[..., object]) -> bool:
    """Return False if the function can't be called with two arguments."""
    try:
        inspect.signature(function).bind([], [])
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def two_hands_tip(function: Callable[..., object], rules: Rules) -> list[str]:
    """Return lines that show a function that deals its own cards how to take two hands."""
    name = name_of(function).split(".")[-1]
    answer = (
        "score1, score2" if isinstance(rules, PointsRules) else "winner  # 1, 2, or 0 for a draw"
    )
    return [
        f"check_game deals the cards itself, so {name} must take just two hands:",
        f"    def {name}(hand1, hand2):  # two lists of ranks, top card first",
        "        ...  # your game, without its shuffling and dealing",
        f"        return {answer}",
    ]


def conversion_tip(function: Callable[..., object], error: str) -> list[str]:
    """Return lines on converting the hands, if the error shows that other types were expected."""
    if re.search("'int' object has no attribute", error):
        card = _call_of_card_class(function)
    elif re.search("'int' object is not subscriptable|unpack non-iterable int", error):
        card = '(rank, "Hearts")'
    elif re.search(r"KeyError: \d+\.|ValueError: \d+ is not in list", error):
        card = "RANKS[rank - 2]"
    elif re.search("'list' object has no attribute", error):
        return ["Each hand arrives as a plain list. Make your own kind of pile from it first."]
    else:
        return []
    # The two hands get different suits. With one suit, a game that wrongly lets suits decide a
    # tie, as comparing (rank, suit) pairs does, would pass.
    first, second = names_of_hands(function)
    return [
        "Cards arrive as numbers from 2 to 14: a jack is 11, a queen 12, a king 13 and an ace 14."
        " To use your own kind of card, start your function with two lines like these:",
        f"    {first} = [{card} for rank in {first}]",
        f"    {second} = [{card.replace('Hearts', 'Spades')} for rank in {second}]",
        "Change them to match the way that your program makes a card, with a different suit for"
        " each hand. If your ranks have names, in a list that starts with the 2, use"
        " RANKS[rank - 2].",
    ]


def _call_of_card_class(function: Callable[..., object]) -> str:
    """Return code that makes one of the student's cards, such as `Card("Hearts", rank)`."""
    for name, cls in getattr(inspect.unwrap(function), "__globals__", {}).items():
        if isinstance(cls, type) and name.lower().endswith("card"):
            try:
                parameters = inspect.signature(cls).parameters
            except ValueError:  # a subclass of a built-in type may have no signature
                continue
            values = ['"Hearts"' if "suit" in each.lower() else "rank" for each in parameters]
            return f"{name}({', '.join(values)})"
    return 'Card(rank, "Hearts")'
