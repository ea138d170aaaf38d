"""The checks of lesson 8: War Extreme. Beware: this file holds answers."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Any

import warlab as wl
from warlab.cards import ACE
from warlab.errors import is_number, quote
from warlab.simulation.estimates import mean

from .expect import allowed_error, expect_value, same

# Students estimate these chances with seeds of their own. A test measures them again.
NO_WAR = 0.000143  # a game of "extreme" has none
QUICKER_WINS = 0.751  # Egyptian War, with reflexes=(3, 2)

LONG_ENOUGH = 5_000  # rounds; where a trial of a student's rules gives a game up
MILLION = 1_000_000


def chance_of_a_tie(answer: object) -> str:
    slips = [
        (3 / 51, "That is for 52 cards. The jokers change it."),
        (158 / 54 * 53, "Python divided by 54 and multiplied by 53. Put brackets round 54 * 53."),
        (3 / 53, "A joker has only one match, not three."),
        (52 * 3 / (54 * 53), "Two jokers tie as well: that makes 2 more ways."),
    ]
    hint = "52 first cards have 3 matches each, and 2 have 1 match each."
    expect_value(answer, (52 * 3 + 2) / (54 * 53), hint, slips, within=0.00025)
    return "A little less than without jokers."


def peaceful_games(answer: object) -> str:
    within = allowed_error(NO_WAR, MILLION)
    if is_number(answer) and answer >= 1 and same(1 / answer, NO_WAR, within):
        return "Roughly one in 7,000. So few games are peaceful that only the first digit is near."
    assert not same(answer, NO_WAR * MILLION, within * MILLION), (
        "That is how many there were. Divide totals.games by it."
    )
    assert not same(answer, NO_WAR, within), "That is their share. Divide the other way round."
    raise AssertionError("Divide the number of games by the number of peaceful ones.")


def quick_reflexes(answer: object) -> str:
    slips = [
        (0.6, "That is player 1's share of the snaps. Simulate to find the share of the games."),
        (1 - QUICKER_WINS, "That is player 2's share. Player 1's wins are .wins[0]."),
        (0.5, "That is for equal reflexes. Give simulate the new rules."),
    ]
    hint = "Play 10,000 games or more, and divide .wins[0] by their number."
    expect_value(answer, QUICKER_WINS, hint, slips, allowed_error(QUICKER_WINS, 10_000))
    return "A small edge at every snap adds up to a big one over a game."


def _trial(rules: wl.WarRules, games: int) -> wl.Totals:
    shortened = replace(rules, max_rounds=min(rules.max_rounds, LONG_ENOUGH))
    return wl.tally(shortened, games=games, seed=1, progress=False)


def break_time_war(answer: object) -> str:
    assert isinstance(answer, wl.WarRules), (
        "Answer with wl.WarRules(...), with your settings in the brackets."
    )
    assert len(answer.deck) >= 52, f"That deck has only {len(answer.deck)} cards. Use at least 52."
    totals = _trial(answer, 500)
    if totals.rounds / totals.games < 80:  # near enough to need a closer look
        totals = _trial(answer, 20_000)
    won, rounds = sum(totals.wins) / totals.games, totals.rounds / totals.games
    assert won >= 0.95 - allowed_error(0.95, totals.games), (
        f"Only {won:.0%} of those games have a winner. Simulate them: are the rest draws, or"
        " endless, or cut off?"
    )
    assert mean(totals.by_rounds).low < 60, (
        f"Those games last about {rounds:.0f} rounds on average. Try bigger wars, or more."
    )
    return f"Your games last about {rounds:.0f} rounds on average, and {won:.0%} have a winner."


def _own_changes(rules: wl.WarRules) -> set[frozenset[int]]:
    """The pairs of ranks that these rules treat anew. They must be the student's own idea."""
    assert rules.beats, "One of the two should have your rule: wl.WarRules(beats=my_rule)."
    pairs = permutations(range(2, ACE + 1), 2)
    changed = {frozenset([a, b]) for a, b in pairs if rules.beats(a, b) != (a > b)}
    assert changed, (
        "Between two different ranks from 2 to 14, your rule is the usual rule: the higher one"
        " wins. Only those count, so it can't change jokers or ties. Change who wins some pair."
    )
    is_example = changed == {frozenset([2, ACE])} and rules.beats(2, ACE)
    assert not is_example, "That is the example's rule. Invent one of your own."
    return changed


def own_rule(answer: Any) -> str:
    assert callable(answer), "Give the function's name, without brackets after it."
    with suppress(Exception):  # this finds three dots. WarRules has better words for an error
        answer(3, 2)
    try:
        rules = wl.WarRules(beats=answer)
    except wl.WarlabError as error:
        raise AssertionError(str(error)) from None
    changed = _own_changes(rules)
    totals = _trial(rules, 200)
    assert sum(totals.wins) != 0, (
        "Nobody ever won a game with that rule. Does any rank beat another?"
    )
    assert totals.rounds / totals.games <= 2000, (
        "Those games take thousands of rounds, too long to play a million of them."
    )
    return f"It changes the outcome for {len(changed)} of the 78 pairs of different ranks."


def two_millions(answer: Any) -> str:
    lots = list(answer.values()) if isinstance(answer, dict) else []
    assert len(lots) == 2 and all(isinstance(lot, wl.Results | wl.Totals) for lot in lots), (
        'Give a dictionary of two simulations: {"standard": ..., "mine": ...}.'
    )
    usual_label, own_label = sorted(answer, key=lambda label: answer[label].rules != wl.WarRules())
    usual, own = answer[usual_label], answer[own_label]
    assert usual.rules == wl.WarRules(), 'One of the two should be a simulation of "standard".'
    assert own.rules == wl.WarRules(beats=getattr(own.rules, "beats", None)), (
        "Change one thing at a time: give wl.WarRules only beats=my_rule."
    )
    _own_changes(own.rules)
    assert _sounds_usual(usual_label) >= _sounds_usual(own_label), (
        f"The labels are the wrong way round: the games under {quote(own_label)} have your rule."
    )
    assert min(usual.games, own.games) >= MILLION, (
        "It works. Now play a million games of each: games=1_000_000."
    )
    counts = [lot.counts if isinstance(lot, wl.Results) else lot for lot in (usual, own)]
    assert counts[1].finished > 0, "None of the games with your rule ended. Try another rule."
    before, after = (mean(each.by_rounds).value for each in counts)
    return (
        f"A game takes {after:.0f} rounds on average with your rule, and {before:.0f} without.\n"
        "Only the two simulations were checked, and not your chart. Does it show the same?"
    )


def _sounds_usual(label: object) -> int:
    """Above 0 for a label like "standard", and below 0 for one like "my rule"."""
    words = set(re.findall("[a-z]+", str(label).lower())) - {"rule", "rules", "war", "game"}
    if words in ({"my"}, {"mine"}, {"our"}, {"ours"}, {"my", "own"}):
        return -1
    return 1 if words in ({"standard"}, {"usual"}, {"normal"}) else 0


EXERCISES = {
    "8.1": chance_of_a_tie,
    "8.2": peaceful_games,
    "8.3": quick_reflexes,
    "8.4": break_time_war,
    "8.5": own_rule,
    "8.6": two_millions,
}
