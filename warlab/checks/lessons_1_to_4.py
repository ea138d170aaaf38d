"""The exercises on the classroom game. Beware: this file holds answers."""

from collections import Counter
from collections.abc import Callable
from itertools import permutations
from math import sqrt
from typing import Any

import numpy as np

from warlab.cards import Card, new_deck
from warlab.checks.expect import (
    NO_ROOT,
    TOO_SOON,
    Exercise,
    HintError,
    allowed_error,
    as_call,
    call,
    expect_function,
    expect_value,
    same,
)
from warlab.errors import is_number, quote
from warlab.exact.scores import points
from warlab.games.referee import play
from warlab.games.strategies import cheapest_winner
from warlab.record import NOBODY, Game

# Lesson 1: the classroom game


def fifth_card(answer: object) -> str:
    if not isinstance(answer, Card):
        raise HintError("The answer should be a card: write deck, and a position in [brackets].")
    from_zero = "Python counts from 0: the first card is deck[0], and the second is deck[1]."
    sixth = (new_deck()[5], f"That is the sixth card. {from_zero}")
    expect_value(answer, new_deck()[4], f"Pick from the unshuffled deck. {from_zero}", [sixth])
    return "The fifth card is at position 4."


def score_by_hand(answer: object) -> str:
    slips = [
        (4, "Look at the third round, 3 against 3. A tie scores nothing."),
        (1, "That is score2. score1 goes up when the number from A is the greater."),
        (2, "14 is the ace, and it is greater than 2."),
    ]
    expect_value(answer, 3, "Compare 9 with 4, 14 with 2, and so on. Count A's wins.", slips)
    return "A wins three rounds and B wins one. The tie scores nothing."


def count_ties(answer: object) -> str:
    if isinstance(answer, bool):
        raise HintError("That is one yes or no, not a count. Compare card by card, in a loop.")
    # Many slips give the same count, so the hint only asks.
    hint = (
        "Does your loop compare C[i] == D[i], and not A and B? Do ties = 0 and i = 0 come before"
        " it? Does it go on while i < 26?"
    )
    every_round = (
        "That counts every round. Indent the line that adds 1, so that it is under the if."
    )
    expect_value(answer, 5, hint, [(26, every_round)])
    return "Five of the 26 rounds are ties."


def take_all_rounds(answer: object) -> str:
    if isinstance(answer, Game):
        raise HintError("That is the whole game. Put .rounds after it to get its length.")
    game = play("take_all", seed=12)
    slips = [
        (26, 'That is the classroom game. Play "take_all".'),
        (play("take_all", seed=7).rounds, "That is the game with seed 7. Change the seed to 12."),
        (game.flips, "Those are its flips. A war takes several flips, but is one round."),
    ]
    expect_value(answer, game.rounds, "Use wl.play as above, and then .rounds.", slips)
    return "Lengths vary a lot. Lesson 5 finds out why."


# Lesson 2: your turn

HANDS = [
    [3, 8, 13],
    [2, 5, 9, 9, 14],
    [4, 6, 10, 12],
    [7],
    [2, 3, 6, 8, 11, 13],
    list(range(2, 15)),
]
FOLLOWING = [(hand, led) for led in (5, 9, 14, 2) for hand in HANDS]


def middle_first(answer: object) -> str:
    position = "That is the position. Return the card at that position: hand[...]."
    too_low = "With an even number of cards, take the higher of the two in the middle."
    expect_function(
        answer,
        lambda hand, _: hand[len(hand) // 2],
        [*((hand, None) for hand in HANDS), *FOLLOWING],
        [
            (lambda hand, _: len(hand) // 2, position),
            (lambda hand, _: hand[(len(hand) - 1) // 2], too_low),
        ],
    )
    return "You have written a strategy."


def _beating(hand: list[int], led: int) -> list[int]:
    return [rank for rank in hand if rank > led]


def winners(answer: object) -> str:
    slips: list[tuple[Callable[[list[int], int], object], str]] = [
        (lambda hand, led: _beating(hand, led - 1), "A tie doesn't win: use >, not >=."),
        (lambda hand, led: [r for r in hand if r < led], "Those lose. Turn the sign round."),
        (lambda hand, _: _beating(hand, 10), "Compare each rank with led, not with 10."),
        (lambda hand, led: _beating(hand[:1], led), TOO_SOON),
        (lambda hand, led: _beating(hand, led)[:1], TOO_SOON),
        (lambda hand, led: _beating(hand, led)[:1] or None, TOO_SOON),
        (
            lambda hand, led: _beating(hand[-1:], led),
            "Only the last card counts. Is the list made before the loop, and the if inside it?",
        ),
    ]
    expect_function(answer, _beating, FOLLOWING, slips)
    return "An empty list means that no card wins."


def winning_order(answer: object) -> str:
    order = next((o for o in permutations([4, 8, 12]) if same(answer, o)), None)
    if order is None:
        raise HintError("Give a list with each of 4, 8 and 12 once.")
    if order[0] != 4:
        raise HintError("Nothing beats the 13, so round 1 is lost. Which card can you spare?")
    if order[1] != 12:
        raise HintError("The 4 is the right card to give up. But then your 8 loses to the 9.")
    return "Give up one round cheaply, and the weaker hand wins the other two."


def thrifty(answer: object) -> str:
    def tying(hand: list[int], led: int | None) -> int:
        return cheapest_winner(hand, led and led - 1)

    def wasteful(hand: list[int], led: int | None) -> int:
        return max(hand) if led and max(hand) > led else min(hand)

    expect_function(
        answer,
        cheapest_winner,
        [*FOLLOWING, *((hand, None) for hand in HANDS)],
        [
            (tying, "A card of the same rank only ties."),
            (wasteful, "That is the dearest card that wins. Take the min of the winners."),
        ],
    )
    return "It never spends more than it must."


# Lesson 3: how often is it a draw?


def count_draws(answer: object) -> str:
    cases = [[0, 1, 2, 3, 4], [4, 7, 13], [5, 6], [13]]  # the games of 4 and 13 are draws
    winners = {seed: play("classroom", seed=seed).winner for seeds in cases for seed in seeds}

    def counting(*wanted: int) -> Callable[[list[int]], int]:
        return lambda seeds: sum(winners[seed] in wanted for seed in seeds)

    draws = counting(NOBODY)
    expect_function(
        answer,
        draws,
        [(seeds,) for seeds in cases],
        [
            (lambda seeds: draws(seeds[:1]), TOO_SOON),
            (lambda seeds: 1 if draws(seeds) else None, TOO_SOON),
            (lambda seeds: min(draws(seeds), 1), "It stops at one. Add 1 for each draw."),
            (counting(1), "That counts player 1's wins. In a draw, game.winner == 0."),
            (counting(1, 2), "That counts the games that somebody won. In a draw, winner == 0."),
            (len, "That counts every game. Add 1 only if it is a draw."),
        ],
        "Is each game played with seed=seed? Does the count start at 0, before the loop?",
    )
    return "You have written a simulation."


def margin_of(share: float, games: int) -> float:
    """The margin as the lessons teach it."""
    return 2 * sqrt(share * (1 - share) / games)


def margin(answer: object) -> str:
    expect_function(
        answer,
        margin_of,
        [(0.5, 100), (0.2, 400), (0.1, 10_000)],
        [
            (lambda p, n: margin_of(p, n) / 2, "The 2 in front is missing."),
            (lambda p, n: 2 * p * (1 - p) / n, "The square root is missing."),
            (lambda p, n: 2 * p * (1 - p) / sqrt(n), "Put all that is under the root in brackets."),
            (lambda p, n: p * (1 - p) / n, NO_ROOT),
            (lambda p, n: sqrt(2 * p * (1 - p) / n), "The 2 stands outside the root."),
        ],
    )
    return "With 100 games, a share near a half can be out by 10%."


def games_needed(answer: object) -> str:
    slips = [
        (1500, "Twice the games is not enough, because n is under a square root."),
        (375, "A smaller margin takes more games, not fewer."),
    ]
    hint = "100 times the games made the margin 10 times smaller. What makes it 2 times smaller?"
    expect_value(answer, 3000, hint, slips)
    return "Half the margin takes four times the games."


def chance_of_a_tie(answer: object) -> str:
    slips = [
        (
            4 / 52,
            "Your own card is gone from the deck. How many of its rank are left, among how many?",
        ),
        (3 / 52, "Three match, yes. But your own card is gone, so how many cards are left?"),
        (4 / 51, "One of the four cards of that rank is in your hand."),
    ]
    hint = "Of the cards that you have not seen, how many have the rank of yours?"
    expect_value(answer, 3 / 51, hint, slips, within=0.0003)
    return "That is 1 in 17."


def no_ties(answer: object) -> str:
    chances = points()
    right = float(sum(chance for score, chance in chances.items() if sum(score) == 26))
    draw = float(sum(chance for (a, b), chance in chances.items() if a == b))
    slips = [
        ((16 / 17) ** 26, "That treats the rounds as coins with no memory. Close, but not exact."),
        (draw, "That is the chance of a draw. With no ties, what do the two scores add up to?"),
        (1 - draw, "That is the chance of no draw. A tie is one round; a draw is a whole game."),
        (1 - right, "That is the chance of at least one tie."),
    ]
    expect_value(answer, right, "With no ties, the two scores add up to 26.", slips, within=0.0005)
    return f"Only {right:.0%} of games have no tie."


# Lesson 4: is it shuffled?

FEWEST_DECKS = 1000  # for a histogram


def card_value(answer: object) -> str:
    expect_function(
        answer,
        lambda number: (number - 1) % 13 + 1,
        [(number,) for number in (30, *range(1, 53))],
        [
            (
                lambda n: n % 13,
                "Kings come out as 0. Take 1 off before the %, and add it back after.",
            ),
            (lambda n: n % 13 + 1, "All are one too high. Take 1 off the number before the %."),
            (lambda n: (n - 1) % 13, "All are one too low. Add the 1 back at the end."),
            (lambda n: n, "% is done before + and -, so put brackets round number - 1."),
        ],
    )
    return "In MATLAB that is mod(number - 1, 13) + 1."


def ways(answer: object) -> str:
    slips = [
        (24, "That is the number of orders. The shuffle makes 4 choices, with 4 options each."),
        (16, "Multiply once for each of the four choices."),
        (64, "Four cards make four choices, not three."),
        (81, "Each choice now has four options, not three."),
    ]
    expect_value(answer, 4**4, "It makes one choice for each card, among all the cards.", slips)
    return "And 256 / 24 is not a whole number, so this shuffle can't be fair."


def _shuffled(shuffle: object, size: int) -> tuple[int, ...]:
    cards = list(range(2, 2 + size))
    answer = call(shuffle, cards)
    is_list = isinstance(answer, list | tuple | np.ndarray) and all(map(is_number, answer))
    if not is_list or sorted(answer) != cards:
        raise HintError(
            f"{as_call(shuffle, [cards])} gave {quote(answer)}."
            " It should return a list of the same cards."
        )
    return tuple(answer)


def _unevenness(counts: Counter[Any], kinds: int) -> float:
    """Chi-squared, for this many kinds that should all come up equally often."""
    fair = counts.total() / kinds
    return sum(times**2 / fair for times in counts.values()) - counts.total()


def fair_shuffle(answer: object) -> str:
    # A fair shuffle goes over either limit less than once in a hundred million checks.
    orders = Counter(_shuffled(answer, 3) for _ in range(12_000))
    if len(orders) < 6:
        raise HintError(
            f"Only {len(orders)} of the 6 orders of three cards ever came up. Does i start at 0?"
            " Can j be anything from i itself to the last position? Is the return after the loop?"
        )
    if _unevenness(orders, 6) > 50:  # swap_shuffle scores about 150
        raise HintError("Some orders of three cards come up too often. Is j chosen from i onwards?")
    places = Counter(pair for _ in range(600) for pair in enumerate(_shuffled(answer, 12)))
    if _unevenness(places, 12 * 12) > 270:
        raise HintError(
            "It is fair on three cards, but not on twelve. Use len(cards) for the number of cards,"
            " both for i and for j."
        )
    return "Every order came up about as often."


def fewest_riffles(answer: object) -> str:
    slips = [
        (12, "Nearly: print distance(12), and look at its third decimal."),
        (14, "That is enough, but so is one fewer."),
        (7, "Seven bring the distance below a half. We want it below 0.01."),
    ]
    expect_value(answer, 13, "Print distance(9), distance(10) and so on.", slips)
    return "Nearly twice the famous seven."


def _top_card_above(place: float, riffles: int) -> float:
    """The chance that the top card ends at a position below `place`.

    These riffles are like giving each position one of 2**riffles tickets at random. The top card
    goes to the first position that holds the lowest ticket.
    """
    tickets: int = 2**riffles
    return sum(
        ((left - 1) / tickets) ** position * (left / tickets) ** (51 - position) / tickets
        for position in range(52)
        if position < place
        for left in range(1, tickets + 1)
    )


def _fits_riffles(bars: list[tuple[float, float]], riffles: int) -> bool:
    """Given each bar's right edge and height, is the share up to each edge what it should be?"""
    decks = sum(height for _, height in bars)
    so_far = 0.0
    for edge, height in bars[:-1]:
        so_far += height
        if not same(
            so_far / decks, _top_card_above(edge, riffles), 1.2 * allowed_error(0.5, int(decks))
        ):
            return False
    return True


def top_card_histogram(answer: Any) -> str:
    if not hasattr(answer, "patches"):
        raise HintError(
            "Give the chart that wl.new_axes made, and draw on it with chart.hist(...)."
        )
    drawn = [bar for bar in answer.patches if hasattr(bar, "get_height")]
    bars = sorted((round(bar.get_x() + bar.get_width(), 6), bar.get_height()) for bar in drawn)
    decks = sum(height for _, height in bars)
    if len(bars) < 5:
        raise HintError("The chart needs more bars. Draw them with chart.hist(places, bins=...).")
    if not decks >= FEWEST_DECKS:
        raise HintError(
            f"The bars add up to {decks:.0f}. They should count at least {FEWEST_DECKS:,} decks."
        )
    if _fits_riffles(bars, 3):
        return "After three riffles, the top card is still very likely to be near the top."
    for riffles in (1, 2, 4):
        if _fits_riffles(bars, riffles):
            raise HintError(f"That is the picture for riffled({riffles}). Riffle three times.")
    raise HintError(
        "Luck can't explain these bars. Is a new deck riffled each time round the loop? Do you"
        " append the position of card 0, cards.index(0), and draw once, after the loop?"
    )


EXERCISES: dict[str, Exercise] = {
    "1.1": fifth_card,
    "1.2": score_by_hand,
    "1.3": count_ties,
    "1.4": take_all_rounds,
    "2.1": middle_first,
    "2.2": winners,
    "2.3": winning_order,
    "2.4": thrifty,
    "3.0": count_draws,
    "3.1": margin,
    "3.2": games_needed,
    "3.3": chance_of_a_tie,
    "3.4": no_ties,
    "4.1": card_value,
    "4.2": ways,
    "4.3": fair_shuffle,
    "4.4": fewest_riffles,
    "4.5": top_card_histogram,
}
