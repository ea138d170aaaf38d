"""Egyptian War and beggar-my-neighbour, compiled.

As in `take_all.py`, arithmetic replaces each `if` that the CPU's branch predictor would get wrong.
"""

from numpy import uint64

from warlab.simulation.fast.common import GOLDEN, IN_PROGRESS, NO_PAUSE, copy_piles, mix, track_lead
from warlab.simulation.fast.compiler import inlined, int64, subroutine
from warlab.simulation.fast.state import MAX_HEAD, PILE_SPACE, State
from warlab.simulation.result_table import WIN


@subroutine
def play_egyptian(game: State, until: int) -> None:
    """Play until the game ends, or has had `until` rounds.

    If `pause_on` is set, this returns after every round, so that the caller can check
    for a repeated position.
    """
    while game.ending == IN_PROGRESS and game.rounds < until:
        if max(game.head1, game.head2 - PILE_SPACE) > MAX_HEAD:
            copy_piles(game, game)
        tail1, tail2 = game.head1 + game.held1, game.head2 + game.held2
        winner, laid = lay_cards(game, tail1, tail2)
        # `winner` is 0 or 1, so only the winner's pile grows by the cards that were laid.
        game.held1 = tail1 - game.head1 + laid * (1 - winner)
        game.held2 = tail2 - game.head2 + laid * winner
        game.wind_or_starter = winner
        game.rounds += 1
        game.flips += laid
        track_lead(game, game.held1 - game.held2)
        if game.held1 == 0 or game.held2 == 0:
            game.ending = WIN
        if game.pause_on != NO_PAUSE:
            return


@inlined
def lay_cards(game: State, tail1: int, tail2: int) -> tuple[int, int]:
    """Lay cards until somebody takes them. Return that player, and the number of cards.

    Each card is copied to the end of both piles. Only the taker's pile then grows to include them.
    """
    piles, head1, head2, player = game.piles, game.head1, game.head2, game.wind_or_starter
    doubles, sandwiches = game.doubles, game.sandwiches
    # `owed` is how many more cards the player must lay to pay for a picture card or an ace.
    laid = owed = last = before_last = 0
    while True:
        # This is head1 if player is 0, and head2 if it is 1: `x & 0` is 0, and `x & -1` is x.
        head = head1 + (head2 - head1 & -player)
        if (head == tail1) | (head == tail2):  # this player has no card left
            winner = 1 - player
            break
        card = int64(piles[uint64(head)])
        piles[uint64(tail1 + laid)] = piles[uint64(tail2 + laid)] = card
        head1, head2, laid = head1 + 1 - player, head2 + player, laid + 1
        # Is there a snap? A kind of snap that the rules don't allow has the flag 0, and no card
        # equals 0.
        if (card == last * doubles) | (card == before_last * sandwiches):
            game.stream += GOLDEN
            # The top 53 bits of a random word make a float from 0 to 1, to decide who snaps first.
            fraction = int64(mix(game.stream) >> uint64(11)) / 2.0**53
            winner = int(fraction >= game.snap_chance)
            break
        last, before_last = card, last
        demand = max(card - 10, 0)  # a jack is 11 and demands 1, and so on up to the ace
        # This is `demand == 0 and owed == 1` in a single test, since `owed ^ 1` is 0 only if owed
        # is 1. The player has laid the last card that was owed, and it demands nothing back.
        if 2 * demand + (owed ^ 1) == 0:
            winner = 1 - player
            break
        still_owes = int((demand == 0) & (owed > 0))
        owed = demand + (owed - 1) * still_owes  # either the new demand, or one card fewer
        player ^= 1 - still_owes  # the turn passes, unless this player still owes cards
    game.head1, game.head2 = head1, head2
    return winner, laid
