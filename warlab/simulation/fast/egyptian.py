"""Egyptian War and beggar-my-neighbour, compiled.

As in `war.py`, arithmetic stands in for each `if` that the processor couldn't guess.
"""

from numpy import uint64

from warlab.simulation.fast.common import GOING, GOLDEN, NOTHING, follow, mix, move
from warlab.simulation.fast.compiler import helper, int64, subroutine
from warlab.simulation.fast.state import FAR, HALF, State
from warlab.simulation.result_table import WIN


@subroutine
def play_egyptian(game: State, until: int) -> None:
    """Play on until the game ends, or has had this many rounds. A watched game pauses often."""
    while game.ending == GOING and game.rounds < until:
        if max(game.head1, game.head2 - HALF) > FAR:
            move(game, game)
        tail1, tail2 = game.head1 + game.held1, game.head2 + game.held2
        winner, laid = lay_cards(game, tail1, tail2)
        game.held1 = tail1 - game.head1 + laid * (1 - winner)
        game.held2 = tail2 - game.head2 + laid * winner
        game.turned = winner
        game.rounds += 1
        game.flips += laid
        follow(game, game.held1 - game.held2)
        if game.held1 == 0 or game.held2 == 0:
            game.ending = WIN
        if game.watched != NOTHING:
            return


@helper
def lay_cards(game: State, tail1: int, tail2: int) -> tuple[int, int]:
    """Lay cards until somebody takes them. Return who does, and how many they are.

    Each card is copied to the tails of both piles, where only the taker's copy will count.
    """
    piles, head1, head2, player = game.piles, game.head1, game.head2, game.turned
    doubles, sandwiches = game.doubles, game.sandwiches
    laid = owed = last = before_last = 0
    while True:
        head = head1 + (head2 - head1 & -player)
        if (head == tail1) | (head == tail2):
            winner = 1 - player
            break
        card = int64(piles[uint64(head)])
        piles[uint64(tail1 + laid)] = piles[uint64(tail2 + laid)] = card
        head1, head2, laid = head1 + 1 - player, head2 + player, laid + 1
        if (card == last * doubles) | (card == before_last * sandwiches):
            game.stream += GOLDEN
            fraction = int64(mix(game.stream) >> uint64(11)) / 2.0**53
            winner = int(fraction >= game.snap_chance)
            break
        last, before_last = card, last
        demand = max(card - 10, 0)  # a jack is 11 and demands 1, and so on up to the ace
        if 2 * demand + (owed ^ 1) == 0:  # no demand, and it was the last card owed
            winner = 1 - player
            break
        pays_on = int((demand == 0) & (owed > 0))
        owed = demand + (owed - 1) * pays_on
        player ^= 1 - pays_on
    game.head1, game.head2 = head1, head2
    return winner, laid
