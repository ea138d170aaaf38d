"""A program written for version 1.0. What it printed then is in program_1_0.txt."""

from dataclasses import replace

import warlab as wl
from warlab.games.play import play
from warlab.simulation.simulate import simulate


def values():
    return {
        "hand": wl.Hand("AS 10H Joker 3"),
        "game": play(wl.WarRules(ranks=4, windmills=1, pickup="won_pile", max_rounds=12), seed=7),
        "results": simulate("standard", games=20, seed=1),
        "totals": wl.tally("dutch", games=20, seed=1),
        "scores": wl.load_scores(wl.data_file("class_scores.csv")),
        "chances": wl.exact.war("standard", hands=["4", "2 3"]),
        "famous": wl.famous_deal("tiny_endless"),
    }


if __name__ == "__main__":
    hand1, hand2 = wl.deal(seed=7)
    print(hand1, hand2[3].name, hand1.ranks, wl.Card("7S") in hand1, hand1.index(hand1[4]))
    rules = replace(wl.PRESETS["homework"], pickup=("high_first", "random"), aces="low")
    game = play(rules, hands=[hand1, hand2], seed=1)
    print(repr(rules), game.ending, game.winner, game.rounds, game.wars, game.history[2])
    results = simulate(rules, games=50, seed=3)
    print(results.wins, results.rounds.tolist(), results.totals.records["deepest_war"].value)
    print(wl.exact.points()[13, 13], wl.tournament(deals=3, seed=1).shares["random"].value)
