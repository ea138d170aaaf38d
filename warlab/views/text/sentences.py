"""Games in plain sentences.

They use the past tense, so that one verb fits any name: "You won" and "Ana won", not "You wins".
"""

import math
import textwrap
from collections.abc import Sequence

from warlab.cards import WINDMILL, Card
from warlab.errors import WarlabError, quote
from warlab.games.egyptian import DEMANDS
from warlab.history import NAMES, Ending, Game, Reason, Round, other
from warlab.rules import PRESETS, EgyptianRules, PointsRules, Rules, WarRules
from warlab.views.timeline import cycle_start

MAX_NAME = 40  # characters
MAX_TIES_LISTED = 3  # a war with more ties than this gives only their number


def checked_names(names: Sequence[str]) -> tuple[str, str]:
    """Return the players' names with their spacing tidied, or raise WarlabError."""
    if isinstance(names, tuple | list) and len(names) == 2:
        first, second = (" ".join(str(name).split()) for name in names)
        if 0 < len(first) <= MAX_NAME and 0 < len(second) <= MAX_NAME:
            return first, second
    raise WarlabError(
        f'names must be two names of 1 to {MAX_NAME} letters, such as ("You", "Computer"),'
        f" not {quote(names)}."
    )


def rules_name(rules: Rules) -> str:
    """Return the name of the preset with these rules, or else the code that creates them."""
    return next((name for name, preset in PRESETS.items() if preset == rules), repr(rules))


def count(number: int, thing: str) -> str:
    """Return a number with its noun, such as "1 round" or "2,000 rounds"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Format a share as "48.3%".

    A share within 1% of 0% or 100% gets enough decimals to show two significant digits of that
    gap, as in "0.0042%" or "99.973%", so that it is never rounded to 0% or 100%.
    """
    gap = min(share, 1 - share)
    digits = max(1, -math.floor(math.log10(100 * gap)) + 1) if 0 < gap < 0.01 else 1
    return f"{share:.{digits}%}"


def round_sentence(played: Round, rules: Rules, names: tuple[str, str] = NAMES) -> str:
    """Return a sentence that says who won this round, and why."""
    if isinstance(rules, EgyptianRules):
        return _egyptian_sentence(played, names)
    if isinstance(rules, WarRules):
        return _war_sentence(played, rules, names)
    if played.winner:
        verb = f"captured {count(len(played.taken), 'card')}" if played.taken else "scored"
        return f"{names[played.winner - 1]} {verb}: {_comparison(played, rules)}."
    wait = " They wait for a round with a winner." if rules.scoring == "cards" else ""
    return f"Nobody scored: {_tie(played.showing(1), played.showing(2))}.{wait}"


def ending_sentence(game: Game, names: tuple[str, str] = NAMES) -> str:
    """Return a sentence that says how the game ended."""
    rounds = count(game.rounds, "round")
    if game.cycle_length:
        start = cycle_start(game)
        earlier = f"after round {start:,}" if start else "at the deal"
        return (
            f"This game never ends: after round {game.rounds:,} the position is the same as"
            f" {earlier}, so it repeats every {count(game.cycle_length, 'round')}."
        )
    high, low = max(game.score), min(game.score)
    held = f"{names[0]} held {count(game.score[0], 'card')}, and {names[1]} held {game.score[1]}"
    if game.ending == Ending.CUT_OFF:
        return f"Cut off after {rounds}, unfinished: {held}."
    if isinstance(game.rules, PointsRules):
        if game.winner:
            return f"{names[game.winner - 1]} won, {count(high, 'point')} to {low}."
        return f"A draw, with {count(high, 'point')} each."
    # The last round had a winner and both players hold cards, so `max_rounds` ended the game.
    stopped = game.history[-1].winner and low > 0
    if stopped and game.winner:
        winner = names[game.winner - 1]
        return f"{winner} won at the limit of {rounds}, {count(high, 'card')} to {low}."
    if stopped:
        return f"A draw at the limit of {rounds}: {held}."
    if game.winner:
        return f"{names[game.winner - 1]} won every card in {rounds}."
    return f"A draw after {rounds}."


def ending_headline(game: Game, names: tuple[str, str]) -> str:
    """Return how the game ended, in few enough words for a chart's title."""
    if game.cycle_length:
        return f"Endless: it repeats every {count(game.cycle_length, 'round')}"
    if game.ending == Ending.CUT_OFF:
        return f"Cut off after {count(game.rounds, 'round')}, unfinished"
    if game.ending == Ending.DRAW and not isinstance(game.rules, PointsRules):
        return f"A draw after {count(game.rounds, 'round')}"
    return ending_sentence(game, names).removesuffix(".")


def game_text(game: Game, names: tuple[str, str] = NAMES) -> str:
    """Return the deal and the result as plain text, for a terminal."""
    width = max(len(name) for name in names) + 2
    lines = [
        textwrap.fill(
            str(hand), 79, initial_indent=f"{name}:".ljust(width), subsequent_indent=" " * width
        )
        for name, hand in zip(names, game.hands, strict=True)
    ]
    lines.append(ending_sentence(game, names))
    if isinstance(game.rules, WarRules):
        lines.append(f"It took {count(game.flips, 'flip')} and {count(game.wars, 'war')}.")
    elif isinstance(game.rules, EgyptianRules):
        lines.append(f"It took {count(game.flips, 'flip')}.")
    return "\n".join(lines)


def _the(card: Card) -> str:
    return f"the {card.name}"


def _is_usual_tie(first: Card, second: Card) -> bool:
    return first.rank == second.rank or WINDMILL in (first.rank, second.rank)


def _tie(first: Card, second: Card) -> str:
    why = "" if _is_usual_tie(first, second) else ", by our own rule"
    return f"{_the(first)} tied {_the(second)}{why}"


def _custom_ties_sentence(played: Round) -> str:
    """Describe the ties in a war if the user's `beats` caused any. Otherwise return ""."""
    ties = [(_flipped(played, 1, flip), _flipped(played, 2, flip)) for flip in range(played.wars)]
    own = sum(not _is_usual_tie(*tie) for tie in ties)
    if not own:
        return ""
    if len(ties) > MAX_TIES_LISTED:
        return f"Our own rule made {own} of the ties. "
    return f"At first {'; then '.join(_tie(*tie) for tie in ties)}. "


def _flipped(played: Round, player: int, flip: int) -> Card:
    """Return the card that a player turned up in one of a round's flips, numbered from 0.

    A player who had run out of cards by that flip plays their last face-up card again.
    """
    turned_up = [laid.card for laid in played.table if laid.player == player and laid.face_up]
    return turned_up[min(flip, len(turned_up) - 1)]


def _comparison(played: Round, rules: PointsRules | WarRules) -> str:
    """Return a phrase such as "the ace of clubs beat the two of hearts", and any special reason."""
    best, beaten = played.showing(played.winner), played.showing(other(played.winner))
    why = ""
    if played.wind_turned and rules.beats:
        why = ", because the wind is turned"
    elif played.wind_turned:
        why = ", because low beats high in this wind"
    elif rules.beats and best.rank < beaten.rank:
        why = ", by our own rule"
    elif best.rank < beaten.rank:
        why = ", because aces are low"
    return f"{_the(best)} beat {_the(beaten)}{why}"


def _war_sentence(played: Round, rules: WarRules, names: tuple[str, str]) -> str:
    openings = {0: "", 1: "War! ", 2: "Double war! ", 3: "Triple war! "}
    opening = openings.get(played.wars, f"{played.wars} wars in a row! ")
    windmills = sum(laid.face_up and laid.card.rank == WINDMILL for laid in played.table)
    if windmills:
        effect = "turned the wind" if windmills % 2 else "left the wind as it was"
        opening += f"{count(windmills, 'Windmill')} {effect}. "
    opening += _custom_ties_sentence(played)
    if not played.winner:
        short = "A player" if rules.when_short == "draw" else "Each player"
        return f"{opening}{short} had too few cards to fight it, so nobody took the table."
    took = f"{opening}{names[played.winner - 1]} took {count(len(played.table), 'card')}"
    if played.reason == Reason.SHORT:
        return f"{took}: {names[other(played.winner) - 1]} had too few cards to fight."
    return f"{took}: {_comparison(played, rules)}."


def _egyptian_sentence(played: Round, names: tuple[str, str]) -> str:
    took = f"{names[played.winner - 1]} took {count(len(played.table), 'card')}"
    loser = names[other(played.winner) - 1]
    if played.reason == Reason.SHORT:
        return f"{took}: {loser} had no card to lay."
    if played.reason == Reason.DEMAND:
        card = played.showing(played.winner)
        demand = count(DEMANDS[card.rank], "card")
        return f"{took}: {_the(card)} demanded {demand}, and {loser} laid no J, Q, K or A."
    return f"Snap! {took}: {_the(played.table[-1].card)} made a {played.reason}."
