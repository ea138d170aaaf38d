"""An audit of a game's record that shares no code with the engines."""

from collections import Counter

import warlab as wl


def audit(game):
    """Replay the moves from the deal, and make sure that no card is ever lost, doubled or moved."""
    piles = {1: list(game.hand1), 2: list(game.hand2)}
    won_piles = {1: [], 2: []}
    pickups = getattr(game.rules, "pickups", ("as_laid", "as_laid"))
    positions = [position(game, piles, None)]
    for played in game.history:
        for player, card, _ in played.table:
            if not piles[player]:
                piles[player] = list(dict(played.reshuffles)[player])
                assert Counter(piles[player]) == Counter(won_piles[player])
                won_piles[player] = []
            assert piles[player].pop(0) == card
        if played.winner:
            laid = [card for _, card, _ in played.table]
            assert sorted(map(str, played.taken)) == sorted(map(str, laid))
            into = won_piles if pickups[played.winner - 1] == "won_pile" else piles
            into[played.winner] += played.taken
        else:
            assert played is game.history[-1] and not played.taken
        assert played.score == tuple(len(piles[p] + won_piles[p]) for p in (1, 2))
        positions.append(position(game, piles, played))
    assert [list(hand) for hand in game.final_hands] == [piles[p] + won_piles[p] for p in (1, 2)]

    at_limit = getattr(game.rules, "at_limit", "cut_off")
    if at_limit != "cut_off" and game.history[-1].winner and all(game.score):
        first, second = game.score
        ahead = (first > second) + 2 * (second > first)
        assert game.winner == (ahead if at_limit == "most_cards" else 0)
        assert game.ending == ("win" if game.winner else "draw")
        assert game.rounds == game.rules.max_rounds
        return
    if game.ending == "win":
        assert game.score[game.winner - 1] == len(game.hand1) + len(game.hand2)
    else:
        assert game.winner == 0
    assert (game.ending == "draw") == (game.history[-1].winner == 0)
    assert (game.ending == "cycle") == (game.cycle_length is not None)
    if game.ending == "cut_off":
        assert game.rounds == game.rules.max_rounds and all(game.score)
    if game.ending == "cycle":
        assert not game.rules.has_chance
        assert positions[-1] == positions[-1 - game.cycle_length]
    if at_limit != "cut_off":
        assert game.ending in ("win", "draw")
    elif not game.rules.has_chance:
        assert len(set(positions)) == len(positions) - (game.ending == "cycle")


def position(game, piles, last):
    if isinstance(game.rules, wl.EgyptianRules):
        ranks = tuple(tuple(max(card.rank, 10) for card in pile) for pile in piles.values())
        return ranks, last.winner if last else 1
    ranks = tuple(tuple(card.rank for card in pile) for pile in piles.values())
    return ranks, bool(last and last.wind_turned)
