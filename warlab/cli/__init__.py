"""The `warlab` command."""

import io
import os
import sys
from collections.abc import Sequence

from warlab import __version__
from warlab.cli import course_commands, game_commands, simulation_commands
from warlab.cli.options import Parser
from warlab.errors import WarlabError

INTERRUPTED = 130  # what shells expect after Ctrl-C


def make_parser() -> Parser:
    """The parser of the whole command. Each subcommand sets `run` to the function that does it."""
    parser = Parser(prog="warlab", description="Learn programming and probability with War.")
    parser.add_argument("--version", action="version", version=f"warlab {__version__}")
    course_commands.add_commands(parser)
    game_commands.add_commands(parser)
    simulation_commands.add_commands(parser)
    return parser


def _prepare_streams() -> None:
    """Make printing safe on a closed stream, and on a console that can't show suit symbols."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # it was closed, as by `>&-`
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console shows "?" for what it lacks


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    _prepare_streams()
    parser = make_parser()
    try:
        options = parser.parse_args(arguments)
        if "run" in options:
            options.run(options)
        else:
            parser.print_help()
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (WarlabError, OSError) as error:
        print(f"warlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    return 0
