"""Tips for the Python errors that beginners meet most often, including habits from MATLAB."""

import re

UNDEFINED_IN_A_CELL = "Check the spelling, and run the cell that defines it."

# Each key is a regular expression that is searched for in the error's message. The first match
# is used, so a specific pattern must come before a general one.
TIPS = {
    "'(float|int)' object is not callable": "Write out every multiplication: p * (1 - p).",
    "'list' object is not callable": "A position goes in square brackets: hand[0].",
    "method' object is not subscriptable": "To call it, use round brackets: cards.append(card).",
    r"operand type\(s\) for \^": "A power is written **, not ^.",
    "name 'sqrt' is not defined": "For a square root, write ** 0.5.",
    "name '(true|false)' is not defined": "Python writes True and False with a capital.",
    "name '(length|numel|size|isempty)' is not": "Write len(cards), which is 0 for an empty list.",
    "name '(disp|fprintf)' is not defined": "Write print to show a value, and return to give it.",
    "name 'mod' is not defined": "MATLAB's mod(a, b) is a % b.",
    "name 'end' is not defined": "Python has no end: just stop indenting. A last card is hand[-1].",
    "is not defined": UNDEFINED_IN_A_CELL,
    "indices must be integers.*float": "A position is a whole number: divide with //, not /.",
    "'NoneType' object has no attribute '(append|extend)'": (
        "Write cards.append(card) by itself, with no = in front."
    ),
    "not supported between.*NoneType": (
        "One side `is None`. Test for that before comparing, or look for a missing `return`."
    ),
    "not supported between.*'list'": (
        "A whole list is being compared. Do you mean one card of it, or its length, len(...)?"
    ),
    "'bool' object is not iterable": "On a list, == gives one answer, not one a card. Use a loop.",
    "'(list|range)' object cannot be interpreted": "A list needs no range: for item in items.",
    "'function' (has no len|object is not)": "To use a function, call it: name(its, values).",
    "'int' object is not iterable": (
        "One number stands where a list is needed. (append adds one card, and extend a list.)"
    ),
    r"(min|max)\(\).* empty": "That list can be empty. Deal with that case first.",
    "invalid literal for int": "int() reads only digits. Test the text first: typed.isdigit().",
    "empty range": "randrange(a, b) picks from a up to b - 1, so b must be more than a.",
    "index out of range": "Nothing is there. Positions start at 0; or has a list run out?",
    "pop from (an )?empty": "That card isn't there. Has a list run out?",
}


def tip_for(message: str, file: str) -> str:
    """Return the most likely fix for an error with this message, or "" if there is no tip.

    `file` is the name of the file in which the error was raised, or "" for a notebook cell.
    """
    tip = next((tip for pattern, tip in TIPS.items() if re.search(pattern, message)), "")
    if tip == UNDEFINED_IN_A_CELL and file:
        return f"Check the spelling, and that {file} defines or imports it."
    return tip
