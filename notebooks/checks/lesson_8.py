"""Checks for lesson 8: War Extreme. This file gives the answers away."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from math import isnan
from typing import Any

import warlab as wl
from warlab.cards import ACE
from warlab.errors import is_number, quote
from warlab.simulation.estimates import mean

from .expect import allowed_error, expect_value, same

# True chances, from long simulations that a test repeats. Students may use any seed, so their
# answers are compared with these, and not with the result of one seed.
NO_WAR = 0.000143  # that a game of "extreme" has no war
QUICKER_WINS = 0.751  # that player 1 wins Egyptian War with reflexes=(3, 2)

TRIAL_MAX_ROUNDS = 5_000  # a trial run of a student's rules cuts games off after this many rounds
MILLION = 1_000_000


def chance_of_a_tie(answer: object) -> str:
    """Check 8.1: the chance that the first flip ties, with two jokers."""
    mistakes = [
        (3 / 51, "That is for 52 cards. The jokers change it."),
        (158 / 54 * 53, "Python divided by 54 and multiplied by 53. Put brackets round 54 * 53."),
        (3 / 53, "A joker has only one match, not three."),
        (52 * 3 / (54 * 53), "Two jokers tie as well: that makes 2 more ways."),
    ]
    hint = "52 first cards have 3 matches each, and 2 have 1 match each."
    expect_value(answer, (52 * 3 + 2) / (54 * 53), hint, mistakes, within=0.00025)
    return "A little less than without jokers."


def peaceful_games(answer: object) -> str:
    """Check 8.2: one game in how many has no war."""
    within = allowed_error(NO_WAR, MILLION)
    if is_number(answer) and answer >= 1 and same(1 / answer, NO_WAR, within):
        return "Roughly one in 7,000. So few games are peaceful that only the first digit is near."
    assert not same(answer, NO_WAR * MILLION, within * MILLION), (
        "That is how many there were. Divide totals.games by it."
    )
    assert not same(answer, NO_WAR, within), "That is their share. Divide the other way round."
    raise AssertionError("Divide the number of games by the number of peaceful ones.")


def quick_reflexes(answer: object) -> str:
    """Check 8.3: the share of Egyptian games that the quicker player wins."""
    mistakes = [
        (0.6, "That is player 1's share of the snaps. Simulate to find the share of the games."),
        (1 - QUICKER_WINS, "That is player 2's share. Player 1's wins are .wins[0]."),
        (0.5, "That is for equal reflexes. Give simulate the new rules."),
    ]
    hint = "Play 10,000 games or more, and divide .wins[0] by their number."
    expect_value(answer, QUICKER_WINS, hint, mistakes, allowed_error(QUICKER_WINS, 10_000))
    return "A small edge at every snap adds up to a big one over a game."


def _trial_run(rules: wl.WarRules, games: int) -> wl.Totals:
    """Play some games under a student's rules, with a limit that keeps the check quick."""
    shortened = replace(rules, max_rounds=min(rules.max_rounds, TRIAL_MAX_ROUNDS))
    return wl.tally(shortened, games=games, seed=1, progress=False)


def break_time_war(answer: object) -> str:
    """Check 8.4: rules for a short game that nearly always has a winner."""
    assert isinstance(answer, wl.WarRules), (
        "Answer with wl.WarRules(...), with your settings in the brackets."
    )
    assert len(answer.deck) >= 52, f"That deck has only {len(answer.deck)} cards. Use at least 52."
    totals = _trial_run(answer, 500)
    if totals.rounds < 80 * totals.games:  # few rounds were played, so a longer trial is quick
        totals = _trial_run(answer, 20_000)
    won, rounds = sum(totals.wins) / totals.games, totals.mean_rounds
    assert won >= 0.95 - allowed_error(0.95, totals.games), (
        f"Only {won:.0%} of those games have a winner. Simulate them: are the rest draws, or"
        " endless, or cut off?"
    )
    assert mean(totals.by_rounds).low < 60, (
        f"Those games last about {rounds:.0f} rounds on average. Try bigger wars, or more."
    )
    return f"Your games last about {rounds:.0f} rounds on average, and {won:.0%} have a winner."


def _changed_pairs(rules: wl.WarRules) -> set[frozenset[int]]:
    """Return the pairs of ranks whose outcome these rules change.

    The check fails if there are none, or if the rule is the lesson's own example.
    """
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
    """Check 8.5: a `beats` function of the student's own."""
    assert callable(answer), "Give the function's name, without brackets after it."
    # This call reports an untried `return ...`. Any error is left for WarRules to explain.
    with suppress(Exception):
        answer(3, 2)
    try:
        rules = wl.WarRules(beats=answer)
    except wl.WarlabError as error:
        raise AssertionError(str(error)) from None
    changed = _changed_pairs(rules)
    totals = _trial_run(rules, 200)
    assert sum(totals.wins) != 0, (
        "Nobody ever won a game with that rule. Does any rank beat another?"
    )
    assert totals.rounds / totals.games <= 2000, (  # unfinished games take time too
        "Those games take thousands of rounds, too long to play a million of them."
    )
    return f"It changes the outcome for {len(changed)} of the 78 pairs of different ranks."


def standard_against_own_rule(answer: Any) -> str:
    """Check 8.6: a million standard games and a million with the student's rule."""
    sets = list(answer.values()) if isinstance(answer, dict) else []
    assert len(sets) == 2 and all(isinstance(games, wl.Results | wl.Totals) for games in sets), (
        'Give a dictionary of two simulations: {"standard": ..., "mine": ...}.'
    )
    usual_label, own_label = sorted(answer, key=lambda label: answer[label].rules != wl.WarRules())
    usual, own = answer[usual_label], answer[own_label]
    assert usual.rules == wl.WarRules(), 'One of the two should be a simulation of "standard".'
    assert own.rules == wl.WarRules(beats=getattr(own.rules, "beats", None)), (
        "Change one thing at a time: give wl.WarRules only beats=my_rule."
    )
    _changed_pairs(own.rules)
    assert _label_kind(usual_label) >= _label_kind(own_label), (
        f"The labels are the wrong way round: the games under {quote(own_label)} have your rule."
    )
    assert min(usual.games, own.games) >= MILLION, (
        "It works. Now play a million games of each: games=1_000_000."
    )
    before, after = usual.mean_rounds, own.mean_rounds
    assert not isnan(after), "None of the games with your rule ended. Try another rule."
    return (
        f"A game takes {after:.0f} rounds on average with your rule, and {before:.0f} without.\n"
        "Only the two simulations were checked, and not your chart. Does it show the same?"
    )


def _label_kind(label: object) -> int:
    """Return 1 for a label like "standard", -1 for one like "my rule", and 0 for any other."""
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
    "8.6": standard_against_own_rule,
}
