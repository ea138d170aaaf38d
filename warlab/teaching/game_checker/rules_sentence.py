"""Summarize the rules that a game was checked against, in one sentence."""

from warlab.rules import PRESETS, PointsRules, Rules, WarRules
from warlab.views.text.sentences import count

PICKUPS = {
    "random": "the won cards are shuffled and go under",
    "won_pile": "the won cards are set aside and shuffled when they are needed",
    "as_laid": "the won cards go under in the order they were laid",
    "newest_first": "the won cards go under with the last one laid going first",
    "seat_order": "player 1's cards always go under first (each player's in the order laid)",
    "winner_first": "the winner's own cards go under first (each player's in the order laid)",
    "loser_first": "the loser's cards go under first (each player's in the order laid)",
    "high_first": "the won cards go under from highest to lowest",
    "low_first": "the won cards go under from lowest to highest",
}
WHEN_SHORT = {
    "last_card": "a player who is short in a war flips their last card (with none they lose, or"
    " draw if neither player has one)",
    "reuse": "a player who is short in a war flips their last card (again, if need be)",
    "lose": "a player who is short in a war loses (if both are, the one with fewer cards does, and"
    " equal numbers draw)",
    "draw": "running short in a war makes a draw",
}
SCORING = {
    "rounds": "the higher card scores a point, a tie scores nothing",
    "cards": "the higher card scores a point for each card captured, tied cards included",
}
AT_LIMIT = {"most_cards": "whoever holds more cards wins", "draw": "it is a draw"}


def rules_sentence(rules: Rules, any_pickup: bool) -> str:
    """Return a sentence such as 'Rules ("classroom"): the higher card scores a point, ...'."""
    presets = [name for name, preset in PRESETS.items() if preset == rules and not any_pickup]
    title = f'Rules ("{presets[0]}")' if presets else "Rules"
    if isinstance(rules, PointsRules):
        clauses = [SCORING[rules.scoring], *_ranking(rules)]
    elif isinstance(rules, WarRules):
        clauses = _take_all(rules, any_pickup)
    else:
        clauses = ["a jack, queen, king or ace demands 1, 2, 3 or 4 cards", "there are no snaps"]
    if (rules.ranks, rules.suits) != (13, 4):
        clauses.append(f"the deck has {len(rules.deck)} cards")
    return f"{title}: {', '.join(clauses[:-1])}, and {clauses[-1]}."


def _take_all(rules: WarRules, any_pickup: bool) -> list[str]:
    laid = count(rules.face_down, "card") if rules.face_down else "no cards"
    first, second = (PICKUPS[pickup] for pickup in rules.pickups)
    if any_pickup:
        pickup = "the won cards go under in any order"
    else:
        pickup = first if first == second else f"{first} if player 1 wins, {second} if not"
    clauses = [f"each player lays {laid} face down in a war", pickup]
    if rules.face_down or rules.when_short != "last_card":
        clauses.append(WHEN_SHORT[rules.when_short])
    else:
        clauses.append("a player with no card to flip loses (it is a draw if neither has one)")
    if rules.windmills:
        clauses.append("a Windmill (0) starts a war and turns the wind")
    if rules.at_limit != "cut_off":
        clauses.append(f"{AT_LIMIT[rules.at_limit]} after {count(rules.max_rounds, 'round')}")
    return clauses + _ranking(rules)


def _ranking(rules: PointsRules | WarRules) -> list[str]:
    jokers = ["a joker (15) beats every other card"] if rules.jokers else []
    return [
        *jokers,
        "your `beats` rule ranks the cards" if rules.beats else f"aces are {rules.aces}",
    ]
