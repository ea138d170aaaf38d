from collections import deque
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
import random

Rank = IntEnum("Rank", "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE")


class Suit(Enum):
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()


@dataclass(frozen=True, order=True, slots=True)
class PlayingCard:
    rank: Rank
    suit: Suit = field(compare=False)


deck = [PlayingCard(rank, suit) for suit in Suit for rank in Rank]
random.shuffle(deck)
north, south = deque(deck[:26]), deque(deck[26:])
lead = 0
while north:
    a, b = north.popleft(), south.popleft()
    print(a.rank.name, a.suit.name, "-", b.rank.name, b.suit.name)
    lead += (a > b) - (b > a)
print("North leads by", lead)
