"""Checks for lesson 4: is it shuffled? This file gives the answers away."""

from collections import Counter
from typing import Any

import numpy as np

from warlab.errors import is_number, quote
from warlab.teaching.exercises.guarded_calls import Call

from .expect import allowed_error, expect_function, expect_value, same

MIN_DECKS = 1000  # the fewest decks that the histogram of exercise 4.5 may count


def card_value(answer: object) -> str:
    """Check 4.1: a function from a card's number to its place in its suit."""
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
    """Check 4.2: the number of ways that the swap shuffle can run on four cards."""
    mistakes = [
        (24, "That is the number of orders. The shuffle makes 4 choices, with 4 options each."),
        (16, "Multiply once for each of the four choices."),
        (64, "Four cards make four choices, not three."),
        (81, "Each choice now has four options, not three."),
    ]
    expect_value(answer, 4**4, "It makes one choice for each card, among all the cards.", mistakes)
    return "And 256 / 24 is not a whole number, so this shuffle can't be fair."


def _shuffled(shuffle: Any, size: int) -> tuple[int, ...]:
    """Shuffle this many cards with the student's function, and check that none is lost or added."""
    cards = list(range(2, 2 + size))
    answer = shuffle(cards)
    is_list = isinstance(answer, list | tuple | np.ndarray) and all(map(is_number, answer))
    assert is_list and sorted(answer) == cards, (
        f"{Call(shuffle, (cards,))} gave {quote(answer)}."
        " It should return a list of the same cards."
    )
    return tuple(answer)


def _chi_squared(counts: Counter[Any], kinds: int) -> float:
    """Return the chi-squared statistic for `kinds` outcomes that should be equally likely."""
    expected = counts.total() / kinds
    return sum(times**2 / expected for times in counts.values()) - counts.total()


def fair_shuffle(answer: object) -> str:
    """Check 4.3: a fair shuffle."""
    # A fair shuffle goes over either limit less than once in a hundred million checks.
    orders = Counter(_shuffled(answer, 3) for _ in range(12_000))
    assert len(orders) >= 6, (
        f"Only {len(orders)} of the 6 orders of three cards ever came up. Does i start at 0?"
        " Can j be anything from i itself to the last position? Is the return after the loop?"
    )
    assert _chi_squared(orders, 6) <= 50, (
        "Some orders of three cards come up too often. Is j chosen from i onwards?"
    )
    places = Counter(pair for _ in range(600) for pair in enumerate(_shuffled(answer, 12)))
    assert _chi_squared(places, 12 * 12) <= 270, (
        "It is fair on three cards, but not on twelve. Use len(cards) for the number of cards,"
        " both for i and for j."
    )
    return "Every order came up about as often."


def fewest_riffles(answer: object) -> str:
    """Check 4.4: the fewest riffles that bring the distance below 0.01."""
    mistakes = [
        (12, "Nearly: print distance(12), and look at its third decimal."),
        (14, "That is enough, but so is one fewer."),
        (7, "Seven bring the distance below a half. We want it below 0.01."),
    ]
    expect_value(answer, 13, "Print distance(9), distance(10) and so on.", mistakes)
    return "Nearly twice the famous seven."


def _top_card_cdf(place: float, riffles: int) -> float:
    """Return the chance that the top card's final position is less than `place`.

    Riffling this many times is equivalent to giving each position one of 2**riffles tickets at
    random. The top card goes to the first position that holds the lowest ticket.
    """
    tickets: int = 2**riffles
    return sum(
        ((left - 1) / tickets) ** position * (left / tickets) ** (51 - position) / tickets
        for position in range(52)
        if position < place
        for left in range(1, tickets + 1)
    )


def _fits_riffles(bars: list[tuple[float, float]], riffles: int) -> bool:
    """Return whether a histogram fits this many riffles, by a Kolmogorov-Smirnov test.

    Each bar is its right edge and its height.
    """
    decks = sum(height for _, height in bars)
    so_far, within = 0.0, 1.2 * allowed_error(0.5, int(decks))
    for edge, height in bars[:-1]:
        so_far += height
        if not same(so_far / decks, _top_card_cdf(edge, riffles), within):
            return False
    return True


def top_card_histogram(answer: Any) -> str:
    """Check 4.5: a histogram of the top card's position after three riffles."""
    assert hasattr(answer, "patches"), (
        "Give the chart that wl.new_axes made, and draw on it with chart.hist(...)."
    )
    drawn = [bar for bar in answer.patches if hasattr(bar, "get_height")]
    bars = sorted((round(bar.get_x() + bar.get_width(), 6), bar.get_height()) for bar in drawn)
    decks = sum(height for _, height in bars)
    assert len(bars) >= 5, "The chart needs more bars. Draw them with chart.hist(places, bins=...)."
    assert decks >= MIN_DECKS, (
        f"The bars add up to {decks:.0f}. They should count at least {MIN_DECKS:,} decks."
    )
    if _fits_riffles(bars, 3):
        return "After three riffles, the top card is still very likely to be near the top."
    for riffles in (1, 2, 4):
        assert not _fits_riffles(bars, riffles), (
            f"That is the picture for riffled({riffles}). Riffle three times."
        )
    raise AssertionError(
        "Luck can't explain these bars. Is a new deck riffled each time round the loop? Do you"
        " append the position of card 0, cards.index(0), and draw once, after the loop?"
    )


EXERCISES = {
    "4.1": card_value,
    "4.2": ways,
    "4.3": fair_shuffle,
    "4.4": fewest_riffles,
    "4.5": top_card_histogram,
}
