"""The exercises on take-all War. Beware: this file holds answers."""

from dataclasses import replace
from itertools import islice, permutations
from typing import Any

from warlab.batch.results import Results
from warlab.batch.run import tally
from warlab.batch.totals import Totals
from warlab.cards import ACE, KING
from warlab.checks.expect import (
    NO_ROOT,
    TOO_SOON,
    Exercise,
    HintError,
    allowed_error,
    call,
    expect_function,
    expect_value,
    same,
)
from warlab.checks.lessons_1_to_4 import margin_of
from warlab.checks.report import NOT_TRIED
from warlab.checks.student_game import check_game
from warlab.errors import WarlabError, is_number
from warlab.estimates import mean
from warlab.exact import war
from warlab.games.referee import play
from warlab.record import Ending
from warlab.rules import WarRules

# Chances that the students estimate, each with a seed of her own. A test measures them again.
OVER_AN_HOUR = 0.00102  # a game of "homework" takes more than 1,800 rounds
WINS_WITH_FOUR = {KING: 0.570, ACE: 0.777}  # under "standard", when dealt all four
NO_WAR = 0.000143  # a game of "extreme" has none
QUICKER_WINS = 0.751  # Egyptian War, with reflexes=(3, 2)

# Lesson 5: take all


def pile_after_a_war(answer: object) -> str:
    slips = [
        (
            [2, 13, 3, 5, 5, 9, 4],
            "Both of the winner's own cards go under first, then the loser's.",
        ),
        ([2, 13, 3, 5, 4, 5, 9], "The winner's own cards go under before the loser's."),
        ([2, 13, 3, 9, 4], "The two tied fives are still on the table. The winner takes them too."),
        ([2, 13, 3, 9, 5, 4, 5], "Each player's cards go under in the order they were laid."),
        ([5, 9, 5, 4, 2, 13, 3], "Won cards go under the pile, which is the end of the list."),
    ]
    hint = "Player 1 lays 5 and 9, player 2 lays 5 and 4, and player 1 takes all four. Give a list."
    expect_value(answer, [2, 13, 3, 5, 9, 5, 4], hint, slips)
    return "First what was left, then the winner's two cards, then the loser's two."


def who_won(answer: object) -> str:
    draw = "If both piles are empty, it is a draw: return 0."
    expect_function(
        answer,
        lambda pile1, pile2: 1 if pile1 else 2 if pile2 else 0,
        [([9, 4], []), ([], [14, 2, 7]), ([], []), ([5], []), ([], [5])],
        [
            (lambda pile1, _: 1 if pile1 else 2, draw),
            (lambda _, pile2: 2 if pile2 else 1, draw),
            (lambda pile1, pile2: 1 if pile1 else 2 if pile2 else None, draw),
            (lambda a, b: 2 if a else 1 if b else 0, "The winner is the one who still has cards."),
        ],
    )
    return "That draw is easy to forget."


def whole_game(answer: Any) -> str:
    call(answer, [3], [2])
    report = check_game(answer)
    if not report.passed:
        raise HintError(report.text if report.tried else NOT_TRIED)
    return report.text


def longer_than_an_hour(answer: object) -> str:
    games = 100_000
    within = allowed_error(OVER_AN_HOUR, games)
    if same(answer, OVER_AN_HOUR * games, within * games):
        raise HintError("That is how many. Divide by the number of games to get a share.")
    slips = [(1 - OVER_AN_HOUR, "That is the share of games that end within the hour.")]
    hint = "Count the games with results.rounds > 1800, and divide by the number of games."
    expect_value(answer, OVER_AN_HOUR, hint, slips, within)
    return "Roughly one game in a thousand."


# Lesson 6: games that never end


def cycle_length(answer: object) -> str:
    slips = [
        (6, "That is when it comes back. Take away the round of its first visit."),
        (2, "That is when the cycle starts. When does that position come back?"),
        (5, "Count the rounds between the two visits, not the lines."),
    ]
    expect_value(answer, 4, "Look for two lines with the same piles, and subtract.", slips)
    return "The position after round 2 is back after round 6, and after 10, 14 and so on."


def is_endless(answer: object) -> str:
    def endless(position: tuple[list[int], list[int]]) -> bool:
        return play(WarRules(pickup="seat_order"), hands=position).ending == Ending.CYCLE

    small = [([a, b], [c, d]) for a, b, c, d in permutations([2, 4, 5, 3])]
    decks = islice(permutations(range(2, 10)), 0, None, 997)
    larger = [(list(deck[:4]), list(deck[4:])) for deck in decks]
    expect_function(
        answer,
        endless,
        [(position,) for position in small + larger],
        [
            (
                lambda _: True,
                "It always says True. Look in seen before you append. Does position change?",
            ),
            (
                lambda _: False,
                "It always says False. Is that return after the loop, in line with the while?",
            ),
            (lambda position: endless(position) or None, "After the loop, return False."),
            (lambda position: not endless(position), "True and False are the wrong way round."),
        ],
    )
    return "warlab's own referee proves a game endless in just this way."


def positions(answer: object) -> str:
    slips = [
        (24, "That is the number of rows. Each row can be cut in several places."),
        (120, "A cut at either end leaves a player with no cards. Leave those out."),
        (96, "A row of four cards has only three gaps to cut at."),
    ]
    expect_value(answer, 72, "Multiply the orders of four cards by the places to cut.", slips)
    return "24 rows, with 3 cuts each. So within 72 rounds the game has ended or repeated."


def mean_rounds(answer: object) -> str:
    right = war("standard", hands=["4", "2 3"]).mean_rounds
    slips = [
        (2.5, "The m on the right counts too: m = 2.5 + m/4. Take m/4 from both sides."),
        (2, "That is the shortest game. Multiply out the brackets, and collect the m's."),
    ]
    hint = "Multiply out the brackets, and take m/4 from both sides."
    expect_value(answer, right, hint, slips, within=0.04)
    return 'Compare wl.exact.war("standard", hands=["4", "2 3"]).mean_rounds.'


# Lesson 7: luck or skill?

FOUR_DEALT = 0.0552  # the chance of being dealt all four of a rank
GAMES_WITH_FOUR = 11_000  # of the lesson's 200,000


def count_aces(answer: object) -> str:
    hands = [[14, 3, 14], [2, 9, 5], [7, 13, 14, 14, 14], [14], [12, 14, 6, 14, 14, 14, 2], [8, 14]]
    expect_function(
        answer,
        lambda ranks: ranks.count(ACE),
        [(hand,) for hand in hands],
        [
            (lambda _: 0, "It never counts one. An ace is 14 here: add 1 if rank == 14."),
            (lambda ranks: int(ACE in ranks), "It stops at one. Add 1 for each ace."),
            (lambda ranks: 1 if ACE in ranks else None, TOO_SOON),
            (lambda ranks: int(ranks[0] == ACE), TOO_SOON),
            (len, "That counts every card. Add 1 only if the rank is 14."),
        ],
    )
    return "Lists can do it for you, too: ranks.count(14)."


def four_kings(answer: object) -> str:
    right = WINS_WITH_FOUR[KING]
    if same(answer, right * FOUR_DEALT, allowed_error(right * FOUR_DEALT, 200_000)):
        raise HintError("Divide by the games with four kings, not by all the games.")
    if same(answer, FOUR_DEALT, allowed_error(FOUR_DEALT, 200_000)):
        raise HintError("That is how often four kings are dealt. How many of those games were won?")
    slips = [
        (WINS_WITH_FOUR[ACE], "That is the share for four aces. Count the kings, which are 13.")
    ]
    hint = "Make an array kings like aces, and take the mean of won[kings == 4]."
    expect_value(answer, right, hint, slips, allowed_error(right, GAMES_WITH_FOUR))
    return "Far less than four aces. A king can be taken by any ace, but an ace only in a war."


def friends_margin(answer: object) -> str:
    right = margin_of(0.56, 100)
    slips = [
        (right / 2, "The 2 in front is missing."),
        (0.56 * 0.44 / 100, NO_ROOT),
        (0.06, "That is how far 56% is from 50%. Use the margin's formula, from the cell above."),
    ]
    expect_value(answer, right, "Use p = 0.56 and 100 games in the formula.", slips, within=0.0025)
    return "The interval runs from 46% to 66%. Your friend is right, but hasn't shown it."


def both_know(answer: object) -> str:
    hint = "Both do the same, on a fair deal. Is there anything left to favour one of them?"
    # 1,000 honest games are further out than this 1 time in 500. The friend's 56% must not pass.
    expect_value(answer, 0.5, f"{hint} If you simulate, play 10,000 games or more.", within=0.049)
    return "An edge that both players have is no edge."


def _last_bar(function: Any, rank: int) -> float:
    """Call the student's function out of sight, and read the last bar that it draws."""
    from unittest.mock import patch

    from matplotlib import pyplot

    before = set(pyplot.get_fignums())
    try:
        with patch.object(pyplot, "show"):  # which would display the figure, and close it
            call(function, rank)
    finally:
        figures = [pyplot.figure(number) for number in sorted(set(pyplot.get_fignums()) - before)]
        for figure in figures:
            pyplot.close(figure)
    bars: list[Any] = [bar for figure in figures for ax in figure.axes for bar in ax.patches]
    if not bars or not hasattr(bars[-1], "get_height"):
        raise HintError("Your function drew no bars. End it with a call of plot_worth.")
    return float(bars[-1].get_height())


def rank_slider(answer: Any) -> str:
    if not hasattr(answer, "widget"):
        raise HintError("Give what interact returns: slider = interact(plot_rank, rank=(2, 14)).")
    controls = answer.widget.kwargs_widgets
    ranges = [[getattr(one, name, None) for name in ("min", "max", "step")] for one in controls]
    if ranges != [[2, ACE, 1]]:
        raise HintError("There should be one slider, from 2 to 14. Give interact rank=(2, 14).")
    heights = {rank: _last_bar(answer, rank) for rank in WINS_WITH_FOUR}
    if heights[KING] == heights[ACE]:
        raise HintError("Ranks 13 and 14 give the same chart. Count the rank that you are given.")
    for rank, right in WINS_WITH_FOUR.items():
        if not same(heights[rank] / 100, right, allowed_error(right, GAMES_WITH_FOUR)):
            raise HintError(
                f"For rank {rank}, the last bar should be near {right:.0%}, and isn't."
                " Count that rank in each row of ranks1, as part 1 does for aces."
            )
    return "Move it. From which rank on is a card worth having?"


# Lesson 8: War Extreme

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
    if same(answer, NO_WAR * MILLION, within * MILLION):
        raise HintError("That is how many there were. Divide totals.games by it.")
    if same(answer, NO_WAR, within):
        raise HintError("That is their share. Divide the other way round.")
    raise HintError("Divide the number of games by the number of peaceful ones.")


def quick_reflexes(answer: object) -> str:
    slips = [
        (0.6, "That is player 1's share of the snaps. Simulate to find the share of the games."),
        (1 - QUICKER_WINS, "That is player 2's share. Player 1's wins are .wins[0]."),
        (0.5, "That is for equal reflexes. Give simulate the new rules."),
    ]
    hint = "Play 10,000 games or more, and divide .wins[0] by their number."
    expect_value(answer, QUICKER_WINS, hint, slips, allowed_error(QUICKER_WINS, 10_000))
    return "A small edge at every snap adds up to a big one over a game."


def _trial(rules: WarRules, games: int) -> Totals:
    shortened = replace(rules, max_rounds=min(rules.max_rounds, LONG_ENOUGH))
    return tally(shortened, games=games, seed=1, progress=False)


def break_time_war(answer: object) -> str:
    if not isinstance(answer, WarRules):
        raise HintError("Answer with wl.WarRules(...), with your settings in the brackets.")
    if len(answer.deck) < 52:
        raise HintError(f"That deck has only {len(answer.deck)} cards. Use at least 52.")
    totals = _trial(answer, 500)
    if totals.rounds / totals.games < 80:  # near enough to need a closer look
        totals = _trial(answer, 20_000)
    won, rounds = sum(totals.wins) / totals.games, totals.rounds / totals.games
    if won < 0.95 - allowed_error(0.95, totals.games):
        raise HintError(
            f"Only {won:.0%} of those games have a winner. Simulate them: are the rest draws, or"
            " endless, or cut off?"
        )
    if mean(totals.by_rounds).low >= 60:
        raise HintError(
            f"Those games last about {rounds:.0f} rounds on average. Try bigger wars, or more."
        )
    return f"Your games last about {rounds:.0f} rounds on average, and {won:.0%} have a winner."


def own_rule(answer: Any) -> str:
    call(answer, 3, 2)
    try:
        rules = WarRules(beats=answer)
    except WarlabError as error:
        raise HintError(str(error)) from None
    assert rules.beats is not None
    pairs = permutations(range(2, ACE + 1), 2)
    changed = {(a, b) for a, b in pairs if rules.beats(a, b) != (a > b)}
    if not changed:
        raise HintError("That is the usual rule: the higher rank always wins. Change something.")
    if changed == {(2, ACE), (ACE, 2)}:
        raise HintError("That is the example's rule. Invent one of your own.")
    totals = _trial(rules, 200)
    if sum(totals.wins) == 0:
        raise HintError("Nobody ever won a game with that rule. Does any rank beat another?")
    if totals.rounds / totals.games > 2000:
        raise HintError("Those games take thousands of rounds, too long to play a million of them.")
    differ = len({frozenset(pair) for pair in changed})
    return f"It changes the outcome for {differ} of the 78 pairs of different ranks."


def two_millions(answer: object) -> str:
    lots = list(answer.values()) if isinstance(answer, dict) else []
    if len(lots) != 2 or not all(isinstance(lot, Results | Totals) for lot in lots):
        raise HintError('Give a dictionary of two simulations: {"standard": ..., "mine": ...}.')
    usual, own = lots if lots[0].rules == WarRules() else reversed(lots)
    if usual.rules != WarRules():
        raise HintError('One of the two should be a simulation of "standard".')
    if getattr(own.rules, "beats", None) is None:
        raise HintError("One of the two should have your rule: wl.WarRules(beats=my_rule).")
    if own.rules != WarRules(beats=own.rules.beats):
        raise HintError("Change one thing at a time: give wl.WarRules only beats=my_rule.")
    if min(usual.games, own.games) < MILLION:
        raise HintError("It works. Now play a million games of each: games=1_000_000.")
    if own.counts.finished == 0:
        raise HintError("None of the games with your rule ended. Try another rule.")
    before, after = (mean(lot.counts.by_rounds).value for lot in (usual, own))
    return f"A game takes {after:.0f} rounds on average with your rule, and {before:.0f} without."


EXERCISES: dict[str, Exercise] = {
    "5.1": pile_after_a_war,
    "5.2": who_won,
    "5.3": whole_game,
    "5.4": longer_than_an_hour,
    "6.1": cycle_length,
    "6.2": is_endless,
    "6.3": positions,
    "6.4": mean_rounds,
    "7.1": count_aces,
    "7.2": four_kings,
    "7.3": friends_margin,
    "7.4": both_know,
    "7.5": rank_slider,
    "8.1": chance_of_a_tie,
    "8.2": peaceful_games,
    "8.3": quick_reflexes,
    "8.4": break_time_war,
    "8.5": own_rule,
    "8.6": two_millions,
}
