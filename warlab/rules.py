"""The settings of the three kinds of game (points, take-all and Egyptian), and the presets."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import ClassVar, TypeAlias

from warlab.cards import Hand, new_deck
from warlab.errors import WarlabError, is_number, one_of, quote
from warlab.rule_fields import Rule, RuleFields, declared

MAX_ROUNDS = 1_000_000
CHANCE_PICKUPS = ("random", "won_pile")


def _checked_pickup(value: object) -> str | tuple[str, str]:
    names = list(value) if isinstance(value, tuple | list) else [value]
    if len(names) not in (1, 2):
        raise WarlabError(f"pickup is one name, or two (one per player), not {len(names)}.")
    first = one_of("pickup", names[0], choices("pickup"))
    second = one_of("pickup", names[-1], choices("pickup"))
    return first if first == second else (first, second)


def _checked_snaps(value: object) -> tuple[str, ...]:
    given = value if isinstance(value, tuple | list | set | frozenset) else [value]
    snaps = [one_of("A snap", snap, choices("snaps")) for snap in given]
    return tuple(snap for snap in choices("snaps") if snap in snaps)


def _checked_reflexes(value: object) -> tuple[float, ...]:
    if isinstance(value, tuple | list) and len(value) == 2:
        weights = [float(w) for w in value if is_number(w) and 0 <= w <= 10**9]
        if len(weights) == 2 and sum(weights) > 0:
            return tuple(int(weight) if weight.is_integer() else weight for weight in weights)
    raise WarlabError(
        "reflexes must be two weights from 0 to a billion, not both 0, such as (2, 1);"
        f" not {quote(value)}."
    )


def _checked_beats(function: object) -> object:
    if function is None:
        return None
    from warlab.user_code.beats import as_table

    return as_table(function)


# Each of these four is used by two kinds of game.
ACES = Rule("where the ace stands", choices={"high": "Aces are high.", "low": "Aces are low."})
JOKERS = Rule(
    "how many jokers", span=(0, 20), sentence="A joker beats every other card, and ties a joker."
)
BEATS = Rule("a function of two ranks: does the first beat the second?", check=_checked_beats)
LIMIT = Rule(
    "the most rounds in a game",
    span=(1, MAX_ROUNDS),
    unit="round",
    sentence="Play stops after {} at the most.",
)


@dataclass(frozen=True, kw_only=True, repr=False)
class BaseRules(RuleFields):
    """What all rules share: a deck, and a way to deal it."""

    unit: ClassVar[str] = "card"  # what a score counts

    ranks: int = Rule("how many ranks the deck has", span=(1, 13)).with_default(13)
    suits: int = Rule("how many suits the deck has", span=(1, 4)).with_default(4)
    deal: str = Rule(
        "how the deck is split",
        choices={
            "halves": "Shuffle, and give the first half to player 1 and the rest to player 2.",
            "alternate": "Shuffle, and deal one card at a time, player 1 first.",
        },
    ).with_default("halves")

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.deck) < 2:
            raise WarlabError("A deck of one card can't be dealt. Ask for more ranks or suits.")

    @property
    def deck(self) -> Hand:
        """The unshuffled deck that these rules are played with."""
        jokers, windmills = getattr(self, "jokers", 0), getattr(self, "windmills", 0)
        return new_deck(ranks=self.ranks, suits=self.suits, jokers=jokers, windmills=windmills)

    @property
    def has_chance(self) -> bool:
        """Is anything left to chance once the cards are dealt?"""
        return False

    def __str__(self) -> str:
        from warlab.views.text.rulebook import rules_text

        return rules_text(as_rules(self))

    def _repr_markdown_(self) -> str:
        return str(self)


@dataclass(frozen=True, kw_only=True, repr=False)
class PointsRules(BaseRules):
    """Go through the hands once; in each round the higher card scores a point.

    Print any rules to read them in plain sentences.

    Args:
        ranks: How many ranks the deck has, from the 2 upwards.
        suits: How many suits it has.
        deal: "halves", or "alternate" to deal one card at a time.
        aces: "high" or "low".
        beats: A rule of your own: a function of two ranks that says whether the first wins.
        jokers: How many jokers to add.
        scoring: "rounds" for a point a round, or "cards" for a point for each card captured.

    >>> wl.play(wl.PointsRules(aces="low"), hands=["A 5", "2 5"]).score
    (0, 1)
    """

    unit: ClassVar[str] = "point"

    aces: str = ACES.with_default("high")
    beats: Callable[[int, int], bool] | None = BEATS.with_default(None)  # noqa: RUF009
    jokers: int = JOKERS.with_default(0)
    scoring: str = Rule(
        "what the higher card scores",
        choices={
            "rounds": "The winner of a round scores a point; a tie scores nothing.",
            "cards": "The winner of a round scores a point for each card captured: that round's"
            " two, and those of any ties just before it. Tied cards left at the end go to nobody.",
        },
    ).with_default("rounds")

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.deck) % 2:
            raise WarlabError(
                f"A points game needs equal hands, but this deck has {len(self.deck)} cards."
                " Change ranks, suits or jokers to make that even."
            )


@dataclass(frozen=True, kw_only=True, repr=False)
class WarRules(BaseRules):
    """Take-all War: the higher card takes the table, until one player has every card.

    Args:
        ranks: How many ranks the deck has, from the 2 upwards.
        suits: How many suits it has.
        deal: "halves", or "alternate" to deal one card at a time.
        face_down: How many cards each player lays face down in a war.
        when_short: For too few cards in a war: "last_card", "reuse", "lose" or "draw".
        pickup: The order in which won cards go under the pile: "random", "won_pile", "as_laid",
            "newest_first", "seat_order", "winner_first", "loser_first", "high_first" or
            "low_first". A pair of these gives one to each player.
        aces: "high" or "low".
        beats: A rule of your own: a function of two ranks that says whether the first wins.
        jokers: How many jokers to add.
        windmills: How many Windmills to add. Each one turned up reverses the order of the ranks.
        max_rounds: The number of rounds after which play stops.
        at_limit: How a stopped game ends: "cut_off", "most_cards" or "draw".

    >>> rules = wl.WarRules(face_down=1, pickup="winner_first")
    >>> wl.play(rules, hands=["5 2 K", "5 3 Q"]).score
    (6, 0)
    >>> def lower_wins(rank, other):
    ...     return rank < other
    >>> wl.play(wl.WarRules(beats=lower_wins), hands=["2", "A"]).winner
    1
    """

    face_down: int = Rule(
        "cards laid face down in a war",
        span=(0, 1_000),
        unit="card",
        sentence="Before each flip of a war, both lay {} face down, in turn.",
    ).with_default(3)
    when_short: str = Rule(
        "what happens with too few cards for a war",
        choices={
            "last_card": "A player who runs short in a war flips their last card. With no card to"
            " flip they lose; if neither has one, it is a draw.",
            "reuse": "A player who runs short in a war flips their last card. With no card to"
            " flip, the one already face up stands again; if neither has one, it is a draw.",
            "lose": "A player with too few cards for a war loses. If both have too few, the one"
            " with fewer loses, and equal numbers make a draw.",
            "draw": "If a player has too few cards for a war, the game is a draw.",
        },
    ).with_default("last_card")
    pickup: str | tuple[str, str] = Rule(
        "the order of won cards, for both players or for each",
        choices={  # each completes a sentence that starts "The winner of a round"
            "random": "shuffles the won cards and puts them under the pile",
            "won_pile": "sets the won cards aside, and shuffles them into a new pile on running"
            " out",
            "as_laid": "puts the won cards under the pile in the order they were laid",
            "newest_first": "puts the won cards under the pile, the last one laid going first",
            "seat_order": "puts player 1's cards under the pile as they were laid, then player 2's",
            "winner_first": "puts their own cards under the pile as they were laid, then the"
            " loser's",
            "loser_first": "puts the loser's cards under the pile as they were laid, then their"
            " own",
            "high_first": "puts the won cards under the pile from highest to lowest",
            "low_first": "puts the won cards under the pile from lowest to highest",
        },
        check=_checked_pickup,
        values="+",
    ).with_default("random")
    aces: str = ACES.with_default("high")
    beats: Callable[[int, int], bool] | None = BEATS.with_default(None)  # noqa: RUF009
    jokers: int = JOKERS.with_default(0)
    windmills: int = Rule(
        "how many Windmills",
        span=(0, 20),
        sentence="Windmills (a warlab house rule): a flip that shows one is always a war. Each one"
        " turned face up turns the wind, so that the card that would lose a flip wins it, until"
        " the next turns it back. Face down, a Windmill does nothing.",
    ).with_default(0)
    max_rounds: int = LIMIT.with_default(100_000)
    at_limit: str = Rule(
        "how a game ends that is still going after the most rounds",
        choices={
            "cut_off": "A game that is stopped is cut off, which is not a draw.",
            "most_cards": "If play is stopped, whoever holds more cards wins, and equal numbers"
            " make a draw.",
            "draw": "A game that is stopped is a draw.",
        },
    ).with_default("cut_off")

    @property
    def pickups(self) -> tuple[str, str]:
        """The pickup of player 1 and the pickup of player 2."""
        return (self.pickup, self.pickup) if isinstance(self.pickup, str) else self.pickup

    @property
    def has_chance(self) -> bool:
        """Does either player shuffle the won cards?"""
        return any(pickup in CHANCE_PICKUPS for pickup in self.pickups)


@dataclass(frozen=True, kw_only=True, repr=False)
class EgyptianRules(BaseRules):
    """Egyptian War: a jack, queen, king or ace demands cards, and players race to snap pairs.

    Args:
        ranks: How many ranks the deck has, from the 2 upwards.
        suits: How many suits it has.
        deal: "halves", or "alternate" to deal one card at a time.
        snaps: What is snapped at: "double", "sandwich", both, or () for beggar-my-neighbour.
        reflexes: Each player's relative chance of winning a snap, such as (2, 1).
        max_rounds: The number of rounds after which the game is cut off.

    >>> wl.play(wl.EgyptianRules(snaps=()), hands=["J 2", "3 4"]).winner
    1
    """

    snaps: tuple[str, ...] = Rule(
        "which pairs the players snap; give none for beggar-my-neighbour",
        choices={"double": "the card before it", "sandwich": "the card two before it"},
        check=_checked_snaps,
        values="*",
    ).with_default(("double", "sandwich"))
    reflexes: tuple[float, float] = Rule(
        "each player's weight in a snap", check=_checked_reflexes, values=2
    ).with_default((1, 1))
    max_rounds: int = LIMIT.with_default(100_000)

    @property
    def snap_chance(self) -> float:
        """The chance that a snap goes to player 1."""
        return self.reflexes[0] / sum(self.reflexes)

    @property
    def has_chance(self) -> bool:
        """Are there any snaps? Who wins a snap is random."""
        return bool(self.snaps)


Rules: TypeAlias = PointsRules | WarRules | EgyptianRules
FAMILIES = {family.__name__: family for family in (PointsRules, WarRules, EgyptianRules)}


EVERY_RULE = declared(WarRules) | declared(PointsRules) | declared(EgyptianRules)


def choices(name: str) -> tuple[str, ...]:
    """The allowed values of the rule with this name."""
    return tuple(EVERY_RULE[name].choices)


def at_limit(rules: Rules) -> str:
    """How a game ends at `max_rounds`. Only take-all War has a choice."""
    return rules.at_limit if isinstance(rules, WarRules) else "cut_off"


def can_cycle(rules: Rules) -> bool:
    """Does a position that comes back prove that the game is endless?"""
    return not rules.has_chance and at_limit(rules) == "cut_off"


def as_rules(rules: object) -> Rules:
    """The rules object for an argument that is either a rules object or a preset's name."""
    if isinstance(rules, Rules):
        return rules
    if inspect.isclass(rules) and issubclass(rules, BaseRules):
        raise WarlabError(f"{rules.__name__} needs its brackets: write {rules.__name__}().")
    if inspect.isfunction(rules):
        raise WarlabError(f"Put your rule in a game first: WarRules(beats={rules.__name__}).")
    if not isinstance(rules, str):
        raise WarlabError(
            f'The rules come first, such as "classroom", and {quote(rules)} is not rules.'
            " Give all else by name, as in hands=[hand1, hand2], games=1000 or seed=7."
        )
    return PRESETS[one_of("rules", rules, PRESETS)]


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classroom": PointsRules(),
        "take_all": WarRules(face_down=0),
        "homework": WarRules(face_down=0, pickup="winner_first"),
        "standard": WarRules(),
        "extreme": WarRules(jokers=2),
        "dutch": WarRules(windmills=2),
        "egyptian": EgyptianRules(),
        "beggar": EgyptianRules(snaps=()),
    }
)
