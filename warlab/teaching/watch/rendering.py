"""The two views of a recorded run: the data that web/watch.js draws, and a still picture of it."""

from functools import partial
from math import inf
from types import CodeType
from typing import Any

from warlab.cards import ACE, Card
from warlab.teaching.source_files import Source, source_of
from warlab.teaching.watch.card_detection import card_of
from warlab.teaching.watch.introspection import as_text
from warlab.teaching.watch.recorder import Recorder, Step
from warlab.teaching.watch.variables import Cards, OneCard
from warlab.views.web.card_html import card_id, code_html, definitions, escape_text, hand_html

IN_PLAY, JUST_CHANGED = 100, 10  # steps since the last time that a variable ever changes
NEARBY = 12  # lines that a still picture shows on each side of the step's own
PILE, TEXT, FULL_SET = range(3)  # the kinds of variable, in the order in which they are shown


def run_data(run: Recorder) -> dict[str, Any]:
    """All that is shown. What repeats is listed once, and named by its index.

    A step is [source, line, the step before or -1, letters printed, note, *variables].
    A variable is [name, its text or a list of its cards or {card, text}].
    """
    sources, source_at = _sources(run.kept)
    variables, held = _variables(run.kept)
    rows = []
    for step, indices in zip(run.kept, _in_order(run.kept, variables, held), strict=True):
        before = -1 if step._before is None else step._before
        rows.append([source_at[step._code], step.line, before, step._printed, step._note, *indices])

    cards: dict[Card, int] = {}

    def listed(value: Any) -> Any:
        if isinstance(value, list):
            return [cards.setdefault(card, len(cards)) for card in value]
        if isinstance(value, OneCard):
            return {"card": cards.setdefault(value, len(cards)), "text": value.text}
        return value

    return {
        "variables": [[name, listed(value)] for name, value in variables],
        "art": definitions(cards),
        "cards": [{"id": card_id(card), "name": card.name} for card in cards],
        "sources": [list(source) for source in sources],
        "steps": rows,
        "printed": run.printed.getvalue(),
    }


def _sources(steps: list[Step]) -> tuple[list[Source], dict[CodeType, int]]:
    """The lines to show, and which are each code's. A file that ran from its top is shown whole."""
    codes = dict.fromkeys(step._code for step in steps)
    files = {code.co_filename: code for code in codes if code.co_name == "<module>"}
    shown = list(dict.fromkeys(files.get(code.co_filename, code) for code in codes))
    places = {code: shown.index(files.get(code.co_filename, code)) for code in codes}
    return [source_of(code) for code in shown], places


def _variables(steps: list[Step]) -> tuple[list[tuple[str, Any]], list[dict[str, int]]]:
    """Each name with each value that it takes; and for every step, which of those it holds."""
    variables: list[tuple[str, Any]] = []
    places: dict[tuple[str, object], int] = {}
    held: list[dict[str, int]] = [{} for _ in steps]
    for step, holds in zip(steps, held, strict=True):
        for name, value in step.variables.items():
            if isinstance(value, Cards):
                key: object = tuple(map(id, value))  # far quicker than comparing the cards
            elif isinstance(value, OneCard):
                key = value.name, value.text
            else:
                key = value = value if isinstance(value, str) else as_text(value)
            if (name, key) not in places:
                places[name, key] = len(variables)
                variables.append((name, _as_drawn(value)))
            holds[name] = places[name, key]
    return variables, held


def _as_drawn(value: Any) -> Any:
    if isinstance(value, Cards):
        return [item if isinstance(item, Card) else card_of(item) for item in value]
    return value


def _in_order(
    steps: list[Step], variables: list[tuple[str, Any]], held: list[dict[str, int]]
) -> list[list[int]]:
    """Each step's variables: first the piles, then the text, and in each kind the constants last.

    After them come the full sets that won't change again, such as the list of ranks, or the deck.
    """
    last_change: dict[str, int] = {}
    for number, (step, holds) in enumerate(zip(steps, held, strict=True)):
        earlier = {} if step._before is None else held[step._before]
        last_change |= {name: number for name, at in holds.items() if earlier.get(name, at) != at}

    kinds = [_kind(value) for _, value in variables]

    def place(number: int, index: int) -> tuple[int, bool]:
        idle = number - last_change.get(variables[index][0], -inf)
        kind = PILE if kinds[index] == FULL_SET and idle < JUST_CHANGED else kinds[index]
        return kind, idle > IN_PLAY

    return [sorted(holds.values(), key=partial(place, number)) for number, holds in enumerate(held)]


def _kind(value: Any) -> int:
    if not isinstance(value, list):
        return TEXT if isinstance(value, str) else PILE
    ranks = [card.rank for card in value]
    return FULL_SET if len({ranks.count(rank) for rank in range(2, ACE + 1)}) == 1 else PILE


def still_html(run: dict[str, Any], number: int) -> str:
    """One step of this `run_data`, as a picture that needs no script."""
    source, line, _, printed, note, *indices = run["steps"][number]
    caption = f"Step {number:,} of {len(run['steps']) - 1:,}. {note}"
    variables = "".join(_variable_html(run, *run["variables"][index]) for index in indices)
    html = (
        f"<p><b>{escape_text(caption)}</b></p>"
        '<div style="display:flex;flex-wrap:wrap;gap:8px 32px;align-items:flex-start">'
        f"{_source_html(Source(*run['sources'][source]), line)}<div>{variables}</div></div>"
    )
    if printed:
        html += "<p>Printed:</p>" + code_html(escape_text(run["printed"][:printed][-500:]))
    return html


def _source_html(source: Source, current: int) -> str:
    rows = []
    for number, line in enumerate(source.lines, start=source.first):
        row = escape_text(f"{'▶' if number == current else ' '}{number:3} {line}")
        if len(source.lines) <= 2 * NEARBY or abs(number - current) <= NEARBY:
            rows.append(f"<b>{row}</b>" if number == current else row)
    return code_html("\n".join(rows), "margin:0;max-width:100%;white-space:pre-wrap")


def _variable_html(run: dict[str, Any], name: str, value: Any) -> str:
    if isinstance(value, str) or value == []:
        return f"<div><code>{escape_text(name)} = {escape_text(str(value))}</code></div>"
    places = value if isinstance(value, list) else [value["card"]]
    cards = [Card(run["cards"][place]["name"]) for place in places]
    return f'<code>{escape_text(name)}</code><div style="zoom:0.5">{hand_html(cards)}</div>'
