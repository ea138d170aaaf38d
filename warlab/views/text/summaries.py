"""The summaries that `Results`, `Totals`, a marathon and a league print."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from warlab.history import NAMES
from warlab.rules import PointsRules, WarRules
from warlab.simulation.counts import Counts
from warlab.simulation.estimates import Estimate, mean, share, significant
from warlab.simulation.totals import SECONDS_PER_FLIP, Totals
from warlab.views.text.intervals import estimate_cells
from warlab.views.text.sentences import count, percent, rules_name
from warlab.views.text.text_tables import Summary, TextTable

if TYPE_CHECKING:
    from warlab.players.tournament import League
    from warlab.simulation.simulate import MarathonStatus

RECORD_WORDS = {  # each record's title, and the unit of its value
    "longest": ("Longest game", "round"),
    "shortest": ("Shortest game", "round"),
    "most_wars": ("Most wars", "war"),
    "most_double_wars": ("Most double wars", "double war"),
    "deepest_war": ("Deepest war", "tie"),
    "most_aces_captured": ("Most aces captured in wars", "ace"),
    "greatest_comeback": ("Greatest comeback", ""),
    "most_lead_changes": ("Most lead changes", "change"),
}
MOST_PAIRED = 6  # a league's one-against-one table has only its top 6 strategies: 15 pairs


def counts_summary(counts: Counts, notes: Sequence[str] = ()) -> Summary:
    """Summarize each outcome's share of all games, and the means of the finished games."""
    outcomes = {f"{name} won": wins for name, wins in zip(NAMES, counts.wins, strict=True)}
    outcomes["Draw"] = counts.draws
    unfinished = {"Endless": counts.cycles, "Cut off": counts.cut_offs}
    outcomes |= {name: games for name, games in unfinished.items() if games}
    rows = [
        [name, f"{games:,}", *estimate_cells(share(games, counts.games), percent=True)]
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
    """Summarize the outcomes, the sums and the records, and say how to replay each record.

    Args:
        totals: The games to summarize.
        for_command: Give a flag of `warlab play` for each record, in place of Python code.
    """
    title, tables, notes = counts_summary(totals)
    sums = {"Rounds": totals.rounds, "Flips": totals.flips}
    if isinstance(totals.rules, WarRules):
        sums |= {"Wars": totals.wars, "Double wars, or deeper": totals.double_wars}
        sums["Aces captured in wars"] = totals.aces_captured
    sums["Lead changes"] = totals.lead_changes
    headings = ["Counted", "In all"]
    rows = [[name, f"{total:,}"] for name, total in sums.items()]
    if totals.finished == totals.games:  # otherwise the sums include parts of unfinished games
        headings.append("Per game")
        for row, total in zip(rows, sums.values(), strict=True):
            row.append(f"{total / totals.games:,.2f}")
    tables = [*tables, TextTable(headings, rows)]
    records = []
    for name, record in totals.records.items():
        how = f"--key {record.key}" if for_command else f'.records["{name}"].game'
        records.append([*record_words(totals, name), how])
    if records:
        heading = "For warlab play" if for_command else "To replay it"
        tables.append(TextTable(["Record", "Stands at", heading], records))
    by_hand = (
        f"By hand, day and night at {SECONDS_PER_FLIP} seconds a flip: {_time_by_hand(totals)}."
    )
    return Summary(title, tables, [*notes, by_hand])


def record_words(totals: Totals, name: str) -> tuple[str, str]:
    """Return a record's title and its value in words, such as ("Longest game", "2,110 rounds")."""
    title, unit = RECORD_WORDS[name]
    value = totals.records[name].value
    if name == "greatest_comeback":
        return title, f"{count(value, totals.rules.unit)} behind"
    return title, count(value, unit) + (" in a row" if name == "deepest_war" else "")


def marathon_status_line(status: "MarathonStatus") -> str:
    """Say how many games a marathon has played, how fast, and how often the loser won the next."""
    games = status.totals.games if status.totals else 0
    line = f"{count(games, 'game')}, {games / max(status.seconds, 1e-9):,.0f} a second."
    if status.rematches:
        revenge = percent(status.revenges / status.rematches)
        line += f" The loser won {revenge} of the rematches."
    return line


def league_summary(league: "League", against: Mapping[tuple[str, str], Estimate]) -> Summary:
    """Summarize a league: each strategy's share of wins, and which strategies beat which.

    Args:
        league: The result of `tournament`.
        against: For each (strategy, rival), the strategy's share of the games between the two.
    """
    title = (
        f"{league.mode.capitalize()} play: each pair met on {league.deals:,} deals, from both seats"
    )
    names = list(league.shares)
    # List each pair once, starting with the one that won more of their games.
    pairs = [(a, b) if against[a, b].value >= 0.5 else (b, a) for a, b in combinations(names, 2)]
    beats = significant({pair: against[pair] for pair in pairs}, expected=0.5)
    rows = []
    for place, name in enumerate(names, 1):
        beaten = [number for number, rival in enumerate(names, 1) if (name, rival) in beats]
        cells = estimate_cells(league.shares[name], percent=True)
        rows.append([f"{place}. {name}", *cells, _as_ranges(beaten) or "nobody"])
    matches = []
    for name, rival in pairs:
        if {name, rival} <= set(names[:MOST_PAIRED]):
            sure, unsure = f"{name} beats {rival}", f"{name} v. {rival}: could be luck"
            verdict = sure if (name, rival) in beats else unsure
            matches.append([verdict, *estimate_cells(against[name, rival], percent=True)])
    headings = ["Against all rivals", "Games won", "95% interval", "Beats no."]
    tables = [
        TextTable(headings, rows, bars=list(league.shares.values())),
        TextTable(["One against one", "The first won", "95% interval"], matches),
    ]
    notes = [
        "A draw counts as half a win.",
        f'Among {len(pairs):,} pairs, some will be lucky. So "beats" needs a wider lead than'
        " luck is likely to give any of them. More deals can settle a close pair.",
    ]
    if len(names) > MOST_PAIRED:
        notes.append(f"The top {MOST_PAIRED} are paired here. For others: .against(name, rival).")
    notes += [f"{name} was taken out: it {fault}" for name, fault in league.faults.items()]
    return Summary(title, tables, notes)


def _as_ranges(numbers: list[int]) -> str:
    """Shorten a sorted list of numbers: [1, 3, 4, 5] becomes "1, 3-5"."""
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))


def _mean_cells(histogram: Mapping[int, int]) -> list[str]:
    """Write the mean and its interval, which is cut off at 0 because no count is negative."""
    value, low, high = mean(histogram)
    cells = estimate_cells(Estimate(value, max(low, 0), high), least_decimals=2)
    return [cells[0], "all alike"] if math.isinf(high) and len(histogram) == 1 else cells


def _time_by_hand(totals: Totals) -> str:
    """Say how long the games would take with real cards, in the largest unit that suits."""
    days = totals.years_by_hand * 365.25
    for unit, amount in {"years": totals.years_by_hand, "days": days, "hours": days * 24}.items():
        if amount >= 2:
            return f"{amount:,.1f} {unit}"
    return f"{days * 24 * 60:,.1f} minutes"
