"""The tables and the conclusion that the result of `compare` prints."""

import math
from collections.abc import Mapping, Sequence

from warlab.simulation.compare import TOO_CLOSE, TOO_FEW, ComparedSet
from warlab.simulation.estimates import FEWEST_VALUES
from warlab.views.text.intervals import estimate_cells
from warlab.views.text.sentences import count, percent
from warlab.views.text.text_tables import Summary, TextTable

HEADINGS = ["Set", "Games", "Player 1 won", "Player 2 won", "Draws", "Unfinished"]
HEADINGS += ["Mean rounds", "Mean flips"]
CONCLUSIONS = {  # a sentence for each measure and verdict
    "rounds": {
        "longer": "Games of {sets} are longer than games of {first}.",
        "shorter": "Games of {sets} are shorter than games of {first}.",
        TOO_CLOSE: "It is too close to call whether games of {any_set} are longer or shorter than"
        " games of {first}.",
    },
    "wins": {
        "more wins": "Player 1 wins more often in {sets} than in {first}.",
        "fewer wins": "Player 1 wins less often in {sets} than in {first}.",
        TOO_CLOSE: "It is too close to call whether player 1 wins more or less often in {any_set}"
        " than in {first}.",
    },
}


def comparison_summary(sets: Mapping[str, ComparedSet]) -> Summary:
    """Return a table of the sets, tables of their differences, and the conclusions."""
    first = next(iter(sets))
    tables = [TextTable(HEADINGS, [[name, *_figures(one)] for name, one in sets.items()])]
    conclusions = []
    for of, heading in {"rounds": "Mean rounds", "wins": "Player 1's wins"}.items():
        verdicts = {name: one.verdicts[of] for name, one in sets.items() if of in one.verdicts}
        rows = []
        for name, verdict in verdicts.items():
            cells = estimate_cells(sets[name].differences[of], percent=of == "wins", signed=True)
            rows.append([name, cells[0], "" if verdict == TOO_FEW else cells[1], verdict])
        if rows:
            tables.append(TextTable([heading, "Difference", "95% interval", "Verdict"], rows))
        for verdict, sentence in CONCLUSIONS[of].items():
            if names := [name for name in verdicts if verdicts[name] == verdict]:
                listed = _listed(names)
                any_set = _listed(names, "or")
                conclusions.append(
                    sentence.format(sets=listed, any_set=any_set, first=f'"{first}"')
                )
    title = f'{len(sets)} sets of games, compared with "{first}"'
    return Summary(title, tables, conclusions + _cautions(sets))


def _figures(one: ComparedSet) -> list[str]:
    """Return a set's cells in the main table. What wasn't recorded is left blank."""
    counts, estimates = one.counts, one.estimates
    outcomes = [percent(games / counts.games) for games in (*counts.wins, counts.draws)]
    return [
        f"{counts.games:,}",
        *(outcomes if "wins" in estimates else ["", "", ""]),
        percent(estimates["unfinished"].value),
        *(f"{estimates[of].value:,.1f}" if of in estimates else "" for of in ("rounds", "flips")),
    ]


def _cautions(sets: Mapping[str, ComparedSet]) -> list[str]:
    """Return a note on each thing in these tables that could be misread."""
    notes = []
    if names := [name for name, one in sets.items() if 0 < one.estimates["unfinished"].value < 1]:
        notes.append(
            f"Some games of {_listed(names)} didn't finish. The means leave out unfinished games."
            " The percentages include them."
        )
    if names := [name for name, one in sets.items() if not one.counts.finished]:
        notes.append(f"No game of {_listed(names)} finished, so there is no length to compare.")
    undecided = [
        one.differences[of]
        for one in sets.values()
        for of, verdict in one.verdicts.items()
        if verdict == TOO_CLOSE
    ]
    if undecided:
        notes.append("More games may settle a close call.")
    if any(gap.low > 0 or gap.high < 0 for gap in undecided):
        notes.append(
            "With several comparisons, one may look real by luck. So a verdict can be"
            ' "too close to call" even when its interval doesn\'t include 0.'
        )
    for name, one in sets.items():
        if "rounds" in one.estimates and math.isinf(one.estimates["rounds"].high):
            finished = count(one.counts.finished, "finished game")
            needed = f"At least {FEWEST_VALUES} are needed to compare lengths."
            if one.counts.finished >= FEWEST_VALUES:
                needed = "A few are far longer or shorter than the rest, so more are needed."
            notes.append(f'"{name}" has only {finished}. {needed}')
    return notes


def _listed(names: Sequence[str], conjunction: str = "and") -> str:
    """Join names for a sentence: '"a", "b" and "c"'."""
    *others, last = (f'"{name}"' for name in names)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
