"""Whole games, from the deal to a row of the result table, compiled.

A game is endless if a position repeats, which is called a cycle. To detect one, `warlab.games.play`
remembers every position. This module keeps only a few, yet stops the game at the very same round.
Most games end quickly, so it starts to look for a cycle only when a game has run long.
"""

from numpy import uint64

from warlab import randomness
from warlab.simulation.fast.common import (
    IN_PROGRESS,
    NO_PAUSE,
    copy_piles,
    deal,
    pair_index,
    track_lead,
)
from warlab.simulation.fast.compiler import compiled, inlined, inlined_early, int64, subroutine
from warlab.simulation.fast.egyptian import play_egyptian
from warlab.simulation.fast.state import PILE_SPACE, State, States
from warlab.simulation.fast.take_all import play_war
from warlab.simulation.result_table import ALL_COLUMNS, CYCLE, DRAW, WIN, IntArray

# Adding this to a game's key gives the random stream that is used during play, after the deal.
PLAY_START = uint64(randomness.PLAY_START * randomness.GOLDEN % randomness.WORD)
CYCLE_SEARCH_START = 512  # how many rounds are played before looking for a cycle
LONG_GAME = 8192  # rounds; a cycle that hasn't been found by then is probably a long one


def play_games(states: States, start: int, results: IntArray) -> None:
    """Fill `results` with the games from number `start` on.

    This is plain Python, so that only the kind of game that is asked for gets compiled.
    """
    if states[0]["points"]:
        play_points(states, start, results)
    else:
        play_take_all(states, start, results)


@compiled
def play_points(states: States, start: int, results: IntArray) -> None:
    """Fill `results` with points games.

    A points game has no piles. Its final scores are put in the fields `held1` and `held2`, because
    that is where `write_row` reads the score of a take-all game: the number of cards held.
    """
    game: State = states[0]
    with_statistics, scores_cards = len(results) == ALL_COLUMNS, game.scores_cards
    game.rounds = game.flips = game.size1
    for row in range(results.shape[1]):
        deal(game, start + row)
        game.lowest_lead = game.highest_lead = game.last_lead = game.lead_changes = 0
        # `scored` is both players' points together, and `stake` is what the next flip is worth.
        lead = scored = stake = place = 0
        for _ in range(game.size1):
            card1, card2 = game.deck[uint64(place)], game.deck[uint64(place + game.start2)]
            gain = int64(game.outcomes[0, pair_index(card1, card2), 0, 0])
            stake = stake + 2 if scores_cards else 1
            # This is `won = stake if gain else 0`, without a branch. The gain is 1 or -1 if
            # somebody won, and 0 for a tie. So `gain & 1` is 1 or 0, and its negative is -1, which
            # has every bit set and keeps the whole stake, or else 0, which keeps none of it.
            won = stake & -(gain & 1)
            lead, scored, stake = lead + won * gain, scored + won, stake - won
            place += game.stride
            if with_statistics:
                track_lead(game, lead)
        # Get the two scores from their sum and their difference.
        game.held1, game.held2 = (scored + lead) // 2, (scored - lead) // 2
        game.ending = WIN
        write_row(game, results, row)


@compiled
def play_take_all(states: States, start: int, results: IntArray) -> None:
    """Fill `results` with games of take-all War or Egyptian War."""
    game: State = states[0]
    game.with_statistics = len(results) == ALL_COLUMNS
    for row in range(results.shape[1]):
        deal(game, start + row)
        start_game(game)
        play_until(
            game, min(CYCLE_SEARCH_START, game.max_rounds) if game.can_cycle else game.max_rounds
        )
        if game.can_cycle and game.ending == IN_PROGRESS:
            period = find_period(game, states[1], states[2])
            if period:
                stop_at_first_repeat(game, states[1], states[2], states[3], period)
        if game.ending == IN_PROGRESS:
            game.ending = game.at_limit
        write_row(game, results, row)


@subroutine
def start_game(game: State) -> None:
    """Split the shuffled deck into the players' piles, and reset the counters."""
    for i in range(game.size1):
        game.piles[i] = game.deck[uint64(i * game.stride)]
    for i in range(game.size2):
        game.piles[PILE_SPACE + i] = game.deck[uint64(game.start2 + i * game.stride)]
    game.head1, game.held1, game.won_pile_start1 = 0, game.size1, game.size1
    game.head2, game.held2, game.won_pile_start2 = PILE_SPACE, game.size2, PILE_SPACE + game.size2
    game.stream = game.key + PLAY_START
    game.rounds = game.flips = game.wars = game.wind_or_starter = 0
    game.ending, game.pause_on = IN_PROGRESS, NO_PAUSE
    game.lowest_lead = game.highest_lead = game.last_lead = game.size1 - game.size2
    game.lead_changes = game.double_wars = game.deepest_war = game.aces_captured = 0


@inlined_early
def play_until(game: State, until: int) -> None:
    """Play rounds until the game ends, or has had `until` rounds."""
    if game.egyptian:
        play_egyptian(game, until)
    else:
        play_war(game, until)


@inlined_early
def find_period(game: State, checkpoint: State, earlier: State) -> int:
    """Keep playing, and return the length of the game's cycle, or 0 if it has none by its limit.

    This is Brent's cycle detection: save a checkpoint, watch for that position to come back, and
    save a new one each time that the number of rounds has doubled. In a long game it waits for six
    times the rounds, so that a long cycle has time to repeat. Afterwards `checkpoint` holds the
    last checkpoint, and `earlier` holds the one before it.
    """
    copy_game(game, checkpoint)
    while game.ending == IN_PROGRESS:
        copy_game(checkpoint, earlier)
        copy_game(game, checkpoint)
        # A position may have repeated before the round limit without being detected yet. So the
        # last search plays beyond the limit, and is undone if it finds nothing.
        is_last_search = game.rounds == game.max_rounds
        growth = 2 if game.rounds < LONG_GAME else 6
        until = 2 * game.rounds if is_last_search else min(growth * game.rounds, game.max_rounds)
        game.pause_on = pair_index(
            checkpoint.piles[checkpoint.head1], checkpoint.piles[checkpoint.head2]
        )
        while game.ending == IN_PROGRESS and game.rounds < until:
            play_until(game, until)
            if same_position(game, checkpoint):
                return int64(game.rounds - checkpoint.rounds)
        if is_last_search:
            copy_game(checkpoint, game)
            break
    return 0


@inlined_early
def stop_at_first_repeat(
    game: State, checkpoint: State, earlier: State, spare: State, period: int
) -> None:
    """Replay the game up to the first repeated position, or to the round limit if that is sooner.

    That is the first round at which the game matches a copy of itself that is one period behind.
    Both advance 128 rounds at a time until they match, then go back one step and repeat the search
    8 rounds at a time, and then 1 round at a time.
    """
    start_game(game)
    if period <= checkpoint.rounds - earlier.rounds:  # then `earlier` is from before the cycle
        copy_game(earlier, game)
    saved_behind, until = spare, min(game.rounds + period, game.max_rounds)
    copy_game(game, saved_behind)
    if earlier.rounds <= until:  # skip the rounds that were already played
        copy_game(earlier, game)
    play_until(game, until)
    behind, saved = checkpoint, earlier  # reuse two states that are no longer needed
    copy_game(game, saved)
    for stride in (128, 8, 1):
        copy_game(saved, game)
        copy_game(saved_behind, behind)
        while not same_position(game, behind):
            if game.rounds == game.max_rounds:
                return
            copy_game(game, saved)
            copy_game(behind, saved_behind)
            play_until(game, min(game.rounds + stride, game.max_rounds))
            play_until(behind, game.rounds - period)
    game.ending = CYCLE


@subroutine
def copy_game(source: State, target: State) -> None:
    """Copy a game's position, counters and statistics, but not its random stream.

    Games are copied only to look for cycles, and that is done only if the rules use no chance.
    """
    copy_piles(source, target)
    target.ending, target.pause_on = source.ending, NO_PAUSE
    target.rounds, target.flips, target.wars = source.rounds, source.flips, source.wars
    target.double_wars, target.deepest_war = source.double_wars, source.deepest_war
    target.aces_captured, target.lead_changes = source.aces_captured, source.lead_changes
    target.lowest_lead, target.highest_lead = source.lowest_lead, source.highest_lead
    target.last_lead = source.last_lead


@subroutine
def same_position(one: State, other: State) -> bool:
    """Return whether two games would play the same from here on, if the rules use no chance."""
    if (
        one.held1 != other.held1
        or one.held2 != other.held2
        or one.wind_or_starter != other.wind_or_starter
    ):
        return False
    # In Egyptian War the ranks 2 to 10 all act alike, so `max(card, alike)` treats each as a 10.
    alike = 10 if one.egyptian else 0
    piles = (one.head1, other.head1, one.held1), (one.head2, other.head2, one.held2)
    for head, other_head, held in piles:
        for i in range(held):
            if max(one.piles[head + i], alike) != max(other.piles[other_head + i], alike):
                return False
    return True


@inlined
def write_row(game: State, results: IntArray, row: int) -> None:
    """Write a game into `results`. A WIN goes to the higher score, or becomes a DRAW on a tie."""
    # The winner is 1 or 2 for the higher score, but 0 on a tie or if the ending isn't WIN.
    winner = ((game.held1 > game.held2) + 2 * (game.held2 > game.held1)) * (game.ending == WIN)
    ending = DRAW if game.ending == WIN and winner == 0 else game.ending
    # The comeback is the most that the winner ever trailed by.
    comeback = max(0, (0, -game.lowest_lead, game.highest_lead)[winner])
    plain = (winner, game.rounds, game.flips, game.wars, game.held1, game.held2, ending)
    statistics = (game.double_wars, game.deepest_war, game.aces_captured, comeback)
    values = (*plain, *statistics, game.lead_changes)
    for column in range(len(results)):
        results[column, row] = values[column]
