"""The watch widget's snapshot: one step as plain HTML, for pages where no script runs."""

from typing import Any

from warlab.cards import Card
from warlab.teaching.watch.widget_data import StepData
from warlab.views.style import escape_text
from warlab.views.web.card_html import code_html, hand_html

CONTEXT_LINES = 12  # lines of a long listing that are shown on each side of the current one
MAX_OUTPUT = 500  # characters shown from the end of the output


def step_html(run: dict[str, Any], index: int) -> str:
    """Draw one step of a run, given the result of `widget_data`."""
    step, last = StepData(*run["steps"][index]), StepData(*run["steps"][-1])
    caption = f"Step {step.number:,} of {last.number:,}. {step.note}"
    code = _listing_html(run["listings"][step.listing]["lines"], step.line)
    variables = "".join(_variable_html(run, step, *run["variables"][at]) for at in step.variables)
    html = (
        f"<p><b>{escape_text(caption)}</b></p>"
        '<div style="display:flex;flex-wrap:wrap;gap:8px 32px;align-items:flex-start">'
        f'{code}<div style="flex:1 1 300px">{variables}</div></div>'
    )
    if step.printed:
        output = run["printed"][: step.printed][-MAX_OUTPUT:]
        html += "<p>Printed:</p>" + code_html(escape_text(output))
    return html


def _listing_html(lines: list[dict[str, Any]], current: int) -> str:
    rows = []
    for line in lines:
        is_current = line["number"] == current
        row = escape_text(f"{'▶' if is_current else ' '}{line['number']:2} {line['text']}")
        if len(lines) <= 2 * CONTEXT_LINES or abs(line["number"] - current) <= CONTEXT_LINES:
            rows.append(f"<b>{row}</b>" if is_current else row)
    return code_html("\n".join(rows), "margin:0;padding:0;max-width:100%;white-space:pre-wrap")


def _variable_html(run: dict[str, Any], step: StepData, name: str, value: Any) -> str:
    if isinstance(value, str) or value == []:
        return f"<div><code>{escape_text(f'{name} = {value}')}</code></div>"
    indices = value if isinstance(value, list) else [value["card"]]
    cards = [Card(run["cards"][index]["name"]) for index in indices]
    labels = [name, *(label for pile, label, _ in step.highlights if pile == name)]
    picture = f'<div style="zoom:0.5">{hand_html(cards)}</div>'
    return f"<code>{escape_text(', '.join(labels))}</code>{picture}"
