"""Several parts of warlab reason about the rules, and each must learn about a new one."""

from warlab.rule_fields import declared
from warlab.rules import FAMILIES

DECK = {"ranks": "", "suits": "", "deal": "halves alternate"}
FLIP = {"aces": "high low", "jokers": "", "beats": ""}
KNOWN_RULES = {
    "PointsRules": {**DECK, **FLIP, "scoring": "rounds cards"},
    "WarRules": {
        **DECK,
        **FLIP,
        "face_down": "",
        "when_short": "last_card reuse lose draw",
        "pickup": "random won_pile as_laid newest_first seat_order winner_first loser_first"
        " high_first low_first",
        "windmills": "",
        "max_rounds": "",
        "at_limit": "cut_off most_cards draw",
    },
    "EgyptianRules": {**DECK, "snaps": "double sandwich", "reflexes": "", "max_rounds": ""},
}
PLACES_TO_UPDATE = """A rule or a choice was added. Make each of these handle it or refuse it:
    warlab/games/                   the readable engine, and its proof that a game is endless
    warlab/simulation/fast/         the compiled engine
    warlab/simulation/numpy_engine.py
    warlab/exact/                   the exact answers
    warlab/teaching/game_checker/   test deals that tell a right game from a wrong one
    warlab/files/saved_games.py     a new version of the format
    docs/rules.md
Then add it to KNOWN_RULES in this test."""


def test_every_part_knows_every_rule():
    rules = {
        family: {name: " ".join(rule.choices) for name, rule in declared(fields).items()}
        for family, fields in FAMILIES.items()
    }
    assert rules == KNOWN_RULES, PLACES_TO_UPDATE
