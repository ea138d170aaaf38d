"""Scoring by cards, a limit that decides the game, and a rule of one's own."""

import json
import pickle
import random
import warnings
from fractions import Fraction
from itertools import count, permutations

import numpy as np
import pytest

import warlab as wl
from warlab.views.text.sentences import ending_sentence, round_sentence


def two_beats_ace(rank, other):
    if {rank, other} == {2, 14}:
        return rank == 2
    return rank > other


def two_apart(rank, other):
    return rank > other + 1


def sentences(game):
    return [round_sentence(played, game.rules) for played in game.history]


def test_tied_cards_go_to_the_next_winner_and_the_last_to_nobody():
    game = wl.play(wl.PointsRules(scoring="cards"), hands=["K 5 7 2 9", "3 5 7 4 9"])
    assert [played.score for played in game.history] == [(2, 0), (2, 0), (2, 0), (2, 6), (2, 6)]
    assert sentences(game)[3] == "Player 2 captured 6 cards: the four beat the two."
    assert ending_sentence(game) == "Player 2 won, 6 points to 2."


@pytest.mark.parametrize(
    ("at_limit", "rounds", "ending", "winner", "words"),
    [
        ("cut_off", 50, "cycle", 0, "never ends"),
        ("most_cards", 49, "win", 1, "Player 1 won at the limit of 49 rounds, 3 cards to 1."),
        ("most_cards", 50, "draw", 0, "A draw at the limit of 50 rounds: Player 1 held 2 cards"),
        ("draw", 49, "draw", 0, "Player 1 held 3 cards, and Player 2 held 1."),
    ],
)
def test_a_limit_ends_an_endless_game(at_limit, rounds, ending, winner, words):
    rules = wl.WarRules(pickup="seat_order", max_rounds=rounds, at_limit=at_limit)
    game = wl.play(rules, hands=["2 4", "5 3"])
    assert (game.ending, game.winner) == (ending, winner)
    assert words in ending_sentence(game)


def test_newest_first_picks_up_in_the_reverse_of_the_order_laid():
    game = wl.play(wl.WarRules(face_down=1, pickup="newest_first"), hands=["5S 2 K", "5H 3 Q"])
    assert game.final_hands[0] == wl.Hand("Q K 3 2 5H 5S")


def test_a_game_won_on_its_last_round_is_no_draw():
    assert wl.play(wl.WarRules(max_rounds=1, at_limit="draw"), hands=["A", "2"]).winner == 1


def test_an_own_rule_decides_in_place_of_rank_and_aces():
    rules = wl.PointsRules(beats=two_beats_ace, aces="low")
    game = wl.play(rules, hands=["2 A 2 7", "A K Joker 7"])
    assert [played.winner for played in game.history] == [1, 1, 2, 0]
    assert sentences(game)[0] == "Player 1 scored: the two beat the ace, by our own rule."
    assert "2 beats A." in str(rules) and "low" not in str(rules)


def test_the_wind_reverses_an_own_rule():
    rules = wl.WarRules(beats=two_beats_ace, face_down=0)
    game = wl.play(rules, hands=["Windmill 2", "5 A"])
    assert game.winner == 2
    assert sentences(game)[0].endswith("the ace beat the two, because the wind is turned.")


def test_when_neither_beats_the_other_it_is_a_war():
    game = wl.play(wl.WarRules(beats=two_apart, face_down=0), hands=["5 2", "4 9"])
    assert (game.winner, game.wars) == (2, 1)
    assert "2 ties 3; 3 ties 4" in str(game.rules)


def test_it_is_asked_about_each_pair_and_kept_as_a_value():
    asked = []

    def noting(rank, other):
        asked.append((rank, other))
        return np.bool_(two_beats_ace(rank, other))

    rules, same = wl.WarRules(ranks=2, beats=noting), wl.WarRules(ranks=2, beats=two_beats_ace)
    assert set(asked) >= set(permutations(range(2, 15), 2))
    asked.clear()
    wl.play(rules)
    assert asked == []
    assert rules == same == pickle.loads(pickle.dumps(rules)) and hash(rules) == hash(same)
    assert repr(same) == "WarRules(ranks=2, beats=two_beats_ace)"


def loops(rank, other):
    while rank == 9:
        pass
    return rank > other


@pytest.mark.parametrize(
    ("beats", "words"),
    [
        (lambda rank, other: rank / (other - 5) > 99, "whether 2 beats 5.*ZeroDivisionError"),
        (loops, "whether 9 beats 2.*never finished"),
        (lambda rank, other: True if rank > other else None, "whether 2 beats 3.*nothing"),
        (max, "whether 2 beats 3.*returned 3.*True or False"),
        (lambda rank, other: "False", "True or False"),
        (lambda rank, other: rank > other or rank == 7, "7 beats 8, and also that 8 beats 7"),
        (lambda rank: True, "whether 2 beats 3.*argument"),
        (True, "without brackets"),
    ],
)
def test_a_rule_that_gives_no_answer_is_refused_by_its_pair(beats, words):
    with pytest.raises(wl.WarlabError, match=words):
        wl.WarRules(beats=beats)


generator, own_random, askings = np.random.default_rng(1), random.Random(1), count()


@pytest.mark.parametrize(
    ("beats", "words"),
    [
        (lambda rank, other: random.random() < 0.5, "uses chance"),
        (lambda rank, other: rank > other or (rank == 2 and random.random() < 1e-9), "uses chance"),
        (lambda rank, other: rank > other and np.random.random() > 1e-9, "uses chance"),
        (lambda rank, other: rank > other and generator.random() > 1e-9, "uses chance"),
        (lambda rank, other: rank > other and own_random.random() > 1e-9, "uses chance"),
        (lambda rank, other: wl.randperm(2)[0] == 1, "changed its answer"),
        (lambda rank, other: rank > other and next(askings) % 2 == 0, "changed its answer"),
        (lambda rank, other, suit, other_suit: suit == "H", "TypeError"),
        (lambda card, other: card.suit == "H", "AttributeError"),
        (lambda card, other: card[1] == "H", "TypeError"),
        (lambda pile, other: len(pile) < len(other), "TypeError"),
        (lambda rank, other: len(pile1) < 5, "NameError"),  # noqa: F821
    ],
)
def test_a_rule_that_no_table_can_hold_is_told_what_to_do_instead(beats, words):
    before = pickle.dumps([random.getstate(), np.random.get_state()])
    with pytest.raises(wl.WarlabError, match=f"(?s){words}.*two ranks.*lesson 8.*recipes"):
        wl.WarRules(beats=beats)
    assert pickle.dumps([random.getstate(), np.random.get_state()]) == before


def tosses_for_one_pair(rank, other):
    if (rank, other) == (14, 2):
        return wl.randperm(2)[0] == 1
    return rank > other


def makes_its_own_generator(rank, other):
    if (rank, other) == (14, 2):
        return random.Random().random() > 0.1
    return rank > other


@pytest.mark.parametrize("beats", [tosses_for_one_pair, makes_its_own_generator])
def test_chance_in_a_single_pair_is_refused_every_time(beats):
    """The second rule slips through about once in a billion tries."""
    for _ in range(20):
        with pytest.raises(wl.WarlabError, match="14 beats 2, your rule changed its answer"):
            wl.WarRules(beats=beats)


def test_a_rule_is_never_asked_about_equal_ranks():
    def sevens_beat_everything(rank, other):
        assert rank != other
        return rank == 7 or (other != 7 and rank > other)

    with warnings.catch_warnings(action="error"):
        rules = wl.WarRules(beats=sevens_beat_everything)
        assert wl.WarRules(beats=lambda rank, other: rank >= other).beats(3, 2)
    assert rules.beats(7, 14) and wl.play(rules, hands=["7", "7"]).winner == 0


def test_exact_answers_follow_an_own_rule():
    def around(rank, other):  # rock, paper, scissors
        return (rank - other) % 3 == 1

    rules = wl.PointsRules(ranks=3, suits=2, beats=around)
    deals = set(permutations(rules.deck.ranks))
    scores = [wl.play(rules, deck=deal).score for deal in deals]
    assert wl.exact.points(rules) == {s: Fraction(scores.count(s), len(deals)) for s in scores}
    assert wl.exact.war(wl.WarRules(beats=two_beats_ace), hands=["2", "A"]).wins == (1, 0)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: wl.exact.points(wl.PointsRules(scoring="cards")), "scoring='cards'"),
        (lambda: wl.exact.points(wl.PointsRules(beats=two_apart)), "2 and 3"),
        (lambda: wl.exact.war(wl.WarRules(ranks=2, suits=2, at_limit="draw")), "at_limit"),
    ],
)
def test_exact_answers_refuse_what_they_cannot_follow(ask, words):
    with pytest.raises(wl.WarlabError, match=words):
        ask()


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        (wl.WarRules(jokers=2, pickup=("high_first", "won_pile")), 1),
        (wl.PointsRules(scoring="rounds"), 1),
        (wl.PointsRules(scoring="cards"), 2),
        (wl.WarRules(at_limit="draw", max_rounds=9), 2),
        (wl.WarRules(beats=two_apart), 2),
        (wl.WarRules(pickup=("random", "newest_first")), 2),
    ],
)
def test_only_a_game_with_a_new_rule_is_saved_as_version_2(rules, version, tmp_path):
    game, path = wl.play(rules, seed=7), tmp_path / "game.json"
    game.save(path)
    assert json.loads(path.read_text())["version"] == version
    assert wl.load_game(path) == game and repr(wl.load_game(path)) == repr(game)
