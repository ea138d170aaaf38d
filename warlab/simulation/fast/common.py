"""What all the compiled games share: the stream of `warlab.chance`, the deal, and the lead.

Every word is a uint64 and so is all that meets it, or Numba would turn the result into a float.
"""

from numpy import uint8, uint64
from numpy.typing import NDArray

from warlab import chance
from warlab.simulation.fast.compiler import helper, high_word, int64, subroutine
from warlab.simulation.fast.state import HALF, State

GOLDEN = uint64(chance.GOLDEN)
GOING = -1  # in place of an ending
NOTHING = -1  # in place of two cards to watch for


@helper
def mix(word: uint64) -> uint64:
    word = (word ^ word >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> uint64(27)) * uint64(0x94D049BB133111EB)
    return word ^ word >> uint64(31)


@helper
def coins(key: uint64, index: int) -> uint64:
    """The coin of the round with this index in the lowest bit, and the next rounds' above it."""
    return mix(key - uint64((index >> 6) + 1) * GOLDEN) >> uint64(index & 63)


@helper
def shuffle(cards: NDArray[uint8], start: int, size: int, stream: uint64) -> uint64:
    """Shuffle `size` cards from `start` on, and return the stream's new state."""
    steps_per_word = uint64(6 if size <= chance.SMALL_PILE else 3)
    left, one = uint64(size), uint64(1)
    while left > one:
        stream += GOLDEN
        word = mix(stream)
        for step in range(6):  # a fixed count, so that the compiler unrolls it
            if left == one or uint64(step) == steps_per_word:
                break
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


@helper
def pair(card1: int, card2: int) -> uint64:
    """Two cards as one number, which is their place in `outcomes`."""
    return uint64(16 * card1 + card2)


@subroutine
def move(source: State, target: State) -> None:
    """Set the target to the source's position, with each pile at the start of its half."""
    for i in range(max(source.held1, source.held2)):
        target.piles[i] = source.piles[uint64(source.head1 + i)]
        target.piles[HALF + i] = source.piles[uint64(source.head2 + i)]
    target.won_from1 = source.won_from1 - source.head1
    target.won_from2 = source.won_from2 - source.head2 + HALF
    target.head1, target.held1 = 0, source.held1
    target.head2, target.held2 = HALF, source.held2
    target.turned = source.turned


@helper
def follow(game: State, lead: int) -> None:
    """Take in the lead after one more round."""
    game.lowest_lead = min(game.lowest_lead, lead)
    game.highest_lead = max(game.highest_lead, lead)
    game.lead_changes += lead * game.last_lead < 0
    game.last_lead = lead + game.last_lead * (lead == 0)
