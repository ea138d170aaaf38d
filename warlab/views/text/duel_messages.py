"""The messages of a duel, shared by the notebook widget and the terminal command."""

from warlab.players.duel import Duel
from warlab.rules import PointsRules
from warlab.views.text.sentences import ending_sentence, round_sentence

NAMES = ("You", "Computer")
OPENINGS = {
    "face_down": "Your cards are face down. Turn one over each round: the higher card scores.",
    "blind": "Choose a card each round, without seeing the other one: the higher card scores.",
    "open": "You take turns to lead, and the follower sees the card led: the higher card scores.",
}


def news(duel: Duel, names: tuple[str, str]) -> str:
    """Return what has just happened: the instructions at first, and then the last round."""
    if duel.stopped:
        return f"Stopped. {standing(duel, names)}"
    if not duel.history:
        return OPENINGS[duel.mode]
    words = round_sentence(duel.history[-1], PointsRules(), names)
    if game := duel.game:
        return f"{words} {ending_sentence(game, names)}"
    return f"{words} Now {names[1]} led the {duel.led.name}." if duel.led else words


def standing(duel: Duel, names: tuple[str, str]) -> str:
    """Return the score so far, as a sentence."""
    return f"{names[0]} {duel.score[0]}, {names[1]} {duel.score[1]}."


def prompt(duel: Duel) -> str:
    """Return the prompt that says what to type next."""
    if duel.mode == "face_down":
        return f"Type a position, or Enter for card {min(duel.cards, default=1)}:"
    return "Type a value, like 7 or K:"
