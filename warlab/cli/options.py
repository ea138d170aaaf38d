"""Reading the command line: a parser with plain errors, and the options that commands share."""

import json
import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

from warlab.errors import WarlabError, did_you_mean, one_of, read_number
from warlab.files.decks import load_deck
from warlab.files.famous_deals import famous_deal
from warlab.rules import EVERY_RULE, PRESETS, Rules, as_rules


class Parser(ArgumentParser):
    """An argument parser that raises WarlabError, and suggests the nearest command or flag."""

    def __init__(self, **settings: Any) -> None:
        self.flags: list[str] = []
        self.commands: dict[str, Parser] = {}
        self._command_group: Any = None
        super().__init__(allow_abbrev=False, **settings)

    def add_argument(self, *names: Any, **settings: Any) -> Any:
        """Add an argument, and remember its flags, to suggest them after a typing mistake."""
        action = super().add_argument(*names, **settings)
        self.flags += action.option_strings
        return action

    def add_command(self, name: str, about: str, run: Callable[[Namespace], None]) -> "Parser":
        """Add a subcommand that calls `run`, and return its parser."""
        self._command_group = self._command_group or self.add_subparsers(
            title="commands", metavar="COMMAND"
        )
        self.commands[name] = self._command_group.add_parser(name, help=about, description=about)
        self.commands[name].set_defaults(run=run)
        return self.commands[name]

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Parse the arguments, and refuse any that are unknown."""
        options, unknown = super().parse_known_args(args, namespace)
        if unknown:
            guess = did_you_mean(unknown[0].split("=")[0], self.flags)
            raise WarlabError(f'"{unknown[0]}" is not an option.{guess} See {self.prog} --help.')
        return options, unknown

    def error(self, message: str) -> NoReturn:
        """Raise WarlabError, where argparse would print its usage and exit."""
        if self.commands and (wrong := re.search(r"invalid choice: '(.*?)' \(", message)):
            # The command is unknown, so `one_of` always raises, and suggests the nearest one.
            one_of("The command", wrong[1], self.commands)
        raise WarlabError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


# `beats` is a function, so it can't be given on the command line.
RULE_FLAGS = {name: rule for name, rule in EVERY_RULE.items() if name != "beats"}
DECK_FILE_OPTIONS = ("variable", "column", "order", "sheet")  # they are passed to `load_deck`


def add_seed_and_json(command: Parser) -> None:
    """Add the flags --seed and --json."""
    command.add_argument("--seed", type=read_number, help="the same seed gives the same cards")
    add_json(command)


def add_json(command: Parser) -> None:
    """Add the flag --json."""
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def add_rules(command: Parser, default: str) -> None:
    """Add --rules, and a flag for every field of the rules."""
    command.add_argument(
        "--rules", metavar="NAME", help=f"{', '.join(PRESETS)} (default {default})"
    )
    command.set_defaults(default_rules=default)
    for name, rule in RULE_FLAGS.items():
        about = rule.help
        if rule.choices:
            about += f": {', '.join(rule.choices)}"
        elif rule.span:
            about += f": {rule.span[0]} to {rule.span[1]:,}"
        command.add_argument(
            f"--{name.replace('_', '-')}",
            type=str if rule.choices else read_number,
            nargs=rule.values,
            metavar="WORD" if rule.choices else "N",
            help=about,
        )


def add_cards(command: Parser) -> None:
    """Add the flags that give the user's own cards: --hands, --deck, --famous and their options."""
    command.add_argument("--hands", nargs=2, metavar="CARDS", help='two hands: "A 10 3" "K 10 4"')
    command.add_argument("--deck", metavar="FILE", help="a deck in a text, CSV, Excel or .mat file")
    for option in DECK_FILE_OPTIONS:
        command.add_argument(
            f"--{option}", help=f"which {option} to read, if the deck file needs it"
        )
    command.add_argument("--famous", metavar="NAME", help="nessler, casella or tiny_endless")
    command.add_argument("--shuffle", action=BooleanOptionalAction, help="shuffle those cards")


def chosen_rules(options: Namespace) -> Rules:
    """Return the preset named by --rules, changed by any flags for single rules."""
    famous = getattr(options, "famous", None)
    default = options.default_rules if famous is None else famous_deal(famous).rules
    rules = as_rules(default if options.rules is None else options.rules)
    changes = {name: value for name in RULE_FLAGS if (value := getattr(options, name)) is not None}
    for name in changes:
        if not hasattr(rules, name):
            preset = next(key for key, other in PRESETS.items() if hasattr(other, name))
            flag = name.replace("_", "-")
            raise WarlabError(f"These rules have no --{flag}. Try it with --rules {preset}.")
    return replace(rules, **changes)


def chosen_cards(options: Namespace) -> dict[str, Any]:
    """Return whichever of `hands`, `deck` and `shuffle` were given, as keyword arguments."""
    if sum(given is not None for given in (options.hands, options.deck, options.famous)) > 1:
        raise WarlabError("Give only one of --hands, --deck and --famous.")
    file_options = {option: getattr(options, option) for option in DECK_FILE_OPTIONS}
    cards = {
        "hands": options.hands if options.famous is None else famous_deal(options.famous).hands,
        "deck": None if options.deck is None else load_deck(options.deck, **file_options),
        "shuffle": options.shuffle,
    }
    return {name: value for name, value in cards.items() if value is not None}


def print_json(data: object) -> None:
    """Print a result for another program to read."""
    print(json.dumps(data, indent=2))
