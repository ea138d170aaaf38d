"""`warlab simulate`, `warlab marathon` and `warlab bench`: many games in a terminal."""

import math
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from warlab.cli import options as shared
from warlab.cli.options import Parser
from warlab.errors import WarlabError, is_number, one_of, quote, read_number
from warlab.files.disk import check_may_replace_csv
from warlab.files.saved_games import rules_as_data
from warlab.randomness import resolve_seed
from warlab.rules import PRESETS
from warlab.simulation.results import CSV_HEADER
from warlab.simulation.simulate import MarathonStatus, make_series, run_marathon, simulate, tally
from warlab.simulation.speed import time_baseline, time_preset
from warlab.simulation.totals import SUMS, Totals
from warlab.simulation.workers import all_cores
from warlab.views.text.summaries import marathon_status_line, totals_summary
from warlab.views.text.text_tables import TextTable


def add_commands(parser: Parser) -> None:
    """Add the commands that play many games."""
    command = parser.add_command("simulate", "play many games, and sum them up", _simulate)
    command.add_argument("--games", type=read_number, default=10_000, help="default: %(default)s")
    command.add_argument("--csv", metavar="FILE", help="save a row for each game")
    _add_run_options(command)
    shared.add_cards(command)
    shared.add_rules(command, "classroom")

    command = parser.add_command("marathon", "rematch after rematch, until Ctrl-C", _marathon)
    command.add_argument("--seconds", type=_seconds, default=math.inf, help="stop after this long")
    _add_run_options(command)
    shared.add_rules(command, "extreme")

    command = parser.add_command("bench", "measure how fast this computer plays", _bench)
    command.add_argument("--rules", metavar="NAME", help="time just this preset")
    command.add_argument("--seconds", type=_seconds, default=2, help="for each preset (default 2)")
    command.add_argument("--baseline", metavar="PROGRAM", help="one that prints JSON: ns_per_flip")
    shared.add_json(command)


def _add_run_options(command: Parser) -> None:
    shared.add_seed_and_json(command)
    command.add_argument("--threads", type=read_number, help="default: one for each core")


def _seconds(text: str) -> float:
    seconds = read_number(text)
    if is_number(seconds) and seconds > 0:
        return seconds
    raise ArgumentTypeError(f"{quote(seconds)} is not a number above 0")


def _simulate(options: Namespace) -> None:
    rules, seed = shared.chosen_rules(options), resolve_seed(options.seed)
    settings = {"games": options.games, "seed": seed, "threads": options.threads}
    settings |= shared.chosen_cards(options) | {"progress": sys.stderr.isatty()}
    if options.csv is None:
        totals = tally(rules, **settings)
    else:
        check_may_replace_csv(options.csv, CSV_HEADER)  # before the games, which may take long
        results = simulate(rules, **settings)
        results.to_csv(options.csv)
        totals = results.totals
    _report(options, totals, seed, {})


def _marathon(options: Namespace) -> None:
    series, status = make_series(shared.chosen_rules(options), options.seed), MarathonStatus()
    in_terminal = sys.stderr.isatty()
    with suppress(KeyboardInterrupt):
        print("Playing. Ctrl-C stops, and shows the totals.", file=sys.stderr)
        for status in run_marathon(series, MarathonStatus(), options.threads):
            if in_terminal:  # overwrite the last line, padded or cut to 79 characters
                print(f"\r{marathon_status_line(status):<79.79}", end="", file=sys.stderr)
            if status.seconds >= options.seconds:
                break
    print(file=sys.stderr)
    if status.totals is None:
        raise WarlabError("It was stopped before the first game ended.")
    extras = {name: getattr(status, name) for name in ("rematches", "revenges", "seconds")}
    _report(options, status.totals, series.seed, extras)
    if not options.json:
        print(marathon_status_line(status))


def _report(options: Namespace, totals: Totals, seed: int, extras: dict[str, Any]) -> None:
    """Print the totals as a summary, or with --json as JSON that includes the `extras`."""
    if not options.json:
        print(totals_summary(totals, for_command=True).text())
        print(f"The seed was {seed}.")
        return
    counted = ("games", "finished", "wins", "draws", "cycles", "cut_offs", *SUMS)
    data = rules_as_data(totals.rules) | {"seed": seed}
    data |= {name: getattr(totals, name) for name in counted}
    data["mean_rounds"] = totals.mean_rounds if totals.finished else None
    data["records"] = {
        name: {"value": record.value, "row": record.index, "key": str(record.key)}
        for name, record in totals.records.items()
    }
    shared.print_json(data | extras)


def _bench(options: Namespace) -> None:
    presets = PRESETS if options.rules is None else [one_of("rules", options.rules, PRESETS)]
    baseline = None if options.baseline is None else time_baseline(options.baseline)
    print(f"Timing for about {options.seconds * len(presets):.0f} seconds.", file=sys.stderr)
    speeds = [time_preset(preset, options.seconds) for preset in presets]
    if options.json:
        data = {"threads": all_cores(), "baseline": baseline, "unit": "ns per flip"}
        shared.print_json(data | {"presets": [asdict(speed) for speed in speeds]})
        return
    headings = ["Preset", "Readable", "1 thread", f"All {all_cores()}", "Games a second"]
    if baseline:
        headings.append("Speed / baseline")
    rows = []
    for speed in speeds:
        row = [speed.preset, f"{speed.readable:,.0f}", f"{speed.one_thread:,.1f}"]
        row += [f"{speed.all_threads:,.1f}", f"{speed.games_a_second:,.0f}"]
        if baseline:
            row.append(f"{baseline / speed.one_thread:.1f}x")
        rows.append(row)
    print("Nanoseconds for a flip: less is faster.\n")
    print(TextTable(headings, rows).text())
    if baseline:
        print(f"\nThe baseline took {baseline:.1f} nanoseconds for a flip.")
