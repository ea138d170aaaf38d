"""One game as a plot: its whole course, or the cards of one round."""

import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from warlab.errors import friendly_call_errors, whole_number
from warlab.history import NAMES, Game, Round
from warlab.rules import EgyptianRules
from warlab.views.card_art import HEIGHT, WIDTH
from warlab.views.plots import axes
from warlab.views.plots.hand import FANNED, blank_axes, draw_card, write
from warlab.views.plots.samples import rules_words
from warlab.views.text.sentences import (
    checked_names,
    count,
    ending_headline,
    ending_sentence,
    round_sentence,
)
from warlab.views.timeline import checked_game, cycle_start, highlight_name, is_highlight, scores
from warlab.views.web.card_html import GREEN, GREY, deciding_card

# The table of plot_round, in the viewer's colours. A card is 100 by 140.
FELT, GOLD, NAME_COLOURS = "#14513a", "#ffe066", {1: "#8fd0ff", 2: "#ffc470"}
TABLE_WIDTH, TABLE_HEIGHT, MARGIN, CARDS_LEFT = 700, 440, 22, 205
ROW_TOPS, SENTENCE_TOP = {1: 22, 2: 178}, 332


@friendly_call_errors
def plot_game(game: Game, *, names: Sequence[str] = NAMES, ax: Axes | None = None) -> Axes:
    """Plot each player's points, or cards, after every round. Wars, ties or snaps are marked.

    >>> ax = wl.plot_game(wl.play("standard", seed=7), names=("You", "Computer"))
    """
    game, names = checked_game(game), checked_names(names)
    ax = axes.axes_for(ax)
    note, size, unit = axes.note_on(ax), axes.type_size(ax), game.rules.unit
    earlier = note.shown if note.plot == "game" else []
    note.plot, note.shown = "game", [*earlier, game]
    which = f", game {len(note.shown)}" if earlier else ""
    courses = list(zip(*scores(game), strict=True))
    top = max(*courses[0], *courses[1], 1)
    for seat, dashes in enumerate(["-", "--"]):
        colour = axes.COLOURS[(2 * len(earlier) + seat) % len(axes.COLOURS)]
        name, course = names[seat] + which, courses[seat]
        ax.plot(course, dashes, color=colour, linewidth=size / 6.5, label=axes.as_label(name))
        note.words += f" A line for {name} goes from {course[0]} to {count(course[-1], unit)}."
    if marked := [played.number for played in game.history if is_highlight(played)]:
        below = [-0.04 * top * len(note.shown)] * len(marked)
        name = highlight_name(game.rules).capitalize() + which
        ax.plot(marked, below, "^", color=axes.INK, markersize=size / 2.5, label=name)
    if any(turned := [False] + [played.wind_turned for played in game.history]):
        rounds, height = range(len(turned)), [top * wind for wind in turned]
        ax.fill_between(rounds, height, step="pre", fc=(GREEN, 0.2), label="Wind turned" + which)
    if (start := cycle_start(game)) is not None:
        ax.fill_between([start, game.rounds], top, fc=(GREY, 0.3), label="The cycle" + which)
    ax.margins(x=0.01, y=0.05)
    axes.number_ticks(ax)
    ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= ax.get_ylim()[1]])
    headline = count(len(note.shown), "game") if earlier else ending_headline(game, names)
    title = f"{headline}\nunder {rules_words([one.rules for one in note.shown])}"
    axes.label(ax, title, "Round", "Points" if unit == "point" else "Cards held")
    axes.add_key(ax)
    return ax


@friendly_call_errors
def plot_round(
    game: Game, round: int, *, names: Sequence[str] = NAMES, ax: Axes | None = None
) -> Axes:
    """Draw the cards of one round, with a ring on the one that decided it. Rounds count from 1.

    Every round is drawn in the same frame, and replaces the last one on the same axes.

    >>> ax = wl.plot_round(wl.play("standard", seed=7), 13, names=("You", "Computer"))
    """
    game, names = checked_game(game), checked_names(names)
    number = whole_number("The round", round, 1, game.rounds)
    played = game.history[number - 1]
    ax = blank_axes(ax, TABLE_WIDTH, TABLE_HEIGHT, size=(7, 4.8))
    _rounded(ax, 0, 0, TABLE_WIDTH, TABLE_HEIGHT, facecolor=FELT)
    _draw_laid(ax, played, one_pile=isinstance(game.rules, EgyptianRules))
    note = axes.note_on(ax)
    for player, name in zip((1, 2), names, strict=True):
        top, width = ROW_TOPS[player], CARDS_LEFT - MARGIN
        score = count(played.score[player - 1], game.rules.unit)
        _write_in(ax, name, top + 10, width, 64, color=NAME_COLOURS[player], weight="bold")
        _write_in(ax, score, top + 74, width, 36, color="white")
        cards = [laid.card.name for laid in played.table if laid.player == player and laid.face_up]
        note.words += f"{name} ({score}) turned up: {', '.join(cards)}. "
    sentence = round_sentence(played, game.rules, names)
    if number == game.rounds:
        sentence += " " + ending_sentence(game, names)
    _write_in(ax, sentence, SENTENCE_TOP, TABLE_WIDTH - 2 * MARGIN, 96, color="white")
    note.words += sentence
    return axes.label(ax, f"Round {number:,} of {game.rounds:,}: {rules_words([game.rules])}")


def _draw_laid(ax: Axes, played: Round, *, one_pile: bool) -> None:
    """Each player's cards in a row. To fit, they first overlap, and then shrink."""
    room = TABLE_WIDTH - MARGIN - CARDS_LEFT
    for step in range(WIDTH + 10, int(FANNED), -1):
        places = _places(played, step, one_pile=one_pile)
        if max(places) + WIDTH <= room:
            break
    scale = min(1, room / (max(places) + WIDTH))
    width, height, ringed = scale * WIDTH, scale * HEIGHT, deciding_card(played)
    for i, (laid, place) in enumerate(zip(played.table, places, strict=True)):
        x, y = CARDS_LEFT + scale * place, ROW_TOPS[laid.player] + (HEIGHT - height) / 2
        if i == ringed:
            _rounded(ax, x - 6, y - 6, width + 12, height + 12, facecolor=GOLD)
        draw_card(ax, laid.card if laid.face_up else None, x, y, scale)


def _places(played: Round, step: int, *, one_pile: bool) -> list[float]:
    """How far along its row each card lies, if a face-up card takes up `step`."""
    places = []
    ends = {1: 0.0, 2: 0.0}
    for laid in played.table:
        if one_pile or (laid.face_up and laid.player == 1):  # a flip's two cards share a column
            ends = dict.fromkeys(ends, max(ends.values()))
        places.append(ends[laid.player])
        ends[laid.player] += step if laid.face_up else step / 5
    return places


def _rounded(ax: Axes, x: float, y: float, width: float, height: float, facecolor: str) -> None:
    corners = "round,pad=0,rounding_size=13"
    ax.add_artist(FancyBboxPatch((x, y), width, height, corners, fc=facecolor, linewidth=0))


def _write_in(ax: Axes, words: str, top: float, width: float, height: float, **look: Any) -> None:
    """Write at the table's left edge, in the largest type that fits this width and height."""
    letter = 0.78 if look.get("weight") == "bold" else 0.56  # about how wide one is, for its size
    for size in (25, 22, 19, 16, 13):
        lines = textwrap.wrap(words, int(width / (letter * size)))
        if 1.2 * size * len(lines) <= height and " ".join(lines) == words:  # no word is broken
            break
    write(ax, MARGIN, top + height / 2, "\n".join(lines), size, **look)
