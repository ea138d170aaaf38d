"""Charts of one game: the scores from start to finish, or the cards of one round."""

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
from warlab.views.plots.hand import FANNED_WIDTH, card_axes, draw_card, draw_text
from warlab.views.plots.samples import describe_rules
from warlab.views.style import GREEN, GREY
from warlab.views.text.sentences import (
    checked_names,
    count,
    ending_headline,
    ending_sentence,
    round_sentence,
)
from warlab.views.timeline import checked_game, cycle_start, highlight_name, is_highlight, scores
from warlab.views.web.card_html import deciding_card

# The colours of plot_round match the replay viewer's. The sizes of its card table are in
# units where a card is 100 by 140.
FELT, GOLD, NAME_COLOURS = "#14513a", "#ffe066", {1: "#8fd0ff", 2: "#ffc470"}
TABLE_WIDTH, TABLE_HEIGHT, MARGIN, CARDS_LEFT = 700, 440, 22, 205
ROW_TOPS, SENTENCE_TOP = {1: 22, 2: 178}, 332


@friendly_call_errors
def plot_game(game: Game, *, names: Sequence[str] = NAMES, ax: Axes | None = None) -> Axes:
    """Plot each player's points, or cards, after every round. Wars, ties or snaps are marked.

    Args:
        game: A game, such as one from `play`.
        names: The two players' names.
        ax: The matplotlib axes to draw on. By default, a new figure is made. A second game on the
            same axes is added to the first.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
        >>> ax = wl.plot_game(wl.play("standard", seed=7), names=("You", "Computer"))
    """
    game, names = checked_game(game), checked_names(names)
    ax = axes.axes_for(ax)
    state, size, unit = axes.state_of(ax), axes.font_size(ax), game.rules.unit
    earlier = state.shown if state.kind == "game" else []
    state.kind, state.shown = "game", [*earlier, game]
    which = f", game {len(state.shown)}" if earlier else ""
    lines = list(zip(*scores(game), strict=True))
    top = max(*lines[0], *lines[1], 1)
    for seat, dashes in enumerate(["-", "--"]):
        colour = axes.COLOURS[(2 * len(earlier) + seat) % len(axes.COLOURS)]
        name, line = names[seat] + which, lines[seat]
        ax.plot(line, dashes, color=colour, linewidth=size / 6.5, label=axes.escape_label(name))
        state.alt_text += f" A line for {name} goes from {line[0]} to {count(line[-1], unit)}."
    if marked := [played.number for played in game.history if is_highlight(played)]:
        below = [-0.04 * top * len(state.shown)] * len(marked)
        name = highlight_name(game.rules).capitalize() + which
        ax.plot(marked, below, "^", color=axes.TEXT_GREY, markersize=size / 2.5, label=name)
    if any(turned := [False] + [played.wind_turned for played in game.history]):
        rounds, height = range(len(turned)), [top * wind for wind in turned]
        ax.fill_between(rounds, height, step="pre", fc=(GREEN, 0.2), label="Wind turned" + which)
    if (start := cycle_start(game)) is not None:
        ax.fill_between([start, game.rounds], top, fc=(GREY, 0.3), label="The cycle" + which)
    ax.margins(x=0.01, y=0.05)
    axes.number_ticks(ax)
    ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= ax.get_ylim()[1]])
    headline = count(len(state.shown), "game") if earlier else ending_headline(game, names)
    title = f"{headline}\nunder {describe_rules([one.rules for one in state.shown])}"
    axes.label(ax, title, "Round", "Points" if unit == "point" else "Cards held")
    axes.add_legend(ax)
    return ax


@friendly_call_errors
def plot_round(
    game: Game, round: int, *, names: Sequence[str] = NAMES, ax: Axes | None = None
) -> Axes:
    """Draw the cards of one round, with a gold border around the card that decided it.

    Args:
        game: A game, such as one from `play`.
        round: Which round to draw. Rounds count from 1.
        names: The two players' names.
        ax: The matplotlib axes to draw on. By default, a new figure is made. A round that is
            already on the axes is replaced, which suits an animation.

    Returns:
        The matplotlib axes. Call its `savefig` to save the picture.

    Examples:
        >>> ax = wl.plot_round(wl.play("standard", seed=7), 13, names=("You", "Computer"))
    """
    game, names = checked_game(game), checked_names(names)
    number = whole_number("The round", round, 1, game.rounds)
    played = game.history[number - 1]
    ax = card_axes(ax, TABLE_WIDTH, TABLE_HEIGHT, size=(7, 4.8))
    _draw_rounded_box(ax, 0, 0, TABLE_WIDTH, TABLE_HEIGHT, facecolor=FELT)
    _draw_laid_cards(ax, played, one_pile=isinstance(game.rules, EgyptianRules))
    state = axes.state_of(ax)
    for player, name in zip((1, 2), names, strict=True):
        top, width = ROW_TOPS[player], CARDS_LEFT - MARGIN
        score = count(played.score[player - 1], game.rules.unit)
        _fit_text(ax, name, top + 10, width, 64, color=NAME_COLOURS[player], weight="bold")
        _fit_text(ax, score, top + 74, width, 36, color="white")
        cards = [laid.card.name for laid in played.table if laid.player == player and laid.face_up]
        state.alt_text += f"{name} ({score}) turned up: {', '.join(cards)}. "
    sentence = round_sentence(played, game.rules, names)
    if number == game.rounds:
        sentence += " " + ending_sentence(game, names)
    _fit_text(ax, sentence, SENTENCE_TOP, TABLE_WIDTH - 2 * MARGIN, 96, color="white")
    state.alt_text += sentence
    return axes.label(ax, f"Round {number:,} of {game.rounds:,}: {describe_rules([game.rules])}")


def _draw_laid_cards(ax: Axes, played: Round, *, one_pile: bool) -> None:
    """Draw each player's cards in a row. If they don't fit, they overlap, and then shrink."""
    available_width = TABLE_WIDTH - MARGIN - CARDS_LEFT
    for step in range(WIDTH + 10, int(FANNED_WIDTH), -1):
        places = _card_positions(played, step, one_pile=one_pile)
        if max(places) + WIDTH <= available_width:
            break
    scale = min(1, available_width / (max(places) + WIDTH))
    width, height, decider = scale * WIDTH, scale * HEIGHT, deciding_card(played)
    for i, (laid, place) in enumerate(zip(played.table, places, strict=True)):
        x, y = CARDS_LEFT + scale * place, ROW_TOPS[laid.player] + (HEIGHT - height) / 2
        if i == decider:
            _draw_rounded_box(ax, x - 6, y - 6, width + 12, height + 12, facecolor=GOLD)
        draw_card(ax, laid.card if laid.face_up else None, x, y, scale)


def _card_positions(played: Round, step: int, *, one_pile: bool) -> list[float]:
    """Return each card's x position in its row, when a face-up card takes up `step`."""
    places = []
    ends = {1: 0.0, 2: 0.0}
    for laid in played.table:
        if one_pile or (laid.face_up and laid.player == 1):  # a flip's two cards share a column
            ends = dict.fromkeys(ends, max(ends.values()))
        places.append(ends[laid.player])
        ends[laid.player] += step if laid.face_up else step / 5
    return places


def _draw_rounded_box(
    ax: Axes, x: float, y: float, width: float, height: float, facecolor: str
) -> None:
    corners = "round,pad=0,rounding_size=13"
    ax.add_artist(FancyBboxPatch((x, y), width, height, corners, fc=facecolor, linewidth=0))


def _fit_text(ax: Axes, words: str, top: float, width: float, height: float, **style: Any) -> None:
    """Draw text at the card table's left edge, in the largest font that fits in the given box."""
    # The width of a typical letter, as a fraction of the font size.
    letter = 0.78 if style.get("weight") == "bold" else 0.56
    for size in (25, 22, 19, 16, 13):
        lines = textwrap.wrap(words, int(width / (letter * size)))
        if 1.2 * size * len(lines) <= height and " ".join(lines) == words:  # no word is broken
            break
    draw_text(ax, MARGIN, top + height / 2, "\n".join(lines), size, **style)
