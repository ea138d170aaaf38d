"""The record of a finished game: Game, and a Round for each of its rounds. All are immutable."""

from dataclasses import dataclass, field
from enum import StrEnum
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from warlab.cards import Card, Hand
from warlab.rules import Rules

if TYPE_CHECKING:
    import pandas

NAMES = ("Player 1", "Player 2")
NOBODY = 0  # a winner is 1, 2 or NOBODY


def other(player: int) -> int:
    """The other player."""
    return 2 if player == 1 else 1


class Ending(StrEnum):
    """How a game ended. Each member is equal to its name in lower case.

    Attributes:
        WIN: One player won.
        DRAW: The game finished with no winner.
        CYCLE: A position came back, which proves that the game never ends.
        CUT_OFF: The game was still going after `max_rounds`.

    >>> wl.play("standard", hands=["7", "7"]).ending == "draw"
    True
    """

    WIN = "win"
    DRAW = "draw"
    CYCLE = "cycle"
    CUT_OFF = "cut_off"

    def __repr__(self) -> str:
        return repr(self.value)


class Reason(StrEnum):
    """Why a round ended."""

    FLIP = "flip"  # the last flip settled it; in a points game it may be a tie
    SHORT = "short"  # a player had too few cards to go on
    DEMAND = "demand"  # in Egyptian War, none of the cards paid was a jack, queen, king or ace
    DOUBLE = "double"  # in Egyptian War, a player snapped (slapped the pile) on two equal ranks
    SANDWICH = "sandwich"  # the same, with one card between the two

    def __repr__(self) -> str:
        return repr(self.value)


class Laid(NamedTuple):
    """A card on the table, and who laid it."""

    player: int
    card: Card
    face_up: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
    """One round of a game: the cards laid, who took them, and why.

    Attributes:
        number: The round's number, from 1.
        table: Each card in the order laid, as (player, card, face_up).
        winner: 1, 2, or 0 for nobody.
        score: Each player's points, or number of cards, once the round is over.
        reason: Why it ended: "flip", "short" (of cards), "demand", "double" or "sandwich".
        flips: How many flips it took.
        wars: How many of those flips started a war.
        taken: The cards won, in the order that the winner picked them up.
        wind_turned: In Dutch War, whether low beats high at the end of the round.
        reshuffles: A (player, new pile) for each won pile that was shuffled in this round.

    >>> first = wl.play("take_all", hands=["A 2", "A 3"]).history[0]
    >>> first.winner, first.flips, first.wars, first.score
    (2, 2, 1, (0, 4))
    >>> [str(laid.card) for laid in first.table]
    ['A', 'A', '2', '3']
    """

    number: int
    table: tuple[Laid, ...]
    winner: int
    score: tuple[int, int]
    reason: Reason = Reason.FLIP
    flips: int = 1
    wars: int = 0
    taken: tuple[Card, ...] = ()
    wind_turned: bool = False
    reshuffles: tuple[tuple[int, Hand], ...] = ()

    def showing(self, player: int) -> Card:
        """Find the card that a player has face up at the end of this round.

        Args:
            player: 1 or 2.

        Returns:
            The last card that the player turned up.
        """
        return [laid.card for laid in self.table if laid.player == player and laid.face_up][-1]


class _History(tuple[Round, ...]):
    """A tuple of rounds that a notebook shows as a table. So is any slice of it."""

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return _History(found) if isinstance(index, slice) else found

    def _repr_html_(self) -> str:
        from warlab.views.text.game_table import history_summary

        return history_summary(self).html()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        from warlab.views.text.game_table import history_summary

        printer.text(history_summary(self).text())


@dataclass(frozen=True, kw_only=True, repr=False)
class Game:
    """A finished game, from `play`. Two games are equal when the same things happened in them.

    Attributes:
        rules: The rules that it was played by.
        hands: The two hands, as dealt.
        history: A Round for each round. A notebook shows it as a table.
        final_hands: The cards that each player holds at the end.
        ending: "win", "draw", "cycle" or "cut_off".
        winner: 1, 2, or 0 for nobody.
        cycle_length: For an endless game, the number of rounds that repeat; otherwise None.
        seed: The seed that repeats the game, or None for a game from `simulate`.
        key: The number that decides every random choice after the deal.

    >>> game = wl.play("classroom", seed=7)
    >>> game.ending, game.rounds, len(game.hand1)
    ('win', 26, 26)
    """

    rules: Rules
    hands: tuple[Hand, Hand]
    history: tuple[Round, ...]
    final_hands: tuple[Hand, Hand]
    ending: Ending
    winner: int
    cycle_length: int | None = None
    seed: int | None = field(compare=False)
    key: int = field(compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "history", _History(self.history))

    @property
    def hand1(self) -> Hand:
        """Player 1's cards, as dealt."""
        return self.hands[0]

    @property
    def hand2(self) -> Hand:
        """Player 2's cards, as dealt."""
        return self.hands[1]

    @property
    def rounds(self) -> int:
        """How many rounds were played."""
        return len(self.history)

    @property
    def flips(self) -> int:
        """How many flips were made. In Egyptian War, each card laid is one."""
        return sum(played.flips for played in self.history)

    @property
    def wars(self) -> int:
        """How many wars broke out. A double war counts twice."""
        return sum(played.wars for played in self.history)

    @property
    def score(self) -> tuple[int, int]:
        """Each player's points at the end, or the number of cards that they hold."""
        return self.history[-1].score

    def save(self, path: str | PathLike[str], *, names: tuple[str, str] = NAMES) -> None:
        """Save the game. An existing file is replaced only if it is of the same kind.

        Args:
            path: A ".json" file, for `load_game`, or an ".html" page that replays the game.
            names: What the page calls the two players.

        >>> wl.play("classroom", seed=7).save("game.html", names=("You", "Computer"))
        """
        if str(path).lower().endswith((".html", ".htm")):
            from warlab.views.web.viewer import save_page

            save_page(self, path, names=names)
        else:
            from warlab.files.saved_games import save_game

            save_game(self, path)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save a row for each round, for a spreadsheet.

        The columns are round, card1 and card2 (the last that each player turned up), winner (0
        for nobody), score1 and score2 (after the round), rank1, rank2, wars, cards (on the table),
        reason and wind_turned.

        Args:
            path: The file. An existing one is replaced only if it has these same columns.

        >>> wl.play("classroom", seed=7).to_csv("game.csv")
        """
        from warlab.files.disk import write_columns
        from warlab.files.round_columns import round_columns

        write_columns(path, round_columns(self.history))

    def to_pandas(self) -> "pandas.DataFrame":
        """Make a table of the rounds. This needs pandas.

        Returns:
            A DataFrame with a row for each round, and the columns of `to_csv`.
        """
        from warlab.files.disk import import_optional
        from warlab.files.round_columns import round_columns

        frame: pandas.DataFrame = import_optional("pandas", "to_pandas").DataFrame(
            round_columns(self.history)
        )
        return frame

    def __repr__(self) -> str:
        chance = f"key={self.key}" if self.seed is None else f"seed={self.seed}"
        return f"play({self.rules!r}, hands={[str(hand) for hand in self.hands]}, {chance})"

    def __str__(self) -> str:
        from warlab.views.text.sentences import game_text

        return game_text(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from warlab.views.web.card_html import game_html

        return {"text/plain": str(self), "text/html": game_html(self)}
