"""Saving a game as JSON, and loading it again.

A file holds the rules, the deal and the random key. Loading plays the game again from those, and
compares the outcome with the stored result to detect damage.
"""

import json
from dataclasses import replace
from os import PathLike
from typing import Any

from warlab.errors import WarlabError, friendly_call_errors
from warlab.files.disk import (
    as_path,
    atomic_write,
    check_may_replace,
    decode,
    read_bytes,
    report_as_damaged,
)
from warlab.games.play import play
from warlab.history import Game
from warlab.randomness import game_key, resolve_seed
from warlab.rule_fields import changed
from warlab.rules import FAMILIES, Rules, WarRules
from warlab.user_code.beats import RANK_PAIRS, RANKS, Beats

FORMAT = "warlab game"
VERSION = 2  # a game is saved as version 1 if it can be, so that an older warlab opens it
VERSION_1_FIELDS = ["ranks", "suits", "deal", "face_down", "when_short", "pickup", "aces"]
VERSION_1_FIELDS += ["jokers", "windmills", "snaps", "reflexes", "max_rounds"]


def rules_as_data(rules: Rules) -> dict[str, Any]:
    """Convert rules to JSON values. Fields added after version 1 are included only if changed."""
    values = {name: getattr(rules, name) for name in VERSION_1_FIELDS if hasattr(rules, name)}
    values |= changed(rules)
    if beats := values.get("beats"):
        beaten = {str(rank): [other for other in RANKS if beats(rank, other)] for rank in RANKS}
        values["beats"] = {"name": repr(beats), "table": beaten}
    return {"family": type(rules).__name__, "rules": values}


def _rules_from_data(data: Any) -> Rules:
    values = dict(data["rules"])
    if beats := values.get("beats"):
        wins = [(rank, other) for rank, other in RANK_PAIRS if other in beats["table"][str(rank)]]
        values["beats"] = Beats(frozenset(wins), str(beats["name"]))
    return FAMILIES[data["family"]](**values)


def _version(rules: Rules) -> int:
    """Return the oldest version of the format that can hold these rules."""
    has_newer_field = not changed(rules).keys() <= set(VERSION_1_FIELDS)
    has_newer_pickup = isinstance(rules, WarRules) and "newest_first" in rules.pickups
    return 2 if has_newer_field or has_newer_pickup else 1


def game_as_data(game: Game) -> dict[str, Any]:
    """Convert a game to JSON values."""
    return {
        "format": FORMAT,
        "version": _version(game.rules),
        **rules_as_data(game.rules),
        "hands": [str(hand) for hand in game.hands],
        "seed": game.seed,
        "key": str(game.key),  # as text, because many JSON readers round 64-bit numbers
        "result": {
            "ending": str(game.ending),
            "winner": game.winner,
            "rounds": game.rounds,
            "flips": game.flips,
            "wars": game.wars,
            "score": list(game.score),
            "cycle_length": game.cycle_length,
            "final_hands": [str(hand) for hand in game.final_hands],
        },
    }


def game_from_data(data: Any, name: str) -> Game:
    """Play a saved game again, and check that its result is the stored one."""
    if not _is_saved_game(data):
        raise WarlabError(f'{name} is not a saved game. Those come from game.save("game.json").')
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise WarlabError(f"{name} was saved by a newer warlab. Upgrade warlab to open it.")
    try:
        game = play(_rules_from_data(data), hands=list(data["hands"]), key=int(data["key"]))
        if data["seed"] is not None:
            game = replace(game, seed=resolve_seed(data["seed"]))
        if game.seed is not None and game.key != game_key(game.seed, 0):
            raise WarlabError("Its seed and its key don't belong together.")
        if data["version"] not in (1, 2) or game_as_data(game)["result"] != data["result"]:
            raise WarlabError("Its deal doesn't lead to its result.")
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        cause = error if isinstance(error, WarlabError) else "A part is missing or wrong."
        raise WarlabError(
            f"{name} is damaged. {cause} Save the game again under a new name."
        ) from None
    return game


def save_game(game: Game, path: str | PathLike[str]) -> None:
    """Write a game as JSON."""
    if as_path(path).suffix.lower() != ".json":
        raise WarlabError('A game is saved as ".json", to load again, or as ".html", to watch.')
    check_may_replace(path, "a saved game", lambda data: _is_saved_game(_parse(data, str(path))))
    with atomic_write(path) as file:
        file.write(json.dumps(game_as_data(game), indent=2).encode() + b"\n")


def _parse(data: bytes, name: str) -> Any:
    with report_as_damaged(
        name, 'It isn\'t JSON. Save the game again, under a new name that ends in ".json".'
    ):
        return json.loads(decode(data, name))


def _is_saved_game(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


@friendly_call_errors
def load_game(path: str | PathLike[str]) -> Game:
    """Open a game that was saved with `game.save("game.json")`.

    Args:
        path: The file's name.

    Returns:
        The game, with every round. It equals the one that was saved.

    >>> game = wl.play("standard", seed=7)
    >>> game.save("game.json")
    >>> wl.load_game("game.json") == game
    True
    """
    file = as_path(path)
    return game_from_data(_parse(read_bytes(file), file.name), file.name)
