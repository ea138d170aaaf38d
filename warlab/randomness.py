"""All randomness: seeds, MATLAB's shuffle, and the random number generator of one game.

Nothing here may ever change its results, because a seed must keep giving the same game.
"""

import random
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from warlab.errors import WarlabError, friendly_call_errors, whole_number

T = TypeVar("T")

MAX_SEED = 2**32 - 1
WORD = 2**64  # a "word" is a 64-bit number, so arithmetic on words is modulo this
GOLDEN = 0x9E3779B97F4A7C15  # SplitMix64's step: 2**64 divided by the golden ratio
PLAY_START = 2**32  # the deal uses a Stream's words from 0, and later shuffles use them from here
SMALL_PILE = 54  # up to this many cards, one word has enough bits for six steps of a shuffle

# Where a seed comes from when none is given. `watch` swaps in a seeded generator, to repeat a run.
seed_source: random.Random = random.SystemRandom()


def resolve_seed(seed: int | None) -> int:
    """Check a seed and return it. For None, return a new random seed."""
    if seed is None:
        return seed_source.getrandbits(32)
    if isinstance(seed, str) and seed.lower() in ("default", "shuffle"):
        raise WarlabError(
            """For MATLAB's rng("default"), write seed=0. For rng("shuffle"), leave seed= out."""
        )
    return whole_number("seed", seed, 0, MAX_SEED)


@friendly_call_errors
def randperm(n: int, *, seed: int | None = None) -> NDArray[np.int64]:
    """Shuffle the numbers 1 to `n`, exactly as MATLAB's `randperm` does after `rng(seed)`.

    Args:
        n: How many numbers, up to ten million.
        seed: Fixes the order. `np.random.seed` and `random.seed` have no effect on warlab.

    Returns:
        A NumPy array that holds each number once.

    >>> wl.randperm(6, seed=0)
    array([6, 3, 5, 1, 2, 4])
    >>> five = wl.randperm(52)[:5]  # five different numbers, like MATLAB's randperm(52, 5)
    """
    return randperms([whole_number("n", n, 0, 10_000_000)], resolve_seed(seed))[0]


def randperms(sizes: Iterable[int], seed: int) -> list[NDArray[np.int64]]:
    """What MATLAB gives for several calls of `randperm` after one `rng(seed)`."""
    twister = np.random.RandomState(seed or 5489)  # MATLAB reads the seed 0 as 5489
    orders = []
    for n in sizes:
        # Draw n random numbers, and list their positions from the smallest number to the largest.
        positions = np.argsort(twister.random_sample(n), kind="stable")
        orders.append(positions.astype(np.int64) + 1)  # MATLAB counts from 1
    return orders


# The classroom game uses only the code above. The rest is for take-all War and for `simulate`.


def mix(word: int) -> int:
    """Scramble a 64-bit word, as SplitMix64 does (Steele, Lea and Flood, 2014)."""
    word %= WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


def game_key(seed: int, index: int) -> int:
    """The seed of one game's Stream. It depends on no earlier game, so any can be replayed."""
    return mix(seed + (index + 1) * GOLDEN)


class Stream:
    """The random number generator of one game, seeded by the game's key.

    The deal and the play read different parts of the stream. So a game plays the same whether
    its hands were dealt from the key or typed in, and its pickups are independent of its deal.
    """

    def __init__(self, key: int, *, start: int = PLAY_START) -> None:
        self.key = key
        self.words_used = start

    def word(self) -> int:
        """The next random 64-bit number."""
        self.words_used += 1
        return mix(self.key + self.words_used * GOLDEN)

    def fraction(self) -> float:
        """A random number from 0 up to, but never reaching, 1."""
        return (self.word() >> 11) / 2**53

    def coin(self, index: int) -> bool:
        """The coin toss for the round with this index (from 0). One word holds 64 of them."""
        return bool(mix(self.key - (index // 64 + 1) * GOLDEN) >> index % 64 & 1)

    def shuffled(self, cards: Iterable[T]) -> list[T]:
        """The cards in a random order, by a Fisher–Yates shuffle."""
        pile = list(cards)
        steps_per_word = 6 if len(pile) <= SMALL_PILE else 3
        for step, i in enumerate(range(len(pile) - 1, 0, -1)):
            if step % steps_per_word == 0:
                word = self.word()
            j, word = divmod(word * (i + 1), WORD)
            pile[i], pile[j] = pile[j], pile[i]
        return pile
