"""A duel: the classroom game, with a person choosing player 1's cards.

This engine reads and prints nothing. The notebook and the terminal are two views of it.
"""

from warlab.cards import RANK_LABELS, Card, Hand
from warlab.chance import Stream, game_key, resolve_seed
from warlab.errors import WarlabError, one_of, quote
from warlab.games.classroom import classroom_rounds
from warlab.games.dealing import deal
from warlab.games.play import play
from warlab.history import Game, Round
from warlab.players.strategies import Player, Strategy, built_in
from warlab.rules import PointsRules
from warlab.user_code.guard import StudentError

# "face_down": you pick a position. "blind": you see your hand. "open": a card led is seen too.
MODES = ("face_down", "blind", "open")
QUIT_WORDS = ("quit", "exit", "stop")  # not "q", which is a queen


def leader(rounds_played: int) -> int:
    """Who plays first in the next round. The lead alternates, starting with player 1."""
    return 1 + rounds_played % 2


class Duel:
    """A duel in progress. Call `move` with whatever the person typed, until `over`."""

    def __init__(self, mode: str, seed: int | None, opponent: str | Strategy | None) -> None:
        self.mode = one_of("mode", mode, MODES)
        self.seed = resolve_seed(seed)
        strategies = built_in(Stream(game_key(self.seed, 0)))
        if opponent is None:
            opponent = "cheapest winner" if mode == "open" else "random"
        if isinstance(opponent, str):
            opponent = strategies[one_of("opponent", opponent, strategies)]
        self.computer = Player(opponent)
        yours, theirs = deal(seed=self.seed)
        in_order = yours if mode == "face_down" else sorted(yours, key=lambda card: card.rank)
        self.cards = dict(enumerate(in_order, start=1))  # those still held, by position
        self.size = len(self.cards)
        self.computer_cards = list(theirs)
        self.history: list[Round] = []
        self.led: Card | None = None  # the computer's card, when it is there to be seen
        self.stopped = False

    @property
    def over(self) -> bool:
        """Is it finished, or given up?"""
        return self.stopped or not self.cards

    @property
    def score(self) -> tuple[int, int]:
        """The points so far."""
        return self.history[-1].score if self.history else (0, 0)

    @property
    def game(self) -> Game | None:
        """The finished duel, with each hand in the order played. None until it is finished."""
        return None if self.cards else play(hands=self._played(), seed=self.seed)

    def move(self, typed: str) -> None:
        """Play a round. What can't be played raises WarlabError with a hint, and costs no turn."""
        typed = typed.strip()
        if self.over:
            raise WarlabError("This duel is over. Start another.")
        if typed.lower() in QUIT_WORDS or (typed.lower() == "q" and self.mode == "face_down"):
            self.stopped = True
            return
        position = self._read_position(typed) if self.mode == "face_down" else self._find(typed)
        seen = self.cards[position].rank if self.mode == "open" else None
        theirs = self.led or self._computer_plays(seen)
        hand1, hand2 = self._played()
        hand1 += [self.cards.pop(position)]
        hand2 += [theirs]
        self.history = classroom_rounds(hand1, hand2, PointsRules())
        leads = self.mode == "open" and not self.over and leader(len(self.history)) == 2
        self.led = self._computer_plays(None) if leads else None

    def _played(self) -> tuple[Hand, Hand]:
        hand1 = Hand(played.showing(1) for played in self.history)
        hand2 = Hand(played.showing(2) for played in self.history)
        return hand1, hand2

    def _computer_plays(self, led: int | None) -> Card:
        if self.mode == "face_down":
            return self.computer_cards.pop(0)
        ranks = [card.rank for card in self.computer_cards]
        yours, mine = self._played()
        try:
            rank = self.computer.choose(ranks, led, list(zip(mine.ranks, yours.ranks, strict=True)))
        except StudentError as error:
            self.stopped = True
            raise WarlabError(f"The duel is off, because the other strategy {error}") from None
        return self.computer_cards.pop(ranks.index(rank))

    def _read_position(self, typed: str) -> int:
        first = min(self.cards)
        if not typed:
            return first
        if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= self.size):
            raise WarlabError(
                f"{quote(typed)} is not a position. Type a number from 1 to {self.size},"
                " or just press Enter."
            )
        if int(typed) not in self.cards:
            raise WarlabError(f"You have turned over card {int(typed)} already. Try {first}.")
        return int(typed)

    def _find(self, typed: str) -> int:
        values = " ".join(dict.fromkeys(RANK_LABELS[card.rank] for card in self.cards.values()))
        try:
            wanted = Card(typed)
        except WarlabError:
            problem = f"{quote(typed)} is not a card." if typed else "Type a card's value."
            raise WarlabError(f"{problem} You can play: {values}.") from None
        for position, card in self.cards.items():
            if card.rank == wanted.rank and wanted.suit in ("", card.suit):
                return position
        raise WarlabError(f"You hold no {wanted.name}. You can play: {values}.")
