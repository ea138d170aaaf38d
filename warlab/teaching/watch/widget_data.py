"""Packing a recorded run into the JSON data that watch.js and step_html.py draw."""

from functools import partial
from math import inf
from types import CodeType
from typing import Any, NamedTuple

from warlab.cards import ACE, Card
from warlab.teaching.watch.endings import edited_file_warning
from warlab.teaching.watch.highlights import highlights, reads_by_line
from warlab.teaching.watch.introspection import as_text
from warlab.teaching.watch.listings import Listing
from warlab.teaching.watch.recorder import Recorder, Step
from warlab.teaching.watch.variables import Cards, OneCard
from warlab.views.web.card_html import card_id, definitions

# The kinds of variable, in the order in which they are shown. A full set has equally many cards of
# every rank, as a deck or a list of the ranks does.
NUMBER, PILE, TEXT, FULL_SET = range(4)

# Variables that will never change again move down the display, to leave room for those that will.
# This many steps after its final change, a variable moves below the others of its kind.
STEPS_UNTIL_CONSTANT = 100
# A full set is shown among the piles while it is being built or shuffled. This many steps after its
# final change, it moves to the end.
STEPS_AS_A_PILE = 10


class StepData(NamedTuple):
    """One step. It is sent as a list, which `render` in watch.js unpacks in this order."""

    number: int
    listing: int  # an index into "listings"
    line: int
    previous: int  # the index of the step before this one in the same function call, or -1
    printed: int  # how many characters of "printed" to show
    note: str
    highlights: list[list[Any]]  # the fields of each Highlight
    variables: list[int]  # indices into "variables", in the order in which they are shown


def widget_data(run: Recorder) -> dict[str, Any]:
    """Return all that the widget shows. Whatever repeats is listed once, and referred to by index.

    Each of the "variables" is [name, value]. The value is text, a list of indices into "cards",
    or {"card": index, "text": text} for a single card.
    """
    listings, listing_of = _listings(run.kept)
    reads = [reads_by_line(listing.tree) for listing in listings]
    variables, held = _distinct_variables(run.kept)
    index_of = {step.number: index for index, step in enumerate(run.kept)}
    previous = [index_of.get(-1 if s._previous is None else s._previous, -1) for s in run.kept]
    steps = []
    for step, before, shown in zip(
        run.kept, previous, _in_display_order(variables, held, previous), strict=True
    ):
        listing = listing_of[step._code]
        about_to_read = [] if step._note else reads[listing].get(step.line, [])
        marked = [list(each) for each in highlights(about_to_read, step.variables)]
        printed = run.printed.position_in_text(step._printed)
        data = StepData(step.number, listing, step.line, before, printed, step._note, marked, shown)
        steps.append(list(data))

    cards: dict[Card, int] = {}

    def encoded(value: Any) -> Any:
        """Replace each card with its index in `cards`, adding it there if it is new."""
        if isinstance(value, Cards):
            return [cards.setdefault(card, len(cards)) for card in value.drawn()]
        if isinstance(value, OneCard):
            return {"card": cards.setdefault(value, len(cards)), "text": value.text}
        return value

    # A failed cell raises its error under the widget, so the widget needn't repeat it.
    shows_failure = run.failure and run.kind != "cell"
    return {
        "variables": [[name, encoded(value)] for name, value in variables],
        "art": definitions(cards),
        "cards": [{"id": card_id(card), "name": card.name} for card in cards],
        "listings": [_listing_data(listing, run) for listing in listings],
        "steps": steps,
        "printed": run.printed.text(),
        "warning": run.kept[-1]._note if shows_failure else edited_file_warning(run),
    }


def _listings(steps: list[Step]) -> tuple[list[Listing], dict[CodeType, int]]:
    """Return the listings, and the index of the listing for each code object.

    A listing is a piece of code that the widget shows. A script, cell or module that was run is
    one listing, including its functions. A function defined anywhere else is a listing by itself.
    """
    codes = dict.fromkeys(step._code for step in steps)
    files = {code.co_filename: code for code in codes if code.co_name == "<module>"}
    shown = list(dict.fromkeys(files.get(code.co_filename, code) for code in codes))
    indices = {code: shown.index(files.get(code.co_filename, code)) for code in codes}
    return [Listing(code) for code in shown], indices


def _listing_data(listing: Listing, run: Recorder) -> dict[str, Any]:
    clicks = listing.clicks(run)
    lines = [{"number": n, "text": text, "click": clicks[n]} for n, text in listing.lines.items()]
    return {"title": listing.title, "lines": lines}


def _distinct_variables(steps: list[Step]) -> tuple[list[tuple[str, Any]], list[dict[str, int]]]:
    """List each distinct (name, value), and give each step's variables as indices into the list."""
    variables: list[tuple[str, Any]] = []
    index_of: dict[tuple[str, object], int] = {}
    held: list[dict[str, int]] = [{} for _ in steps]
    for step, indices in zip(steps, held, strict=True):
        for name, value in step.variables.items():
            if isinstance(value, Cards):
                key: object = tuple(map(id, value))  # far quicker than comparing the cards
            elif isinstance(value, OneCard):
                key = value.name, value.text
            else:
                key = value = value if isinstance(value, str) else as_text(value)
            if (name, key) not in index_of:
                index_of[name, key] = len(variables)
                variables.append((name, value))
            indices[name] = index_of[name, key]
    return variables, held


def _in_display_order(
    variables: list[tuple[str, Any]], held: list[dict[str, int]], previous: list[int]
) -> list[list[int]]:
    """Sort each step's variables by kind. Within a kind, those that no longer change go last."""
    last_change: dict[str, int] = {}
    for step, (indices, before) in enumerate(zip(held, previous, strict=True)):
        earlier = held[before] if before >= 0 else {}
        last_change |= {name: step for name, at in indices.items() if earlier.get(name, at) != at}

    kinds = [_kind(value) for _, value in variables]

    def sort_key(step: int, index: int) -> tuple[int, bool]:
        # The steps since its final change: negative until then, and infinite if it never changes.
        idle = step - last_change.get(variables[index][0], -inf)
        kind = PILE if kinds[index] == FULL_SET and idle < STEPS_AS_A_PILE else kinds[index]
        return kind, idle > STEPS_UNTIL_CONSTANT

    return [sorted(each.values(), key=partial(sort_key, step)) for step, each in enumerate(held)]


def _kind(value: Any) -> int:
    if isinstance(value, str):
        return NUMBER if value.lstrip("-").isdecimal() else TEXT
    if isinstance(value, OneCard):
        return PILE
    ranks = [card.rank for card in value.drawn()]
    counts = {ranks.count(rank) for rank in range(2, ACE + 1)}
    return FULL_SET if ranks and len(counts) == 1 else PILE
