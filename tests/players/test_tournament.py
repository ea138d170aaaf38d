import pickle
import random
import re

import pytest

import warlab as wl
from warlab.players import strategies, tournament
from warlab.players.strategies import cheapest_winner


def test_identical_strategies_do_equally_well_and_using_the_card_led_wins():
    league = wl.tournament({"twin": lambda hand, led: cheapest_winner(hand, led)}, deals=20, seed=1)
    twin, original = league.shares["twin"], league.shares["cheapest winner"]
    assert twin.value == pytest.approx(original.value, abs=0.02)
    assert twin.low > league.shares["random"].high
    assert sum(share.value for share in league.shares.values()) == pytest.approx(4 / 2)


def test_faulty_strategies_are_named_and_the_rest_go_on():
    def endless(hand, led):
        while True:
            pass

    def vandal(hand, led, played):
        card = hand[0]
        hand.clear()
        played.clear()
        return card

    strategies = {"crash": lambda hand, led: 1 / 0, "cheat": lambda hand, led: 99}
    strategies |= {"endless": endless, "vandal": vandal, "mute": lambda hand, led: None}
    league = wl.tournament(strategies, deals=3, seed=1)
    assert set(league.faults) == {"crash", "cheat", "endless", "mute"}
    assert set(league.shares) == {"vandal", "random", "highest first", "cheapest winner"}
    assert "crash was taken out" in repr(league) and "ZeroDivisionError" in repr(league)


def test_a_blind_strategy_is_shown_no_card():
    seen = set()
    wl.tournament({"spy": lambda hand, led: seen.add(led) or hand[0]}, mode="blind", deals=2)
    assert seen == {None}


def test_only_a_students_strategy_runs_under_the_guard(monkeypatch):
    guarded = set()
    monkeypatch.setattr(strategies, "call_guarded", lambda f, hand, led: guarded.add(f) or hand[0])
    ours = {"Ours": lambda hand, led: hand[0]}
    wl.tournament(ours, deals=2, seed=1)
    assert guarded == {ours["Ours"]}


def challenger(hand, led):
    return max(hand) if led is None else cheapest_winner(hand, led)


@pytest.mark.slow
def test_a_strategy_that_beats_the_champion_is_told_so_though_it_comes_second():
    league = wl.tournament({"challenger": challenger}, deals=400, seed=1)
    assert list(league.shares)[:2] == ["cheapest winner", "challenger"]
    value, low, high = league.against("challenger", "cheapest winner")
    assert 0.5 < low < value < high < 0.55
    other_way = league.against("cheapest winner", "challenger")
    assert other_way == pytest.approx((1 - value, 1 - high, 1 - low))
    row = f"challenger beats cheapest winner +{value:.1%} +{low:.1%} to {high:.1%}"
    assert re.search(row, repr(league)) and re.search(r"2\. challenger .* 1, 3-4\n", repr(league))
    assert "challenger beats cheapest winner" in league._repr_html_()
    assert "highest first v. random: could be luck" in repr(league)
    for name, share in league.shares.items():
        rivals = [league.against(name, rival).value for rival in league.shares if rival != name]
        assert share.value == pytest.approx(sum(rivals) / 3)


@pytest.mark.parametrize(
    ("names", "advice"),
    [
        (("random", "cheapest"), 'Did you mean "cheapest winner"'),
        ((challenger, "random"), "The choices are"),
        ((["random"], "random"), "The choices are"),
        (("random", "random"), "two different"),
        (("random", "cheat"), "cheat was taken out: it played 99"),
    ],
)
def test_against_needs_two_names_from_the_league(names, advice):
    league = wl.tournament({"cheat": lambda hand, led: 99}, deals=2)
    with pytest.raises(wl.WarlabError, match=advice):
        league.against(*names)


def test_a_league_can_be_pickled():
    league = wl.tournament(deals=2, seed=1)
    assert repr(pickle.loads(pickle.dumps(league))) == repr(league)


def league_of_thirty(monkeypatch, seed, champion=None):
    """Run a league with random winners, since real games take 20 s. Only `champion` is favoured."""
    dice = random.Random(seed)

    def play(seats, *_):
        if champion in seats.values() and dice.random() < 0.5:
            return 1 if seats[1] == champion else 2
        return dice.choice([0, 1, 1, 1, 1, 2, 2, 2, 2])

    monkeypatch.setattr(tournament, "_play", play)
    return wl.tournament({f"student {n}": challenger for n in range(30)}, seed=seed)


@pytest.mark.parametrize("seeds", [5, pytest.param(100, marks=pytest.mark.exhaustive)])
def test_among_thirty_equal_strategies_a_chance_lead_is_seldom_called_a_win(monkeypatch, seeds):
    leagues = [league_of_thirty(monkeypatch, seed) for seed in range(seeds)]
    fooled = [league for league in leagues if repr(league).count("nobody") < 33]
    assert len(fooled) <= max(0.1 * seeds, 1)
    names = leagues[0].shares
    lucky = [leagues[0].against(a, b).low > 0.5 for a in names for b in names if a != b]
    assert sum(lucky) > 10  # going by the intervals alone, these leads would have looked real


def test_among_thirty_a_real_edge_is_found_and_the_table_stays_small(monkeypatch):
    lines = repr(league_of_thirty(monkeypatch, 1, champion="student 7")).splitlines()
    assert re.fullmatch(r"1\. student 7 .* 2-33", lines[3])
    assert len(lines) < 60 and max(map(len, lines)) < 80
