"""Round-by-round facts that the views of one game work out from its history."""

from collections.abc import Iterator

from warlab.cards import Card
from warlab.errors import WarlabError
from warlab.history import Game, Reason, Round
from warlab.rules import PointsRules, Rules, WarRules


def checked_game(game: object) -> Game:
    """Return `game` if it is a Game, and otherwise raise WarlabError."""
    if isinstance(game, Game):
        return game
    raise WarlabError(
        f"This needs one game, not {type(game).__name__}. Get it from play(...), results.game(0),"
        " a record's .game, or a duel's .game once that is finished."
    )


def scores(game: Game) -> list[tuple[int, int]]:
    """Return the score at the deal, and after every round."""
    dealt = (0, 0) if isinstance(game.rules, PointsRules) else (len(game.hand1), len(game.hand2))
    return [dealt, *(played.score for played in game.history)]


def piles(game: Game) -> Iterator[list[list[Card]]]:
    """Yield the cards that each player holds, top card first, at the deal and after every round."""
    held = [list(hand) for hand in game.hands]
    yield held
    for played in game.history:
        held = [list(pile) for pile in held]
        # The cards that a player has won are at the end of the list. Put them in their new order.
        for player, shuffled in played.reshuffles:
            held[player - 1][-len(shuffled) :] = shuffled
        for laid in played.table:
            del held[laid.player - 1][0]
        if played.winner and not isinstance(game.rules, PointsRules):
            held[played.winner - 1] += played.taken
        yield held


def cycle_start(game: Game) -> int | None:
    """Return the round after which an endless game repeats (0 is the deal), or None if it ends."""
    return game.rounds - game.cycle_length if game.cycle_length else None


def is_highlight(played: Round) -> bool:
    """Return whether this round had a war, a tie or a snap. The replay can jump to such rounds."""
    return (
        bool(played.wars) or not played.winner or played.reason in (Reason.DOUBLE, Reason.SANDWICH)
    )


def highlight_name(rules: Rules) -> str:
    """Return the word for a highlight under these rules, or "" if their games have none."""
    if isinstance(rules, PointsRules):
        return "tie"
    if isinstance(rules, WarRules):
        return "war"
    return "snap" if rules.snaps else ""
