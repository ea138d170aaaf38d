"""Values of the kinds that the second release added or changed. pickled_4e7e387.txt holds them."""

import warlab as wl


def apart(rank, other):
    return rank >= other + 2


def values():
    rules = wl.WarRules(beats=apart, at_limit="most_cards", max_rounds=9)
    scores = wl.load_scores(wl.data_file("class_typos.csv"), skip_bad=True)
    return {
        "rules": rules,
        "game": wl.play(rules, seed=7),
        "totals": wl.tally(rules, games=20, seed=1),
        "league": wl.tournament(deals=3, seed=1),
        "scores": scores,
        "verdict": wl.exact.verdict(scores),
        "report": wl.check("1.2", 3),
    }
