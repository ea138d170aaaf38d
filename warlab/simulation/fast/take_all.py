"""Take-all War under any rules, compiled.

A CPU predicts which way each `if` will go, and a wrong prediction costs as much time as several
rounds. The winner of a flip can't be predicted, so between wars the code never branches on the
winner or on the rules. It looks the flip up in `outcomes`, and finds the winner's pile with
arithmetic.

Both players lay cards at the same rate, so `head2` is always `head1 + PILE_SPACE`.
"""

from numpy import uint64

from warlab.cards import WINDMILL
from warlab.simulation.fast import state as rule
from warlab.simulation.fast.common import (
    IN_PROGRESS,
    NO_PAUSE,
    coin_tosses,
    copy_piles,
    pair_index,
    shuffle,
    track_lead,
)
from warlab.simulation.fast.compiler import inlined, int64, subroutine
from warlab.simulation.fast.state import MAX_HEAD, PILE_SPACE, State
from warlab.simulation.result_table import DRAW, WIN


@subroutine
def play_war(game: State, until: int) -> None:
    """Play until the game ends, or has had `until` rounds.

    If `pause_on` is set, this returns whenever that pair may be on top, so that the caller can
    check for a repeated position.
    """
    while game.ending == IN_PROGRESS and game.rounds < until:
        if game.head1 > MAX_HEAD:
            copy_piles(game, game)
        # Decide how many rounds to play in one go. Coin tosses come 64 at a time, so normally stop
        # when they run out. Rules that can cycle use no tosses, so they can go on until the piles
        # have to be moved back.
        most = MAX_HEAD + 1 - game.head1 if game.can_cycle else 64 - game.rounds % 64
        most = min(most, until - game.rounds)
        if game.has_won_pile:
            most = min(most, shuffle_won_piles(game, int64(1), int64(1)))
        # The flags are constants here, so that the compiler makes a specialized loop for each case.
        if game.with_statistics:
            tied = rounds_without_wars(game, most, True, True)
        elif game.pause_on != NO_PAUSE:
            tied = rounds_without_wars(game, most, False, True)
        else:
            tied = rounds_without_wars(game, most, False, False)
        if tied:
            war_round(game)
        if game.ending == IN_PROGRESS and (game.held1 == 0 or game.held2 == 0):
            game.ending = WIN
        if game.pause_on != NO_PAUSE:
            return


@inlined
def rounds_without_wars(game: State, most: int, with_statistics: bool, may_pause: bool) -> bool:
    """Play up to `most` rounds, stopping at a tie or the game's end. Return True at a tie."""
    piles, outcomes = game.piles, game.outcomes[uint64(game.wind_or_starter)]
    head, stop, total = game.head1, game.head1 + most, game.held1 + game.held2
    # Player 1's pile ends at tail1, and player 2's at tail1 + gap.
    tail1, gap = head + game.held1, PILE_SPACE + game.held2 - game.held1
    tosses, pause_on = coin_tosses(game.key, game.rounds), uint64(game.pause_on)
    # A Windmill is put after each pile's last card as a sentinel. It always ties, which ends the
    # loop, so the loop needs no test for an empty pile.
    piles[uint64(tail1)] = piles[uint64(tail1 + gap)] = WINDMILL
    cards = flip_at(game, head)
    while True:
        # The gain is 1 if player 1 wins the flip, and -1 if player 2 does, whatever the coin toss.
        gain = int64(outcomes[cards, 0, 0])
        if gain == 0:  # a tie
            break
        outcome = outcomes[cards, tosses & uint64(1)]  # the lowest bit is this round's toss
        first, second = outcome[1], outcome[2]
        cards = flip_at(game, head + 1)  # read early, so the CPU needn't wait for the writes
        # Find the end of the winner's pile. If player 1 lost, `lost` is -1, which has every bit
        # set, so `gap & lost` is gap. If player 1 won, `lost` is 0, and so is `gap & lost`.
        lost = gain >> 1
        tail = tail1 + (gap & lost)
        piles[uint64(tail)], piles[uint64(tail + 1)] = first, second
        piles[uint64(tail + 2)] = WINDMILL
        # The winner's tail moves on by two cards, and the toss that was used is shifted out.
        head, tail1, gap, tosses = head + 1, tail1 + 1 + gain, gap - 2 * gain, tosses >> uint64(1)
        if with_statistics:
            track_lead(game, PILE_SPACE - gap)
        if head == stop or (may_pause and cards == pause_on):
            break
    game.rounds += head - game.head1
    game.flips += head - game.head1
    game.head1, game.head2 = head, head + PILE_SPACE
    game.held1, game.held2 = tail1 - head, total - (tail1 - head)
    # If a player won with their last card, the early read saw the sentinel in place of a won card.
    # That is no real tie, so read the cards again.
    return gain == 0 and game.held1 > 0 and game.held2 > 0 and cards == flip_at(game, head)


@inlined
def flip_at(game: State, place: int) -> uint64:
    """Return the pair of cards that meet at this index of the piles."""
    return pair_index(game.piles[uint64(place)], game.piles[uint64(place + PILE_SPACE)])


@inlined
def war_round(game: State) -> None:
    """Play a round that starts with a tie. The cards stay in the piles until it is settled."""
    piles, head, held1, held2 = game.piles, game.head1, game.held1, game.held2
    laid1 = laid2 = int64(1)
    card1, card2 = piles[uint64(head)], piles[uint64(head + PILE_SPACE)]
    wars = gain = int64(0)
    game.rounds += 1
    while gain == 0:
        if card1 != card2 and min(card1, card2) == WINDMILL:
            game.wind_or_starter ^= 1  # a single Windmill turns the wind, or turns it back
        wars += 1
        left1, left2 = held1 - laid1, held2 - laid2
        if min(left1, left2) <= game.face_down and not war_continues(
            game, left1, left2, card1, card2
        ):
            settle_short_war(game, left1, left2, wars)
            return
        laid1 = min(laid1 + game.face_down + 1, held1)
        laid2 = min(laid2 + game.face_down + 1, held2)
        if game.has_won_pile:
            shuffle_won_piles(game, laid1, laid2)
        card1, card2 = piles[uint64(head + laid1 - 1)], piles[uint64(head + PILE_SPACE + laid2 - 1)]
        gain = int64(game.outcomes[uint64(game.wind_or_starter), pair_index(card1, card2), 0, 0])

    winner = int64(gain < 0)
    game.wars += wars
    game.flips += wars + 1
    # A player who laid fewer cards has none left, so both heads can move by the larger number.
    after = head + max(laid1, laid2)
    left1, left2 = held1 - laid1, held2 - laid2
    # `winner` is 0 or 1, so multiplying by it selects the winner's tail, and who gets the cards.
    pick_up(game, winner, laid1, laid2, after + left1 + (PILE_SPACE + left2 - left1) * winner)
    game.held1 = left1 + (laid1 + laid2) * (1 - winner)
    game.held2 = left2 + (laid1 + laid2) * winner
    if game.with_statistics:
        record_war(game, wars, head + PILE_SPACE * (1 - winner), laid1 if winner else laid2)
    game.head1, game.head2 = after, after + PILE_SPACE


@inlined
def war_continues(game: State, left1: int, left2: int, card1: int, card2: int) -> bool:
    """Return whether a war continues although a player has too few cards for it."""
    if game.when_short == rule.REUSE and max(left1, left2) > 0:
        return (left1 > 0 or card1 != WINDMILL) and (left2 > 0 or card2 != WINDMILL)
    return game.when_short == rule.LAST_CARD and min(left1, left2) > 0


@subroutine
def settle_short_war(game: State, left1: int, left2: int, wars: int) -> None:
    """End the game, because a player has too few cards to continue a war."""
    total, lost_start, lost_count = game.held1 + game.held2, int64(0), int64(0)
    if game.when_short == rule.DRAW_AT_ONCE:
        game.ending, game.held1, game.held2 = DRAW, left1, left2
    elif left1 == left2:
        game.ending, game.held1, game.held2 = DRAW, 0, 0
    elif left1 > left2:
        lost_start, lost_count = game.head2, game.held2
        game.held1, game.held2 = total, 0
    else:
        lost_start, lost_count = game.head1, game.held1
        game.held1, game.held2 = 0, total
    game.wars += wars
    game.flips += wars
    record_war(game, wars, lost_start, lost_count)


@inlined
def record_war(game: State, wars: int, lost_start: int, lost_count: int) -> None:
    """Update the statistics after a war. The loser's lost cards begin at index `lost_start`."""
    game.double_wars += wars >= 2
    game.deepest_war = max(game.deepest_war, wars)
    for i in range(lost_start, lost_start + lost_count):
        game.aces_captured += game.piles[uint64(i)] == game.ace
    track_lead(game, game.held1 - game.held2)


@inlined
def pick_up(game: State, winner: int, laid1: int, laid2: int, tail: int) -> None:
    """Copy the cards of a war to index `tail`, in the winner's pickup order."""
    piles, head, size = game.piles, game.head1, laid1 + laid2
    order, backwards = game.pickups[uint64(winner), 0], game.pickups[uint64(winner), 1]
    if order >= rule.SEAT_ORDER:  # all of one player's cards, and then all of the other's
        # Whose cards come first: the winner's, or for LOSER_FIRST the loser's (`winner ^ 1`).
        first = 0 if order == rule.SEAT_ORDER else winner ^ (order == rule.LOSER_FIRST)
        tail1, tail2 = tail + laid2 * first, tail + laid1 * (1 - first)
        for i in range(laid1):
            piles[uint64(tail1 + i)] = piles[uint64(head + i)]
        for i in range(laid2):
            piles[uint64(tail2 + i)] = piles[uint64(head + PILE_SPACE + i)]
    elif laid1 == laid2 == 5:  # the usual war; with fixed counts, the compiler unrolls its loops
        lay_evenly(game, 5, tail)
        if order == rule.RANDOM:
            game.stream = shuffle(piles, tail, 10, game.stream)
            return
    elif laid1 == laid2:
        lay_evenly(game, laid1, tail)
    else:
        lay_unevenly(game, laid1, laid2, tail)

    if order == rule.RANDOM:
        game.stream = shuffle(piles, tail, size, game.stream)
    elif order == rule.BY_RANK:
        sort_cards(game, tail, size, backwards)
    elif backwards:
        for i in range(size // 2):
            left, right = uint64(tail + i), uint64(tail + size - 1 - i)
            piles[left], piles[right] = piles[right], piles[left]


@inlined
def lay_evenly(game: State, laid: int, tail: int) -> None:
    """Copy the cards to `tail` in the order laid, when each player laid `laid` cards."""
    piles, head = game.piles, game.head1
    for i in range(laid):
        piles[uint64(tail + 2 * i)] = piles[uint64(head + i)]
        piles[uint64(tail + 2 * i + 1)] = piles[uint64(head + PILE_SPACE + i)]


@subroutine
def lay_unevenly(game: State, laid1: int, laid2: int, tail: int) -> None:
    """Copy the cards to `tail` in the order laid, when one player ran out of cards."""
    fewer, step = min(laid1, laid2) - 1, game.face_down + 1
    # The player who ran short lays `fewer` cards as usual, and saves the last one to play face up.
    # That happens at the next flip, so round `fewer` up to a multiple of `step`.
    last_flip = (fewer + step - 1) // step * step
    for i in range(max(laid1, laid2)):
        for head, laid in ((game.head1, laid1), (game.head2, laid2)):
            if laid > fewer + 1 or i < fewer:
                game.piles[tail] = game.piles[head + i]
                tail += 1
            elif i == min(last_flip, max(laid1, laid2) - 1):
                game.piles[tail] = game.piles[head + fewer]
                tail += 1


@subroutine
def sort_cards(game: State, start: int, size: int, backwards: int) -> None:
    """Sort `size` cards from `start` on by their worth, with a counting sort."""
    # `worth ^ 15` is 15 - worth, which reverses the order, and `worth ^ 0` changes nothing.
    piles, counts, mask = game.piles, game.counts, 15 * backwards
    for i in range(start, start + size):
        counts[uint64(piles[uint64(i)] ^ mask)] += 1
    for worth in range(16):
        # Always writing four cards is faster than a loop of varying length. One deck has at most
        # four of a rank, and the next worth's cards overwrite any that were too many.
        for i in range(4):
            piles[uint64(start + i)] = worth ^ mask
        for i in range(4, counts[worth]):
            piles[uint64(start + i)] = worth ^ mask
        start += counts[worth]
        counts[worth] = 0


@subroutine
def shuffle_won_piles(game: State, laid1: int, laid2: int) -> int:
    """Shuffle each won pile that laying this many cards would reach, in the order they're reached.

    Return how many cards both players can lay before the next shuffle is due.
    """
    has_won_pile1, has_won_pile2 = (
        game.pickups[0, 0] == rule.WON_PILE,
        game.pickups[1, 0] == rule.WON_PILE,
    )
    while True:
        # How many cards each player can lay before reaching the won pile. For a player who has no
        # won pile, PILE_SPACE stands for "no limit".
        ready1 = max(game.won_pile_start1 - game.head1, 0) if has_won_pile1 else PILE_SPACE
        ready2 = max(game.won_pile_start2 - game.head2, 0) if has_won_pile2 else PILE_SPACE
        if ready1 < laid1 and (ready1 <= ready2 or ready2 >= laid2):
            start, stop = game.head1 + ready1, game.head1 + game.held1
            game.won_pile_start1 = stop
        elif ready2 < laid2:
            start, stop = game.head2 + ready2, game.head2 + game.held2
            game.won_pile_start2 = stop
        else:
            return min(ready1, ready2)
        game.stream = shuffle(game.piles, start, stop - start, game.stream)
