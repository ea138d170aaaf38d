import random

suits = ('Hearts', 'Diamonds', 'Spades', 'Clubs')
values = {'Two': 1, 'Three': 2, 'Four': 3, 'Five': 4, 'Six': 5, 'Seven': 6, 'Eight': 7,
          'Nine': 8, 'Ten': 9, 'Jack': 10, 'Queen': 11, 'King': 12, 'Ace': 13}


class Card:
    def __init__(self, suit, rank):
        self.suit = suit
        self.rank = rank
        self.value = values[rank]

    def __str__(self):
        return self.rank + ' of ' + self.suit


class Deck:
    def __init__(self):
        self.cards = []
        for suit in suits:
            for rank in values:
                self.cards.append(Card(suit, rank))
        random.shuffle(self.cards)

    def deal(self):
        return self.cards.pop()


class Player:
    def __init__(self, name):
        self.name = name
        self.cards = []

    def flip(self):
        return self.cards.pop(0)


jack = Player('Jack')
ace = Player('Ace')
deck = Deck()
while deck.cards:
    jack.cards.append(deck.deal())
    ace.cards.append(deck.deal())

table = []
rounds = 0
while jack.cards and ace.cards and rounds < 100:
    rounds += 1
    left = jack.flip()
    right = ace.flip()
    print(f'Round {rounds}: {left} against {right}')
    table.extend([left, right])
    if left.value > right.value:
        jack.cards.extend(table)
        table = []
    elif right.value > left.value:
        ace.cards.extend(table)
        table = []
print('Jack has', len(jack.cards), 'cards')
