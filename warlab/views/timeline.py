"""What the views of one game read from its record, round by round."""

from collections.abc import Iterator

from warlab.cards import Card
from warlab.errors import WarlabError
from warlab.history import Game, Reason, Round
from warlab.rules import PointsRules, Rules, WarRules


def checked_game(game: object) -> Game:
    """The game itself, checked."""
    if isinstance(game, Game):
        return game
    raise WarlabError(
        f"This needs one game, not {type(game).__name__}. Get it from play(...), results.game(0),"
        " a record's .game, or a duel's .game once that is finished."
    )


def scores(game: Game) -> list[tuple[int, int]]:
    """The score at the deal, and after every round."""
    dealt = (0, 0) if isinstance(game.rules, PointsRules) else (len(game.hand1), len(game.hand2))
    return [dealt, *(played.score for played in game.history)]


def piles(game: Game) -> Iterator[list[list[Card]]]:
    """The cards that each player holds at the deal, and after every round."""
    held = [list(hand) for hand in game.hands]
    yield held
    for played in game.history:
        held = [list(pile) for pile in held]
        for player, shuffled in played.reshuffles:
            held[player - 1][-len(shuffled) :] = shuffled
        for laid in played.table:
            del held[laid.player - 1][0]
        if played.winner and not isinstance(game.rules, PointsRules):
            held[played.winner - 1] += played.taken
        yield held


def cycle_start(game: Game) -> int | None:
    """The round after which an endless game starts to repeat (0 is the deal), or else None."""
    return game.rounds - game.cycle_length if game.cycle_length else None


def is_highlight(played: Round) -> bool:
    """Did this round have a war, a tie or a snap?"""
    return (
        bool(played.wars) or not played.winner or played.reason in (Reason.DOUBLE, Reason.SANDWICH)
    )


def highlight_name(rules: Rules) -> str:
    """What the highlights of a game are called under these rules, or "" if it has none."""
    if isinstance(rules, PointsRules):
        return "tie"
    if isinstance(rules, WarRules):
        return "war"
    return "snap" if rules.snaps else ""
