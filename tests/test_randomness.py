import json
import random
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import warlab as wl
from warlab.randomness import GOLDEN, Stream, game_key, mix

UNLIKELY = 0.001  # a chi-squared test fails below this p-value; all the seeds are fixed


def test_randperm_gives_matlabs_published_outputs(vectors):
    rows = json.loads((vectors / "randperm.json").read_text())
    assert rows
    for row in rows:
        assert wl.randperm(row["n"], seed=row["seed"]).tolist() == row["output"]


def test_mix_is_splitmix64():
    assert mix(GOLDEN) == 0xE220A8397B1DCDAF  # the generator's first word from the state 0


def test_a_fresh_seed_is_kept_and_global_state_is_left_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    game, results = wl.play("standard"), wl.simulate(games=50)
    assert wl.play("standard", seed=game.seed) == game
    assert (wl.simulate(games=50, seed=results.seed).score == results.score).all()
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


@pytest.mark.parametrize(
    ("seed", "advice"),
    [
        (-1, "from 0 to 4,294,967,295"),
        (2**32, "from 0"),
        ("7", "mean 7"),
        (7.2, "mean 7"),
        (True, "True"),
    ],
)
def test_a_bad_seed_names_the_fix(seed, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        wl.play(seed=seed)


def test_every_order_of_a_shuffle_is_equally_likely():
    orders = Counter(tuple(Stream(game_key(1, i)).shuffled("abcde")) for i in range(24_000))
    assert len(orders) == 120
    assert chisquare(list(orders.values())).pvalue > UNLIKELY


def test_a_deal_sends_every_card_everywhere_equally_often():
    ranks = np.hstack(wl.simulate(games=100_000, seed=1).dealt_ranks())
    table = [np.bincount(place)[2:] for place in ranks.T]
    assert chisquare(np.ravel(table), ddof=52 + 13 - 2).pvalue > UNLIKELY


@pytest.mark.slow
@pytest.mark.parametrize(("hands", "orders"), [(["3", "2"], 2), (["5S 4", "5H 3"], 24)])
def test_random_pickups_are_uniform(hands, orders):
    taken = Counter(wl.play("take_all", hands=hands, seed=s).history[0].taken for s in range(4800))
    assert len(taken) == orders
    assert chisquare(list(taken.values())).pvalue > UNLIKELY


def test_the_coins_of_one_game_are_fair_and_independent():
    coins = [Stream(game_key(1, 0)).coin(index) for index in range(30_000)]
    triples = Counter(zip(coins[0::3], coins[1::3], coins[2::3], strict=True))
    assert chisquare(list(triples.values())).pvalue > UNLIKELY
