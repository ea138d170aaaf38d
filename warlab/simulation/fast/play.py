"""Whole games, from the deal to a row of the table, compiled.

The readable referee remembers every position. This one keeps a few, and yet finds the same
cycle, closing at the same round. Most games end soon, so it looks only once one has run long.
"""

from numpy import uint64

from warlab import chance
from warlab.simulation.fast.common import GOING, NOTHING, deal, follow, move, pair
from warlab.simulation.fast.compiler import compiled, helper, int64, pasted, subroutine
from warlab.simulation.fast.egyptian import play_egyptian
from warlab.simulation.fast.state import HALF, State, States
from warlab.simulation.fast.take_all import play_war
from warlab.simulation.result_table import ALL_COLUMNS, CYCLE, DRAW, WIN, IntArray

PLAY_START = uint64(chance.PLAY_START * chance.GOLDEN % chance.WORD)  # to add to a key
PATIENCE = 512  # rounds before the first look for a cycle
LONG_GAME = 8192  # rounds; a cycle that hasn't shown by then is likely to be a long one


def play_games(states: States, start: int, table: IntArray) -> None:
    """Fill the table with the games from number `start` on. Only what is needed is compiled."""
    if states[0]["points"]:
        play_points(states, start, table)
    else:
        play_take_all(states, start, table)


@compiled
def play_points(states: States, start: int, table: IntArray) -> None:
    game: State = states[0]
    with_statistics, scores_cards = len(table) == ALL_COLUMNS, game.scores_cards
    game.rounds = game.flips = game.size1
    for row in range(table.shape[1]):
        deal(game, start + row)
        game.lowest_lead = game.highest_lead = game.last_lead = game.lead_changes = 0
        lead = scored = stake = place = 0
        for _ in range(game.size1):
            card1, card2 = game.deck[uint64(place)], game.deck[uint64(place + game.start2)]
            gain = int64(game.outcomes[0, pair(card1, card2), 0, 0])
            stake = stake + 2 if scores_cards else 1
            won = stake & -(gain & 1)  # all of the stake, or nothing on a tie
            lead, scored, stake = lead + won * gain, scored + won, stake - won
            place += game.stride
            if with_statistics:
                follow(game, lead)
        game.held1, game.held2 = (scored + lead) // 2, (scored - lead) // 2
        game.ending = WIN
        report(game, table, row)


@compiled
def play_take_all(states: States, start: int, table: IntArray) -> None:
    game: State = states[0]
    game.with_statistics = len(table) == ALL_COLUMNS
    for row in range(table.shape[1]):
        deal(game, start + row)
        begin(game)
        play_on(game, min(PATIENCE, game.max_rounds) if game.can_cycle else game.max_rounds)
        if game.can_cycle and game.ending == GOING:
            period = find_period(game, states[1], states[2])
            if period:
                close_cycle(game, states[1], states[2], states[3], period)
        if game.ending == GOING:
            game.ending = game.at_limit
        report(game, table, row)


@subroutine
def begin(game: State) -> None:
    """Hand out the deck."""
    for i in range(game.size1):
        game.piles[i] = game.deck[uint64(i * game.stride)]
    for i in range(game.size2):
        game.piles[HALF + i] = game.deck[uint64(game.start2 + i * game.stride)]
    game.head1, game.held1, game.won_from1 = 0, game.size1, game.size1
    game.head2, game.held2, game.won_from2 = HALF, game.size2, HALF + game.size2
    game.stream = game.key + PLAY_START
    game.rounds = game.flips = game.wars = game.turned = 0
    game.ending, game.watched = GOING, NOTHING
    game.lowest_lead = game.highest_lead = game.last_lead = game.size1 - game.size2
    game.lead_changes = game.double_wars = game.deepest_war = game.aces_captured = 0


@pasted
def play_on(game: State, until: int) -> None:
    if game.egyptian:
        play_egyptian(game, until)
    else:
        play_war(game, until)


@pasted
def find_period(game: State, kept: State, earlier: State) -> int:
    """Play on, and return the period of the game's cycle, or 0 if it has none by its limit.

    This is Brent's method: keep a position, watch for it, and keep another after twice as long.
    In a long game it waits six times as long, so that a long cycle has time to come round.
    """
    copy(game, kept)
    while game.ending == GOING:
        copy(kept, earlier)
        copy(game, kept)
        # A cycle may have closed unnoticed by the limit, so the last look goes on beyond it.
        is_last_look = game.rounds == game.max_rounds
        growth = 2 if game.rounds < LONG_GAME else 6
        until = 2 * game.rounds if is_last_look else min(growth * game.rounds, game.max_rounds)
        game.watched = pair(kept.piles[kept.head1], kept.piles[kept.head2])
        while game.ending == GOING and game.rounds < until:
            play_on(game, until)
            if same_position(game, kept):
                return int64(game.rounds - kept.rounds)
        if is_last_look:
            copy(kept, game)
            break
    return 0


@pasted
def close_cycle(game: State, kept: State, earlier: State, spare: State, period: int) -> None:
    """Go back, and play to the round that closes the cycle, or to the limit if that is sooner.

    That is where the game first meets a copy that is a period behind. The two take long strides
    until they have met, go back one stride, and try again with shorter ones.
    """
    begin(game)
    if period <= kept.rounds - earlier.rounds:  # then `earlier` is from before the cycle
        copy(earlier, game)
    saved_behind, until = spare, min(game.rounds + period, game.max_rounds)
    copy(game, saved_behind)
    if earlier.rounds <= until:  # a short cut
        copy(earlier, game)
    play_on(game, until)
    behind, saved = kept, earlier  # these two are free for other work
    copy(game, saved)
    for stride in (128, 8, 1):
        copy(saved, game)
        copy(saved_behind, behind)
        while not same_position(game, behind):
            if game.rounds == game.max_rounds:
                return
            copy(game, saved)
            copy(behind, saved_behind)
            play_on(game, min(game.rounds + stride, game.max_rounds))
            play_on(behind, game.rounds - period)
    game.ending = CYCLE


@subroutine
def copy(source: State, target: State) -> None:
    """Copy a game that has no chance in it: its position, its counts and its statistics."""
    move(source, target)
    target.ending, target.watched = source.ending, NOTHING
    target.rounds, target.flips, target.wars = source.rounds, source.flips, source.wars
    target.double_wars, target.deepest_war = source.double_wars, source.deepest_war
    target.aces_captured, target.lead_changes = source.aces_captured, source.lead_changes
    target.lowest_lead, target.highest_lead = source.lowest_lead, source.highest_lead
    target.last_lead = source.last_lead


@subroutine
def same_position(one: State, other: State) -> bool:
    if one.held1 != other.held1 or one.held2 != other.held2 or one.turned != other.turned:
        return False
    alike = 10 if one.egyptian else 0  # in Egyptian War, all of 2 to 10 are the same
    piles = (one.head1, other.head1, one.held1), (one.head2, other.head2, one.held2)
    for mine, theirs, held in piles:
        for i in range(held):
            if max(one.piles[mine + i], alike) != max(other.piles[theirs + i], alike):
                return False
    return True


@helper
def report(game: State, table: IntArray, row: int) -> None:
    """Write a game into the table. A WIN goes to the higher score, and is a DRAW if none is."""
    winner = ((game.held1 > game.held2) + 2 * (game.held2 > game.held1)) * (game.ending == WIN)
    ending = DRAW if game.ending == WIN and winner == 0 else game.ending
    comeback = max(0, (0, -game.lowest_lead, game.highest_lead)[winner])
    plain = (winner, game.rounds, game.flips, game.wars, game.held1, game.held2, ending)
    statistics = (game.double_wars, game.deepest_war, game.aces_captured, comeback)
    values = (*plain, *statistics, game.lead_changes)
    for column in range(len(table)):
        table[column, row] = values[column]
