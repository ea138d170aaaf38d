from my_cards import make_deck


class Player:
    def __init__(self, cards):
        self.hand = Pile(cards)
        self.score = 0


class Pile:
    def __init__(self, cards):
        self.cards = cards


class Game:
    def __init__(self):
        deck = make_deck()
        self.players = [Player(deck[:26]), Player(deck[26:])]
        for player in self.players:
            player.game = self

    def play_round(self):
        one, two = [player.hand.cards.pop(0) for player in self.players]
        print(one, two)
        if one.beats(two):
            self.players[0].score += 1
        elif two.beats(one):
            self.players[1].score += 1


game = Game()
for _ in range(26):
    game.play_round()
print("Scores:", game.players[0].score, game.players[1].score)
