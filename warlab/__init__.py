"""Learn programming and probability with the card game War.

>>> import warlab as wl
>>> wl.play("classroom", seed=7).rounds
26

Five files play the classroom game. Read them in this order:

    games/classroom.py   the game: two hands, a loop and a comparison
    cards.py             what a card and a hand are
    chance.py            randperm, the shuffle
    games/dealing.py     from a deck to two hands
    games/referee.py     play(), which deals, plays and names the winner

Then games/take_all.py is War played for keeps. All the rest is optional.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import lazy_loader

from warlab.cards import Card, Hand, new_deck
from warlab.chance import randperm
from warlab.errors import WarlabError, did_you_mean
from warlab.games.dealing import deal
from warlab.games.play import play
from warlab.history import Ending, Game, Round
from warlab.rules import PRESETS, EgyptianRules, PointsRules, WarRules
from warlab.teaching.watch.magic import register_watch_magic
from warlab.views.widgets.interact_snapshots import keep_what_sliders_draw

__version__ = "1.1.0"
__all__ = ["Card", "Hand", "WarlabError", "deal", "new_deck", "play", "randperm"]
__all__ += ["PRESETS", "EgyptianRules", "Ending", "Game", "PointsRules", "Round", "WarRules"]

register_watch_magic()

if TYPE_CHECKING:
    from warlab._loaded_later import *  # noqa: F403
else:
    _stub = str(Path(__file__).with_name("_loaded_later.pyi"))
    _load, _, _later = lazy_loader.attach_stub(__name__, _stub)
    __all__ += _later

    def __getattr__(name: str) -> object:
        if name in _later:
            return _load(name)
        raise AttributeError(f'warlab has nothing called "{name}".{did_you_mean(name, __all__)}')


def __dir__() -> list[str]:
    return __all__


keep_what_sliders_draw()
