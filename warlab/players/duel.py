"""A duel: the classroom game, with a person choosing player 1's cards.

This module does no input or output. The notebook widget and the `warlab duel` command both use it.
"""

from warlab.cards import RANK_LABELS, Card, Hand
from warlab.errors import WarlabError, one_of, quote
from warlab.games.classroom import classroom_rounds
from warlab.games.dealing import deal
from warlab.games.play import play
from warlab.history import Game, Round
from warlab.players.strategies import Player, Strategy, built_in
from warlab.randomness import Stream, game_key, resolve_seed
from warlab.rules import PointsRules
from warlab.user_code.guard import StudentError

# "face_down": the person picks a position without seeing the cards.
# "blind": the person sees their own hand, but not the computer's card.
# "open": the players take turns to lead, and the follower sees the card that was led.
MODES = ("face_down", "blind", "open")
QUIT_WORDS = ("quit", "exit", "stop")  # not "q", which is a queen


def leader(rounds_played: int) -> int:
    """Return the player who plays first in the next round. The lead alternates, from player 1."""
    return 1 + rounds_played % 2


class Duel:
    """A duel in progress. Call `move` with whatever the person typed, until `over` is true."""

    def __init__(self, mode: str, seed: int | None, opponent: str | Strategy | None) -> None:
        self.mode = one_of("mode", mode, MODES)
        self.seed = resolve_seed(seed)
        strategies = built_in(Stream(game_key(self.seed, 0)))
        if opponent is None:
            opponent = "cheapest winner" if mode == "open" else "random"
        if isinstance(opponent, str):
            opponent = strategies[one_of("opponent", opponent, strategies)]
        self.computer = Player(opponent)
        hand, computer_hand = deal(seed=self.seed)
        in_order = hand if mode == "face_down" else sorted(hand, key=lambda card: card.rank)
        self.cards = dict(enumerate(in_order, start=1))  # the unplayed cards, by position
        self.size = len(self.cards)
        self.computer_cards = list(computer_hand)
        self.history: list[Round] = []
        self.led: Card | None = None  # the computer's card, if it has led this round
        self.stopped = False

    @property
    def over(self) -> bool:
        """Whether every card has been played, or the duel was stopped early."""
        return self.stopped or not self.cards

    @property
    def score(self) -> tuple[int, int]:
        """The points so far, as (the person's, the computer's)."""
        return self.history[-1].score if self.history else (0, 0)

    @property
    def game(self) -> Game | None:
        """The finished duel, with each hand in the order played. None until it is finished."""
        return None if self.cards else play(hands=self._played(), seed=self.seed)

    def move(self, typed: str) -> None:
        """Play a round with the card that the person typed.

        Input that names no playable card raises WarlabError with a hint, and changes nothing.
        """
        typed = typed.strip()
        if self.over:
            raise WarlabError("This duel is over. Start another.")
        if typed.lower() in QUIT_WORDS or (typed.lower() == "q" and self.mode == "face_down"):
            self.stopped = True
            return
        position = (
            self._read_position(typed) if self.mode == "face_down" else self._find_card(typed)
        )
        visible_rank = self.cards[position].rank if self.mode == "open" else None
        computer_card = self.led or self._computer_plays(visible_rank)
        hand1, hand2 = self._played()
        hand1 += [self.cards.pop(position)]
        hand2 += [computer_card]
        self.history = classroom_rounds(hand1, hand2, PointsRules())
        computer_leads = self.mode == "open" and not self.over and leader(len(self.history)) == 2
        self.led = self._computer_plays(None) if computer_leads else None

    def _played(self) -> tuple[Hand, Hand]:
        """Return the cards that each player has played so far, in order."""
        hand1 = Hand(played.showing(1) for played in self.history)
        hand2 = Hand(played.showing(2) for played in self.history)
        return hand1, hand2

    def _computer_plays(self, led: int | None) -> Card:
        """Take the computer's next card from its hand. `led` is the person's rank, if visible."""
        if self.mode == "face_down":
            return self.computer_cards.pop(0)
        ranks = [card.rank for card in self.computer_cards]
        person_hand, computer_hand = self._played()
        try:
            rank = self.computer.choose(
                ranks, led, list(zip(computer_hand.ranks, person_hand.ranks, strict=True))
            )
        except StudentError as error:
            self.stopped = True
            raise WarlabError(f"The duel has stopped, because the opponent {error}") from None
        return self.computer_cards.pop(ranks.index(rank))

    def _read_position(self, typed: str) -> int:
        """Return the typed position of a face-down card. Empty input means the first card left."""
        first = min(self.cards)
        if not typed:
            return first
        # The length is checked first, because int() raises an error for thousands of digits.
        if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= self.size):
            raise WarlabError(
                f"{quote(typed)} is not a position. Type a number from 1 to {self.size},"
                " or just press Enter."
            )
        if int(typed) not in self.cards:
            raise WarlabError(f"You have turned over card {int(typed)} already. Try {first}.")
        return int(typed)

    def _find_card(self, typed: str) -> int:
        """Return the position of the card with the typed value, such as "7" or "KH"."""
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
