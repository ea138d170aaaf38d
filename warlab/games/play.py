"""`play`: deal, play the rounds, and decide how the game ended and who won."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from warlab.cards import Hand, HandLike
from warlab.errors import WarlabError, friendly_call_errors, whole_number
from warlab.games.classroom import classroom_rounds
from warlab.games.dealing import make_dealer
from warlab.games.egyptian import DEMANDS, egyptian_rounds
from warlab.games.flip import higher
from warlab.games.take_all import Pile, Table, take_all_rounds
from warlab.history import NOBODY, Ending, Game, Round
from warlab.randomness import WORD, Stream, game_key, resolve_seed
from warlab.rules import EgyptianRules, PointsRules, Rules, WarRules, as_rules, at_limit, can_cycle


@friendly_call_errors
def play(
    rules: str | Rules = "classroom",
    *,
    seed: int | None = None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
    key: int | None = None,
) -> Game:
    """Play one game.

    Args:
        rules: A name in `PRESETS`, or a rules object such as `WarRules(face_down=1)`.
        seed: A whole number. The same seed always gives the same game.
        hands: Two hands of your own. Without these or `deck`, a new deck is shuffled and dealt.
        deck: Cards of your own, to be split into two hands.
        shuffle: Whether to shuffle your own `hands` or `deck` first.
        key: In place of `seed`, for a game from `simulate`. That game's `repr` shows its key.

    Returns:
        The finished Game, with every round.

    >>> wl.play("classroom", seed=7).rounds
    26
    >>> hand1, hand2 = [14, 10, 3], [13, 10, 2]
    >>> wl.play("take_all", hands=[hand1, hand2]).winner
    1
    """
    rules = as_rules(rules)
    dealer = make_dealer(rules, hands, deck, shuffle)
    if key is None:
        seed = resolve_seed(seed)
        return play_hands(rules, dealer.deal_by_seed(seed), game_key(seed, 0), seed)
    if seed is not None:
        raise WarlabError("Give seed= or key=, not both.")
    key = whole_number("key", key, 0, WORD - 1)
    return play_hands(rules, dealer.deal_by_key(key), key)


def play_hands(rules: Rules, hands: tuple[Hand, Hand], key: int, seed: int | None = None) -> Game:
    """Play hands that are already checked and dealt."""
    hand1, hand2 = hands
    if isinstance(rules, PointsRules):
        outcome = _by_score(classroom_rounds(hand1, hand2, rules))
        final_hands = Hand(), Hand()
    else:
        pile1, pile2 = Pile(1, hand1), Pile(2, hand2)
        if isinstance(rules, WarRules):
            rounds = take_all_rounds(pile1, pile2, Table(rules, Stream(key)))
        else:
            rounds = egyptian_rounds(pile1, pile2, rules, Stream(key))
        outcome = play_out(rules, rounds, pile1, pile2)
        final_hands = pile1.as_hand(), pile2.as_hand()
    return Game(
        rules=rules,
        hands=hands,
        history=tuple(outcome.history),
        final_hands=final_hands,
        ending=outcome.ending,
        winner=outcome.winner,
        cycle_length=outcome.cycle_length,
        seed=seed,
        key=key,
    )


class Outcome(NamedTuple):
    """The rounds that were played, and how they came to an end."""

    history: list[Round]
    ending: Ending
    winner: int = NOBODY
    cycle_length: int | None = None


def play_out(
    rules: WarRules | EgyptianRules, rounds: Iterable[Round], pile1: Pile, pile2: Pile
) -> Outcome:
    """Collect rounds until a win, a draw, a repeated position or `max_rounds`."""
    history: list[Round] = []
    first_seen = {_position(rules, pile1, pile2, None): 0}
    look_for_cycles = can_cycle(rules)
    for played in rounds:
        history.append(played)
        if played.winner == NOBODY:
            return Outcome(history, Ending.DRAW)
        if 0 in played.score:
            return Outcome(history, Ending.WIN, played.winner)
        # Without chance, a position that comes back once must come back for ever.
        if look_for_cycles:
            position = _position(rules, pile1, pile2, played)
            if position in first_seen:
                length = played.number - first_seen[position]
                return Outcome(history, Ending.CYCLE, cycle_length=length)
            first_seen[position] = played.number
        if played.number == rules.max_rounds:
            break
    if at_limit(rules) == "most_cards":
        return _by_score(history)
    return Outcome(history, Ending.DRAW if at_limit(rules) == "draw" else Ending.CUT_OFF)


def _by_score(history: list[Round]) -> Outcome:
    """A win for whoever is ahead after the last round, or else a draw."""
    score1, score2 = history[-1].score
    winner = higher(score1, score2)
    return Outcome(history, Ending.DRAW if winner == NOBODY else Ending.WIN, winner)


def _position(rules: Rules, pile1: Pile, pile2: Pile, last: Round | None) -> Hashable:
    """The state that decides the rest of a game with no chance. `last` is None before round 1."""
    ranks1 = [card.rank for card in pile1.cards]
    ranks2 = [card.rank for card in pile2.cards]
    if isinstance(rules, WarRules):
        wind_turned = last.wind_turned if last else False
        return bytes(ranks1), bytes(ranks2), wind_turned
    demands1 = [DEMANDS.get(rank, 0) for rank in ranks1]
    demands2 = [DEMANDS.get(rank, 0) for rank in ranks2]
    starter = last.winner if last else 1
    return bytes(demands1), bytes(demands2), starter
