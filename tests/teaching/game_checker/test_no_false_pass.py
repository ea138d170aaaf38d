"""Wrong games by the hundred, in every family of rules. None may be called right."""

import random
from dataclasses import replace

import pytest

import warlab as wl
from tests.support import programs as p
from tests.support import wrong_games as m
from warlab.teaching.game_checker.expected import allows
from warlab.teaching.game_checker.test_cases import arranged_trials, long_trials, small_trials
from warlab.user_code.guard import seeded_by


def two_apart(rank, other):
    return rank > other + 1


def homework(**changes):
    return wl.WarRules(face_down=0, pickup="winner_first", **changes)


def exhaustive(*cases):
    return [pytest.param(rules, marks=pytest.mark.exhaustive) for rules in cases]


def fails_a_deal(game, trials):
    """True if the game gets a deal wrong. This is check_game's test, without its slow report."""
    with seeded_by([]):
        for trial in trials:
            answer = game(*map(list, trial.deal))
            if not allows(trial.answers, tuple(answer) if isinstance(answer, list) else (answer,)):
                return True
    return False


def differs(game, right, rules):
    """True if the two games disagree on any of 1,000 random deals."""
    deck, chance = rules.deck.ranks, random.Random(1)
    half = len(deck) // 2
    deals = (chance.sample(deck, len(deck)) for _ in range(1000))
    return any(game(d[:half], d[half:]) != right(d[:half], d[half:]) for d in deals)


def wrong_points(rules):
    tables = m.wrong_orders(rules) | m.wrong_pairs(rules)
    games = {name: m.points(rules, flips) for name, flips in tables.items()}
    return games | {mistake: m.points(rules, mistake=mistake) for mistake in m.POINTS_MISTAKES}


def wrong_take_alls(rules):
    """A program may compare cards in several places, and have just one of them wrong."""
    games = {mistake: m.take_all(rules, mistake=mistake) for mistake in m.WAR_MISTAKES}
    for name, flips in (m.wrong_orders(rules) | m.wrong_pairs(rules)).items():
        games[name] = m.take_all(rules, flips)
        games[f"{name} in wars"] = m.take_all(rules, in_wars=flips)
        if rules.windmills:
            games[f"{name} in the wind"] = m.take_all(rules, in_wind=flips)
    if rules.pickup == "winner_first":
        games |= {mistake: m.take_all(rules, mistake=mistake) for mistake in m.PICKUP_MISTAKES}
    if rules.pickup == "high_first":
        for name, worth in m.reordered(m.worths(rules)):
            if m.flips_by(worth) != m.flips_by(m.worths(rules)):
                games[f"{name} in the pickup"] = m.take_all(rules, sorting=worth)
    return games


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        wl.PointsRules(),
        wl.PointsRules(aces="low"),
        wl.PointsRules(jokers=2),
        wl.PointsRules(beats=p.two_beats_ace),
        wl.PointsRules(beats=two_apart),
        wl.PointsRules(ranks=6, suits=1),
        wl.PointsRules(ranks=4, suits=3),
        wl.PointsRules(ranks=7, scoring="cards"),
        *exhaustive(wl.PointsRules(scoring="cards", beats=two_apart)),
    ],
    ids=repr,
)
def test_the_deals_tell_every_wrong_points_game_from_the_right_one(rules):
    right, trials = m.points(rules), long_trials(rules)
    passed = {name: g for name, g in wrong_points(rules).items() if not fails_a_deal(g, trials)}
    assert [name for name, game in passed.items() if differs(game, right, rules)] == []
    assert wl.check_game(right, rules)
    assert all(sorted(t.deal[0] + t.deal[1]) == sorted(rules.deck.ranks) for t in trials)


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(homework(), marks=pytest.mark.slow),
        *exhaustive(
            homework(aces="low", jokers=2),
            homework(ranks=3, suits=2),
            wl.WarRules(face_down=1, pickup="high_first", ranks=7, beats=two_apart),
            wl.WarRules(),
            wl.WarRules(face_down=0, ranks=5, suits=2, beats=lambda rank, other: rank < other),
            wl.WarRules(face_down=1, ranks=7, windmills=2, jokers=1),
        ),
    ],
    ids=repr,
)
def test_the_deals_tell_every_wrong_take_all_game_from_the_right_one(rules):
    right, trials = m.take_all(rules), small_trials(rules) + long_trials(rules)
    passed = {name: g for name, g in wrong_take_alls(rules).items() if not fails_a_deal(g, trials)}
    # Where the won cards are shuffled, some faults show only in many games together.
    assert [name for name, game in passed.items() if wl.check_game(game, rules)] == []
    assert not fails_a_deal(right, trials)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("face_down", "pickups"), [(0, ["winner_first", "high_first"]), (3, ["random"])]
)
def test_with_any_pickup_only_the_games_with_a_different_order_pass(face_down, pickups):
    shuffled = wl.WarRules(face_down=face_down)
    trials = small_trials(shuffled, True) + arranged_trials(shuffled, True)
    for pickup in pickups:
        rules = replace(shuffled, pickup=pickup)
        games = wrong_take_alls(rules) | {"right": m.take_all(rules)}
        passed = {name for name, game in games.items() if not fails_a_deal(game, trials)}
        only_the_order = {name for name in games if "picked up" in name or "pickup" in name}
        assert passed == {"right", *only_the_order}


@pytest.mark.parametrize("ranks", [13, 11])
def test_the_deals_tell_every_wrong_demand_from_the_right_one(ranks):
    rules = wl.EgyptianRules(snaps=(), ranks=ranks)
    demands = {rank: max(0, rank - 10) for rank in range(2, ranks + 2)}
    trials = small_trials(rules) + long_trials(rules)
    assert [d for d in m.wrong_demands(demands) if not fails_a_deal(m.beggar(d), trials)] == []
    assert not fails_a_deal(m.beggar(demands), trials)


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", [wl.PointsRules(), homework()], ids=repr)
def test_check_game_itself_refuses_a_sample_of_them(rules):
    write = m.points if isinstance(rules, wl.PointsRules) else m.take_all
    orders = m.wrong_orders(rules)
    assert len(orders) > 100 and wl.check_game(write(rules), rules)
    sample = list(orders)[::40]
    assert [name for name in sample if wl.check_game(write(rules, orders[name]), rules)] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("worth", "aces", "hint"),
    [
        ("str({})", "high", "compared as text"),
        ("{} % 13", "high", "a king were worth 0"),
        ("{} % 14", "high", "aces were low"),
        ("{}", "low", "aces were high"),
    ],
)
def test_a_classroom_game_with_a_wrong_order_is_told_which(worth, aces, hint):
    game = p.edited(p.as_in_lesson_1, "A[i]", worth.format("A[i]"), "B[i]", worth.format("B[i]"))
    report = wl.check_game(game, wl.PointsRules(aces=aces))
    assert not report and hint in report.text
