import random


class Card:
    def __init__(self, value, suit):
        self.__value = value
        self.__suit = suit

    def beats(self, other):
        return self.__value > other.__value

    def __repr__(self):
        return f"{self.__value}{self.__suit}"


def make_deck():
    deck = [Card(value, suit) for value in range(2, 15) for suit in "♠♥♦♣"]
    random.shuffle(deck)
    return deck
