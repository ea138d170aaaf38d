"""`replay`: step through a game with a slider."""

from collections.abc import Sequence
from typing import Any

import traitlets
from anywidget import AnyWidget

from warlab.errors import friendly_call_errors, whole_number
from warlab.files.saved_games import game_as_data
from warlab.history import NAMES, Game
from warlab.views.text.sentences import checked_names, count
from warlab.views.timeline import checked_game
from warlab.views.web.viewer import round_html, script, viewer_data
from warlab.views.widgets.base import SnapshotMixin


class Replay(SnapshotMixin, AnyWidget):
    """The widget that `replay` returns.

    Attributes:
        round: The round that is showing, where 0 is the deal. Set it to move the slider.
        game: The game.
        names: The two players' names.

    >>> wl.replay(wl.play(seed=7), round=3).round
    3
    """

    _esm = script("viewer.js")
    _game = traitlets.Dict().tag(sync=True)
    round = traitlets.Any(0).tag(sync=True)

    def __init__(self, game: Game, names: tuple[str, str], round: int) -> None:
        self.game, self.names = game, names
        super().__init__(_game=viewer_data(game, names), round=self._checked(round))
        self.observe(self._update_snapshot, "round")

    @traitlets.validate("round")
    def _check_round(self, proposal: Any) -> int:
        return self._checked(proposal["value"])

    def _checked(self, number: object) -> int:
        return whole_number("round", number, 0, self.game.rounds)

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        html = round_html(self.game, self.round, self.names)
        return html, {"game": game_as_data(self.game), "names": self.names, "round": self.round}

    def __repr__(self) -> str:
        score = " to ".join(map(str, self.game.score))
        return f"<Replay of {count(self.game.rounds, 'round')}, ending {score}>"


@friendly_call_errors
def replay(game: Game, *, names: Sequence[str] = NAMES, round: int = 0) -> Replay:
    """Step through a game with a slider, buttons or the arrow keys.

    Args:
        game: One game, such as `play` returns.
        names: The two players' names.
        round: The round to show first. 0 is the deal.

    Returns:
        A widget. Read or set its `round`.

    >>> viewer = wl.replay(wl.play("classroom", seed=7), names=("You", "Computer"))
    >>> viewer.round = 13
    """
    return Replay(checked_game(game), checked_names(names), round)
