"""Learn programming and probability with the card game War.

>>> import warlab as wl
>>> wl.play("classroom", seed=7).rounds
26

To read the source, start at games/classroom.py: two hands, a loop and a comparison.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import lazy_loader

from warlab.cards import Card, Hand, new_deck
from warlab.errors import WarlabError, did_you_mean
from warlab.games.dealing import deal
from warlab.games.play import play
from warlab.history import Ending, Game, Round
from warlab.randomness import randperm
from warlab.rules import PRESETS, EgyptianRules, PointsRules, WarRules

__version__ = "2.0.0"
__all__ = ["Card", "Hand", "WarlabError", "deal", "new_deck", "play", "randperm"]
__all__ += ["PRESETS", "EgyptianRules", "Ending", "Game", "PointsRules", "Round", "WarRules"]

# Every other public name is listed in _lazy_names.pyi, and is imported when it is first used.
if TYPE_CHECKING:
    from warlab._lazy_names import *  # noqa: F403
else:
    _stub = str(Path(__file__).with_name("_lazy_names.pyi"))
    _import_name, _, _lazy_names = lazy_loader.attach_stub(__name__, _stub)
    __all__ += _lazy_names

    def __getattr__(name: str) -> object:
        if name in _lazy_names:
            return _import_name(name)
        raise AttributeError(f'warlab has nothing called "{name}".{did_you_mean(name, __all__)}')


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    from warlab import ipython_hooks

    ipython_hooks.install()
