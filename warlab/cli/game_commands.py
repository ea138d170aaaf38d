"""`warlab play` and `warlab duel`: one game in a terminal."""

import sys
import textwrap
from argparse import Namespace
from contextlib import redirect_stdout

from warlab.cli import options as shared
from warlab.cli.options import Parser
from warlab.errors import WarlabError, read_number
from warlab.files.saved_games import game_as_data
from warlab.games.play import play
from warlab.history import NAMES, Game, Round
from warlab.players.duel import MODES, Duel
from warlab.rules import EgyptianRules
from warlab.views.text import duel_messages
from warlab.views.text.sentences import checked_names, game_text, round_sentence
from warlab.views.timeline import cycle_start


def add_commands(parser: Parser) -> None:
    """Add the commands that play one game."""
    command = parser.add_command("play", "play one game, and print every round", _play)
    shared.add_seed_and_json(command)
    command.add_argument(
        "--key", type=read_number, help="replay a game from a simulation, by its key"
    )
    command.add_argument("--brief", action="store_true", help="print only the deal and the result")
    command.add_argument("--explain", action="store_true", help="print the rules first")
    _add_names_and_save(command, NAMES)
    shared.add_cards(command)
    shared.add_rules(command, "classroom")

    command = parser.add_command("duel", "play 26 rounds against the computer, by typing", _duel)
    command.add_argument("--mode", default="face_down", help=", ".join(MODES))
    command.add_argument("--opponent", help='random, "highest first" or "cheapest winner"')
    shared.add_seed_and_json(command)
    _add_names_and_save(command, duel_messages.NAMES)


def _add_names_and_save(command: Parser, names: tuple[str, str]) -> None:
    command.add_argument("--names", nargs=2, default=names, metavar="NAME", help="the two players")
    command.add_argument("--save", metavar="FILE", help="save the game as .json or .html")


def _play(options: Namespace) -> None:
    rules, names = shared.chosen_rules(options), checked_names(options.names)
    game = play(rules, seed=options.seed, key=options.key, **shared.chosen_cards(options))
    if options.save is not None:
        game.save(options.save, names=names)
    if options.json:
        shared.print_json(game_as_data(game))
        return
    if options.explain:
        print(rules, end="\n\n")
    if not options.brief:
        for played in game.history:
            print(_round_line(game, played, names))
        print()
    print(game_text(game, names))
    if game.seed is not None:
        print(f"The seed was {game.seed}.")


def _round_line(game: Game, played: Round, names: tuple[str, str]) -> str:
    """The round's number, the cards as laid ([in brackets] if face down), and what came of it."""
    cards = [str(card) if face_up else f"[{card}]" for _, card, face_up in played.table]
    if isinstance(game.rules, EgyptianRules):
        cards = [f"{player}:{card}" for player, card, _ in played.table]
    line = f"{played.number:>4}. {' '.join(cards):<8} {round_sentence(played, game.rules, names)}"
    line += f" ({played.score[0]}-{played.score[1]})"
    if played.number == cycle_start(game):
        line += " The cycle starts here."
    return line


def _duel(options: Namespace) -> None:
    duel, names = Duel(options.mode, options.seed, options.opponent), checked_names(options.names)
    with redirect_stdout(sys.stderr if options.json else sys.stdout):
        print(f'{duel_messages.news(duel, names)} Type "quit" to stop. The seed is {duel.seed}.')
        while not duel.over:
            _take_turn(duel, names)
            print(duel_messages.news(duel, names))
        while options.save is not None and duel.game:
            options.save = _save(duel.game, options.save, names)
    if options.json:
        shared.print_json(game_as_data(duel.game) if duel.game else None)


def _take_turn(duel: Duel, names: tuple[str, str]) -> None:
    held = duel.cards if duel.mode == "face_down" else duel.cards.values()
    print(f"\nRound {len(duel.history) + 1} of {duel.size}. {duel_messages.standing(duel, names)}")
    print(textwrap.fill(f"Your cards: {' '.join(map(str, held))}", 79))
    while True:
        try:
            return duel.move(_ask(duel_messages.prompt(duel), "quit"))
        except WarlabError as hint:
            print(hint)


def _save(game: Game, path: str, names: tuple[str, str]) -> str | None:
    """Save the game. If that fails, ask for another file name, so that the duel isn't lost."""
    try:
        game.save(path, names=names)
    except WarlabError as error:
        print(error)
        return _ask("Type another file name, or Enter not to save:", "").strip() or None
    return None


def _ask(question: str, if_input_ends: str) -> str:
    try:
        return input(f"{question} ")
    except (EOFError, KeyboardInterrupt):
        print()
        return if_input_ends
