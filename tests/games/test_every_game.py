from itertools import permutations, product

import pytest
from hypothesis import given, settings

import warlab as wl
from tests.support.audit import audit
from tests.support.generators import egyptian_rules, games, points_rules, war_rules
from warlab.games.play import play_hands
from warlab.rules import CHANCE_PICKUPS, choices

FIXED_PICKUPS = [pickup for pickup in choices("pickup") if pickup not in CHANCE_PICKUPS]


def every_deal(cards):
    half = len(cards.split()) // 2
    orders = sorted(set(permutations(cards.split())))
    return [(wl.Hand(order[:half]), wl.Hand(order[half:])) for order in orders]


def audit_all(deals, **settings):
    for values in product(*settings.values()):
        rules = wl.WarRules(**dict(zip(settings, values, strict=True)))
        for hands in deals:
            game = play_hands(rules, hands, key=0)
            audit(game)
            assert game.ending != "cut_off"


@pytest.mark.parametrize("when_short", choices("when_short"))
def test_every_deal_of_six_cards(when_short):
    deals = every_deal("2 2 5 A A Windmill")
    audit_all(deals, when_short=[when_short], pickup=FIXED_PICKUPS, face_down=[0, 1, 2])


@pytest.mark.exhaustive
@pytest.mark.parametrize("when_short", choices("when_short"))
@pytest.mark.parametrize("face_down", range(4))
def test_every_deal_of_eight_cards_under_every_rule_without_chance(when_short, face_down):
    fixed = {"when_short": [when_short], "face_down": [face_down]}
    pairs = list(product(FIXED_PICKUPS, repeat=2))
    audit_all(every_deal("2 2 2 2 A A A Windmill"), pickup=pairs, aces=["high", "low"], **fixed)
    audit_all(every_deal("2 2 3 3 4 4 5 5"), pickup=FIXED_PICKUPS, **fixed)


def test_every_deal_of_eight_cards_of_beggar_my_neighbour():
    for hands in every_deal("2 2 2 2 J J Q K"):
        audit(play_hands(wl.PRESETS["beggar"], hands, key=0))


@settings(max_examples=400)
@given(games(war_rules | egyptian_rules))
def test_any_game_keeps_its_cards(game):
    audit(game)


@given(games(points_rules))
def test_a_points_game_scores_the_higher_card(game):
    ace = 14 if game.rules.aces == "high" else 1
    first, second = ([ace if rank == 14 else rank for rank in hand.ranks] for hand in game.hands)
    score, tied = [0, 0], 0
    for a, b, card1, card2 in zip(first, second, *game.hands, strict=True):
        if game.rules.beats and 15 not in (a, b):
            a, b = (
                game.rules.beats(card1.rank, card2.rank),
                game.rules.beats(card2.rank, card1.rank),
            )
        if a != b:
            score[b > a] += 2 + tied if game.rules.scoring == "cards" else 1
        tied = tied + 2 if a == b else 0
    assert game.score == tuple(score)
    assert (game.ending == "draw") == (game.score[0] == game.score[1])


@given(games())
def test_repr_rebuilds_a_game(game):
    assert eval(repr(game), vars(wl) | {"own": getattr(game.rules, "beats", None)}) == game
