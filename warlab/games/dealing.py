"""Shuffling a deck and splitting it into two hands, or checking the hands that were given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from warlab.cards import JOKER, MAX_CARDS, WINDMILL, Hand, HandLike
from warlab.errors import WarlabError, friendly_call_errors, true_or_false
from warlab.randomness import Stream, randperms, resolve_seed
from warlab.rules import EgyptianRules, PointsRules, Rules, WarRules, as_rules

T = TypeVar("T")


@friendly_call_errors
def deal(
    rules: str | Rules = "classroom",
    *,
    seed: int | None = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
) -> tuple[Hand, Hand]:
    """Shuffle a new deck with `randperm` and deal the two hands that `play` would.

    Args:
        rules: A name in `PRESETS`, or a rules object. It sets the deck, and how it is split.
        seed: A whole number. The same seed always gives the same hands.
        deck: Cards of your own to deal, in place of a new deck.
        shuffle: Whether to shuffle your own `deck` first. A new deck is always shuffled.

    Returns:
        Player 1's hand and player 2's hand.

    >>> hand1, hand2 = wl.deal(seed=7)
    >>> hand1 == wl.Hand.from_numbers(wl.randperm(52, seed=7)[:26])
    True
    """
    return make_dealer(as_rules(rules), None, deck, shuffle).deal_by_seed(resolve_seed(seed))


@dataclass(frozen=True)
class Dealer:
    """The cards for a game, and what to do with them before it starts."""

    piles: tuple[Hand, ...]  # one deck to split, or the two hands
    shuffle: bool  # whether to shuffle each pile, separately
    alternate: bool  # split a deck card by card, not into halves

    def deal_by_seed(self, seed: int) -> tuple[Hand, Hand]:
        """The hands of a single game, shuffled as MATLAB would."""
        piles = list(self.piles)
        if self.shuffle:
            orders = randperms([len(pile) for pile in piles], seed)
            # An order is a NumPy array, so `order - 1` takes 1 off each of its numbers.
            piles = [pile[order - 1] for pile, order in zip(piles, orders, strict=True)]
        first, second = self.split(piles)
        return Hand(first), Hand(second)

    def deal_by_key(self, key: int) -> tuple[Hand, Hand]:
        """The hands of one game of a simulation, shuffled by that game's own Stream."""
        stream = Stream(key, start=0)
        piles = [stream.shuffled(pile) if self.shuffle else pile for pile in self.piles]
        first, second = self.split(piles)
        return Hand(first), Hand(second)

    def split(self, piles: Sequence[Sequence[T]]) -> tuple[Sequence[T], Sequence[T]]:
        """The two hands that these piles make. An odd card goes to player 1."""
        if len(piles) == 2:
            return piles[0], piles[1]
        deck = piles[0]
        if self.alternate:
            return deck[0::2], deck[1::2]
        half = (len(deck) + 1) // 2
        return deck[:half], deck[half:]


def make_dealer(
    rules: Rules, hands: "Iterable[HandLike] | None", deck: "HandLike | None", shuffle: bool
) -> Dealer:
    """A dealer for the cards given, or for a new deck. Cards that can't be played are refused."""
    shuffle = true_or_false("shuffle", shuffle)
    if hands is not None and deck is not None:
        raise WarlabError("Give hands= or deck=, not both.")
    if hands is not None:
        piles = _two_hands(hands)
    elif deck is not None:
        piles = (Hand(deck),)
    else:
        piles, shuffle = (rules.deck,), True
    dealer = Dealer(piles, shuffle, alternate=rules.deal == "alternate")
    first, second = dealer.split(piles)
    _check_hands(rules, Hand(first), Hand(second))
    return dealer


def _two_hands(hands: Iterable[HandLike]) -> tuple[Hand, ...]:
    advice = 'hands= needs two hands, such as hands=["A 10 3", "K 10 4"].'
    if isinstance(hands, str | Hand):
        raise WarlabError(f"{advice} To have one pile dealt out, use deck=.")
    try:
        first, second = hands
    except (TypeError, ValueError):
        raise WarlabError(advice) from None
    return Hand(first), Hand(second)


def _check_hands(rules: Rules, hand1: Hand, hand2: Hand) -> None:
    ranks = hand1.ranks + hand2.ranks
    if not hand1 or not hand2:
        raise WarlabError(f"Player {2 if hand1 else 1} has no cards. Each needs at least one.")
    if len(ranks) > MAX_CARDS:
        raise WarlabError(f"{len(ranks):,} cards are too many: a game's limit is {MAX_CARDS:,}.")
    if WINDMILL in ranks and not isinstance(rules, WarRules):
        raise WarlabError('Only take-all War has Windmills. Take them out, or play "dutch".')
    if JOKER in ranks and isinstance(rules, EgyptianRules):
        raise WarlabError("Egyptian War has no jokers. Take them out.")
    if len(hand1) != len(hand2) and isinstance(rules, PointsRules):
        raise WarlabError(
            f"A points game needs equal hands, but these have {len(hand1)} and {len(hand2)} cards."
            ' Even them up, or play "take_all".'
        )
