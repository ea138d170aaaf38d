"""What all the compiled games use: `warlab.randomness`'s random numbers, the deal, and the lead.

A "word" is 64 random bits, and a "stream" is the random generator's state, from which the next word
is made. Both are uint64, and so is everything combined with them, because Numba would turn a
mixture of signed and unsigned integers into a float.
"""

from numpy import uint8, uint64
from numpy.typing import NDArray

from warlab import randomness
from warlab.simulation.fast.compiler import high_word, inlined, int64, subroutine
from warlab.simulation.fast.state import PILE_SPACE, State

GOLDEN = uint64(randomness.GOLDEN)
IN_PROGRESS = -1  # the `ending` of a game that hasn't ended yet
NO_PAUSE = -1  # the `pause_on` of a game that isn't being checked for a cycle


@inlined
def mix(word: uint64) -> uint64:
    """Scramble a 64-bit word, exactly as `randomness.mix` does."""
    word = (word ^ word >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> uint64(27)) * uint64(0x94D049BB133111EB)
    return word ^ word >> uint64(31)


@inlined
def coin_tosses(key: uint64, index: int) -> uint64:
    """Return the coin tosses that order random pickups, from the round with this index on.

    This round's toss is the lowest bit, and the tosses of later rounds are the bits above it.
    """
    # One word holds the tosses of 64 rounds. `index >> 6` is index // 64, which chooses the word,
    # and `index & 63` is index % 64, the number of its tosses that are already used.
    return mix(key - uint64((index >> 6) + 1) * GOLDEN) >> uint64(index & 63)


@inlined
def shuffle(cards: NDArray[uint8], start: int, size: int, stream: uint64) -> uint64:
    """Shuffle `size` cards from `start` on, as `Stream.shuffled` does. Return the new stream."""
    steps_per_word = uint64(6 if size <= randomness.SMALL_PILE else 3)
    left, one = uint64(size), uint64(1)
    while left > one:
        stream += GOLDEN
        word = mix(stream)
        for step in range(6):  # a fixed count, so that the compiler unrolls it
            if left == one or uint64(step) == steps_per_word:
                break
            # Read the word as a fraction from 0 to 1. Times `left`, its whole part picks one of the
            # unshuffled cards, and the fraction that remains is used for the next step.
            j = uint64(start) + high_word(word, left)
            word *= left
            left -= one
            i = uint64(start) + left
            cards[i], cards[j] = cards[j], cards[i]
    return stream


@subroutine
def deal(game: State, index: int) -> None:
    """Set the key of game number `index`, and put its cards in the deck, shuffled."""
    total = game.size1 + game.size2
    game.key = mix(game.seed + uint64(index + 1) * GOLDEN)
    for i in range(total):
        game.deck[i] = game.cards[i]
    if game.shuffle:
        stream = shuffle(game.deck, int64(0), game.first_pile, game.key)
        shuffle(game.deck, game.first_pile, total - game.first_pile, stream)


@inlined
def pair_index(card1: int, card2: int) -> uint64:
    """Combine two cards into one number, which is their index in the lookup table `outcomes`."""
    return uint64(16 * card1 + card2)


@subroutine
def copy_piles(source: State, target: State) -> None:
    """Copy the piles from `source` to `target`, moving each to the start of its half of the array.

    The two may be the same state, to make space at the ends of its piles.
    """
    for i in range(max(source.held1, source.held2)):
        target.piles[i] = source.piles[uint64(source.head1 + i)]
        target.piles[PILE_SPACE + i] = source.piles[uint64(source.head2 + i)]
    target.won_pile_start1 = source.won_pile_start1 - source.head1
    target.won_pile_start2 = source.won_pile_start2 - source.head2 + PILE_SPACE
    target.head1, target.held1 = 0, source.held1
    target.head2, target.held2 = PILE_SPACE, source.held2
    target.wind_or_starter = source.wind_or_starter


@inlined
def track_lead(game: State, lead: int) -> None:
    """Update the statistics of the lead, which is player 1's score minus player 2's."""
    game.lowest_lead = min(game.lowest_lead, lead)
    game.highest_lead = max(game.highest_lead, lead)
    game.lead_changes += lead * game.last_lead < 0  # add 1 if the two have opposite signs
    # Remember this lead, unless it is 0: then keep the last lead that wasn't 0.
    game.last_lead = lead + game.last_lead * (lead == 0)
