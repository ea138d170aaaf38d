"""Describes a set of rules in plain sentences, as for a homework sheet.

The wording for each setting is declared with that setting, in warlab/rules.py.
"""

from collections.abc import Callable

from warlab.cards import ACE, RANK_LABELS, SUIT_NAMES
from warlab.rule_fields import declared
from warlab.rules import EVERY_RULE, EgyptianRules, PointsRules, Rules, WarRules, can_cycle
from warlab.views.text.sentences import count

NO_CARDS_LOSES = "A player with no cards at the end of a round has lost."
BASICS = {
    PointsRules: [
        "In each round both players turn up their top card. The higher card wins the round, and"
        " suits never matter.",
        "When all the cards are played, the player with more points wins."
        " Equal points make a draw.",
    ],
    WarRules: [
        "Both players flip their top card, player 1 first. The higher card takes the table, and"
        f" suits never matter. {NO_CARDS_LOSES}",
        "A tie is a war: both flip again, until somebody takes the table.",
    ],
    EgyptianRules: [
        "Take turns to lay a card face up on one pile, player 1 first.",
        "A jack demands 1 card of the other player, a queen 2, a king 3 and an ace 4. If one of"
        " those is a jack, queen, king or ace, the demand passes back. If none is, the player"
        " who demanded takes the pile.",
        "A player who must lay a card and has none gives up the pile.",
        "The pile goes under the taker's hand as it was laid, and the taker starts the next round.",
        NO_CARDS_LOSES,
    ],
}


def rules_text(rules: Rules) -> str:
    """Return the rules as a numbered list, which reads well as plain text and as Markdown."""
    sentences = [_deck_and_deal(rules)]
    for family, basics in BASICS.items():
        if isinstance(rules, family):
            sentences += basics
    sentences += [_sentence(rules, name) for name in declared(rules) if name != "deal"]
    if isinstance(rules, EgyptianRules):
        sentences.append(EVERY_RULE["at_limit"].choices["cut_off"])
    if can_cycle(rules) and not isinstance(rules, PointsRules):
        sentences.append("If an earlier position comes back, the game is endless.")
    numbered = enumerate(filter(None, sentences), start=1)
    return "\n".join(f"{number}. {sentence}" for number, sentence in numbered)


def _sentence(rules: Rules, name: str) -> str:
    """Return the sentence for one field of the rules, or "" if it needs none."""
    rule, value = EVERY_RULE[name], getattr(rules, name)
    if not value or (name == "aces" and getattr(rules, "beats", None)):
        return ""
    if name == "beats":
        return _describe_beats(value)
    if name == "pickup" and isinstance(value, str):
        return f"The winner of a round {rule.choices[value]}."
    if name == "pickup":
        first, second = rule.choices[value[0]], rule.choices[value[1]]
        return f"On winning a round, player 1 {first}. Player 2 {second}."
    if name == "snaps" and isinstance(rules, EgyptianRules):
        matches = " or ".join(f"{rule.choices[snap]} (a {snap})" for snap in value)
        return (
            f"Crocodile Rules (a warlab house rule): when a card has the same rank as {matches},"
            " the crocodile snaps before any demand is settled. The pile goes to player 1 or"
            f" player 2 by lot, at odds of {rules.reflexes[0]} to {rules.reflexes[1]}."
        )
    if name == "windmills" and getattr(rules, "when_short", "") == "reuse":
        return f"{rule.sentence} It can't stand again: its owner loses."
    if rule.span:  # the setting is a number, not a choice of words
        return rule.sentence.format(count(value, rule.unit))
    return rule.choices.get(value, "")


def _deck_and_deal(rules: Rules) -> str:
    parts = []
    if (rules.ranks, rules.suits) != (13, 4):
        ranks = f"2 to {RANK_LABELS[rules.ranks + 1]}" if rules.ranks > 1 else "the 2"
        parts.append(f"{ranks} of {_join_with_and(list(SUIT_NAMES.values())[: rules.suits])}")
    for field, noun in (("jokers", "joker"), ("windmills", "Windmill")):
        if extras := getattr(rules, field, 0):
            parts.append(count(extras, noun))
    contents = f", with {_join_with_and(parts)}" if parts else ""
    odd = " The odd card goes to player 1." if len(rules.deck) % 2 else ""
    return f"Use a deck of {len(rules.deck)} cards{contents}. {_sentence(rules, 'deal')}{odd}"


def _describe_beats(beats: Callable[[int, int], bool]) -> str:
    """Describe a user's `beats` function by listing where it differs from the usual order."""
    exceptions = []
    for rank in range(2, ACE):
        above = range(rank + 1, ACE + 1)
        beaten = [RANK_LABELS[other] for other in above if beats(rank, other)]
        tied = [RANK_LABELS[other] for other in above if beats(rank, other) == beats(other, rank)]
        if beaten:
            exceptions.append(f"{RANK_LABELS[rank]} beats {_join_with_and(beaten)}")
        if tied:
            exceptions.append(f"{RANK_LABELS[rank]} ties {_join_with_and(tied)}")
    if not exceptions:
        return "Aces are high."
    return f"Aces are high, but by a rule of our own, {'; '.join(exceptions)}."


def _join_with_and(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
