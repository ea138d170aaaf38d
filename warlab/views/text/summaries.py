"""Many games summed up in a small table, as plain text and as HTML."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from warlab.history import NAMES
from warlab.rules import PRESETS, PointsRules, Rules, WarRules
from warlab.simulation.counts import Counts
from warlab.simulation.estimates import Estimate, mean, share, surely_above_half
from warlab.simulation.totals import SECONDS_PER_FLIP, Totals
from warlab.views.text.sentences import count, percent
from warlab.views.text.text_tables import Summary, TextTable

if TYPE_CHECKING:
    from warlab.players.tournament import League
    from warlab.simulation.simulate import Standing

RECORD_WORDS = {  # what a record is called, and what it counts
    "longest": ("Longest game", "round"),
    "shortest": ("Shortest game", "round"),
    "most_wars": ("Most wars", "war"),
    "most_double_wars": ("Most double wars", "double war"),
    "deepest_war": ("Deepest war", "tie"),
    "most_aces_captured": ("Most aces captured in wars", "ace"),
    "greatest_comeback": ("Greatest comeback", ""),
    "most_lead_changes": ("Most lead changes", "change"),
}
MOST_PAIRED = 6  # a league lists each pair of this many strategies: 15 rows


def rules_name(rules: Rules) -> str:
    """The name of the preset with these rules, or else how to write them."""
    return next((name for name, preset in PRESETS.items() if preset == rules), repr(rules))


def counts_summary(counts: Counts, notes: Sequence[str] = ()) -> Summary:
    """Who won, and the means."""
    outcomes = {f"{name} won": wins for name, wins in zip(NAMES, counts.wins, strict=True)}
    outcomes["Draw"] = counts.draws
    unfinished = {"Endless": counts.cycles, "Cut off": counts.cut_offs}
    outcomes |= {name: games for name, games in unfinished.items() if games}
    rows = [
        [name, f"{games:,}", *_share_cells(share(games, counts.games))]
        for name, games in outcomes.items()
    ]
    tables = [TextTable(["Outcome", "Games", "Share", "95% interval"], rows)]
    histograms = {"Rounds": counts.by_rounds}
    if isinstance(counts.rules, PointsRules):
        histograms = {f"{name}'s points": counts.by_one_score(i) for i, name in enumerate(NAMES)}
    elif isinstance(counts.rules, WarRules):
        histograms["Wars"] = counts.by_wars
    if counts.finished:
        means = [[name, *_mean_cells(histogram)] for name, histogram in histograms.items()]
        tables.append(TextTable(["In a game", "Mean", "95% interval"], means))
    if 0 < counts.finished < counts.games:
        notes = [f"The means are of the {count(counts.finished, 'game')} that ended.", *notes]
    return Summary(f"{count(counts.games, 'game')} of {rules_name(counts.rules)}", tables, notes)


def totals_summary(totals: Totals, *, for_command: bool = False) -> Summary:
    """Who won, the idiotic statistics, and the records, with the way to each record's game."""
    title, tables, notes = counts_summary(totals)
    sums = {"Rounds": totals.rounds, "Flips": totals.flips}
    if isinstance(totals.rules, WarRules):
        sums |= {"Wars": totals.wars, "Double wars, or deeper": totals.double_wars}
        sums["Aces captured in wars"] = totals.aces_captured
    sums["Lead changes"] = totals.lead_changes
    rows = [[name, f"{total:,}", f"{total / totals.games:,.2f}"] for name, total in sums.items()]
    tables = [*tables, TextTable(["Counted", "In all", "Per game"], rows)]
    records = []
    for name, record in totals.records.items():
        way = f"--key {record.key}" if for_command else f'.records["{name}"].game'
        records.append([*record_words(totals, name), way])
    if records:
        heading = "For warlab play" if for_command else "To replay it"
        tables.append(TextTable(["Record", "Stands at", heading], records))
    by_hand = f"By hand, day and night at {SECONDS_PER_FLIP} seconds a flip: {_by_hand(totals)}."
    return Summary(title, tables, [*notes, by_hand])


def record_words(totals: Totals, name: str) -> tuple[str, str]:
    """What a record is called, and what it stands at."""
    title, unit = RECORD_WORDS[name]
    value = totals.records[name].value
    if name == "greatest_comeback":
        return title, f"{count(value, totals.rules.unit)} behind"
    return title, count(value, unit) + (" in a row" if name == "deepest_war" else "")


def standing_line(standing: "Standing") -> str:
    """How far a marathon has got, how fast, and how often the loser took revenge."""
    games = standing.totals.games if standing.totals else 0
    line = f"{count(games, 'game')}, {games / max(standing.seconds, 1e-9):,.0f} a second."
    if standing.rematches:
        revenge = percent(standing.revenges / standing.rematches)
        line += f" The loser won {revenge} of the rematches."
    return line


def league_summary(league: "League", against: Mapping[tuple[str, str], Estimate] | None) -> Summary:
    """The league table with error bars, and who beats whom if the league has kept that."""
    title = (
        f"{league.mode.capitalize()} play: each pair met on {league.deals:,} deals, from both seats"
    )
    names, bars = list(league.shares), list(league.shares.values())
    headings = ["Against all rivals", "Games won", "95% interval"]
    rows = [[f"{n}. {name}", *_share_cells(league.shares[name])] for n, name in enumerate(names, 1)]
    notes = ["A draw counts as half a win."]
    faults = [f"{name} was taken out: it {fault}" for name, fault in league.faults.items()]
    if against is None:
        return Summary(title, [TextTable(headings, rows, bars)], notes + faults)

    # Each pair once, with whoever won more of their games first.
    pairs = [(a, b) if against[a, b].value >= 0.5 else (b, a) for a, b in combinations(names, 2)]
    beats = surely_above_half({pair: against[pair] for pair in pairs})
    for name, row in zip(names, rows, strict=True):
        beaten = [place for place, rival in enumerate(names, 1) if (name, rival) in beats]
        row.append(_runs(beaten) or "nobody")
    matches = []
    for name, rival in pairs:
        if {name, rival} <= set(names[:MOST_PAIRED]):
            sure, unsure = f"{name} beats {rival}", f"{name} v. {rival}: could be luck"
            verdict = sure if (name, rival) in beats else unsure
            matches.append([verdict, *_share_cells(against[name, rival])])
    tables = [
        TextTable([*headings, "Beats no."], rows, bars),
        TextTable(["One against one", "The first won", "95% interval"], matches),
    ]
    notes.append(
        f'Among {len(pairs):,} pairs, some will be lucky. So "beats" needs a wider lead than'
        " luck is likely to give any of them. More deals can settle a close pair."
    )
    if len(names) > MOST_PAIRED:
        notes.append(f"The top {MOST_PAIRED} are paired here. For others: .against(name, rival).")
    return Summary(title, tables, notes + faults)


def _runs(numbers: list[int]) -> str:
    """Rising numbers, in short: [1, 3, 4, 5] is "1, 3-5"."""
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))


def _share_cells(estimate: Estimate) -> list[str]:
    return [percent(estimate.value), f"{percent(estimate.low)} to {percent(estimate.high)}"]


def _mean_cells(histogram: Mapping[int, int]) -> list[str]:
    value, low, high = mean(histogram)
    if math.isinf(high):
        return [f"{value:,.2f}", "all alike" if len(histogram) == 1 else "too few games"]
    return [f"{value:,.2f}", f"{max(low, 0):,.2f} to {high:,.2f}"]


def _by_hand(totals: Totals) -> str:
    days = totals.years_by_hand * 365.25
    for unit, amount in {"years": totals.years_by_hand, "days": days, "hours": days * 24}.items():
        if amount >= 2:
            return f"{amount:,.1f} {unit}"
    return f"{days * 24 * 60:,.1f} minutes"
