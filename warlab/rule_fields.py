"""How a rule is declared on a dataclass field, and how its value is checked.

The command's flags, the printed rulebook and the tests all read these declarations.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from warlab.errors import WarlabError, did_you_mean, one_of, whole_number


@dataclass(frozen=True)
class Rule:
    """The values that one field of the rules may have, and how to explain them."""

    help: str  # a few words, for the command's --help
    choices: Mapping[str, str] = field(default_factory=dict)  # each value, and its sentence
    span: tuple[int, int] | None = None  # for a number: the lowest and the highest allowed
    unit: str = ""  # what that number counts, such as "card"
    sentence: str = ""  # for the rulebook, unless the number is 0; {} is the number and its unit
    check: Callable[[Any], object] | None = None  # for a value that is not one word or number
    values: int | str | None = None  # how many values the command's flag takes (argparse's nargs)

    def with_default(self, default: object) -> Any:
        """A dataclass field that has this default, and this rule in its metadata."""
        return field(default=default, metadata={"rule": self})

    def checked(self, name: str, value: object) -> object:
        """The value in its standard form, so that the same rules always compare equal."""
        if self.check:
            return self.check(value)
        if self.span:
            return whole_number(name, value, *self.span)
        return one_of(name, value, self.choices)


@dataclass(frozen=True, kw_only=True, repr=False)
class RuleFields:
    """A dataclass whose fields are each declared by a Rule. It checks their names and values."""

    def __new__(cls, *unnamed: object, **given: object) -> Self:
        """Explain a missing or misspelt name, before `__init__` can raise a bare TypeError."""
        names = list(declared(cls))
        if unnamed:
            raise WarlabError(
                f"Each rule needs its name, as in {cls.__name__}(ranks=5)."
                f" The names are {', '.join(names)}."
            )
        for name in given.keys() - names:
            raise WarlabError(
                f'{cls.__name__} has no rule called "{name}".{did_you_mean(name, names)}'
                f" Its rules are {', '.join(names)}."
            )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, rule in declared(self).items():
            object.__setattr__(self, name, rule.checked(name, getattr(self, name)))

    def __repr__(self) -> str:
        settings = [f"{name}={value!r}" for name, value in changed(self).items()]
        return f"{type(self).__name__}({', '.join(settings)})"


def declared(rules: RuleFields | type[RuleFields]) -> dict[str, Rule]:
    """The Rule that declares each field, by the field's name."""
    return {each.name: each.metadata["rule"] for each in fields(rules)}


def changed(rules: RuleFields) -> dict[str, Any]:
    """The fields that differ from their defaults, with their values."""
    values = {each: getattr(rules, each.name) for each in fields(rules)}
    return {each.name: value for each, value in values.items() if value != each.default}
