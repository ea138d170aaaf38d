"""A game as the data that web/viewer.js draws, and as a page that needs no kernel or network."""

import json
import math
from collections.abc import Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import mistune

from warlab.cards import WINDMILL, Card
from warlab.files.disk import check_may_replace, whole_file
from warlab.games.egyptian import DEMANDS
from warlab.history import Game
from warlab.rules import EgyptianRules, PointsRules, WarRules
from warlab.views.text.rulebook import rules_text
from warlab.views.text.sentences import checked_names, ending_sentence, round_sentence
from warlab.views.text.summaries import rules_name
from warlab.views.timeline import cycle_start, highlight_name, is_highlight, piles, scores
from warlab.views.web.card_html import (
    caption_html,
    card_id,
    deciding_card,
    definitions,
    labelled_html,
    table_html,
)

WEB = Path(__file__).parent
OPEN_PILES = 16  # a game of up to this many cards is shown with its piles face up


def script(name: str) -> str:
    """One of the scripts in web/, with all that it needs, as a single JavaScript module."""
    css, *scripts = ((WEB / n).read_text(encoding="utf-8") for n in ("style.css", "table.js", name))
    return "\n".join([f"const CSS_TEXT = {json.dumps(css)};", *scripts])


def viewer_data(game: Game, names: tuple[str, str]) -> dict[str, Any]:
    """All that the viewer shows. Cards and sentences are listed once, and named by their index.

    A round is [sentence, score 1, score 2, the place on the table of the card that decided it,
    flags, and then a number for each card laid]. Round 0 is the deal. The flags are 1 for a
    highlight, 2 for a turned wind, and 4 times the winner.
    """
    dealt = game.hand1 + game.hand2
    cards = {card: index for index, card in enumerate(dict.fromkeys(dealt))}
    egyptian = isinstance(game.rules, EgyptianRules)
    sentences = {sentence_at(game, 0, names): 0}
    rounds: list[list[int | None]] = [[0, *scores(game)[0], None, 0]]
    for played in game.history:
        sentence = sentences.setdefault(sentence_at(game, played.number, names), len(sentences))
        flags = is_highlight(played) + 2 * played.wind_turned + 4 * played.winner
        table = [4 * cards[card] + 2 * up + player - 1 for player, card, up in played.table]
        rounds.append([sentence, *played.score, deciding_card(played), flags, *table])
    open_piles = None
    if _has_open_piles(game):
        open_piles = [[[cards[card] for card in pile] for pile in both] for both in piles(game)]
    return {
        "names": names,
        "unit": game.rules.unit,
        "highlight": highlight_name(game.rules),
        "onePile": egyptian,
        "tiesWait": _ties_wait(game),
        "winds": _winds(game),
        "chartTop": _chart_top(game),
        "cycleStart": cycle_start(game),
        "size": len(dealt),
        "art": definitions([None, *cards]),
        "back": card_id(None),
        "cards": [_card_data(card, egyptian) for card in cards],
        "sentences": list(sentences),
        "rounds": rounds,
        "piles": open_piles,
    }


def sentence_at(game: Game, number: int, names: tuple[str, str]) -> str:
    """What the viewer says at this round."""
    words = "The cards are dealt."
    if number:
        words = round_sentence(game.history[number - 1], game.rules, names)
    if number == game.rounds:
        if _ties_wait(game) and not game.history[-1].winner:
            words += " None came."
        return f"{words} {ending_sentence(game, names)}"
    if number != cycle_start(game):
        return words
    if _has_open_piles(game):
        return f"{words} Remember this position: it will come back after round {game.rounds:,}."
    if number:
        return f"{words} The piles will be in this same order again after round {game.rounds:,}."
    return words


def round_html(game: Game, number: int, names: tuple[str, str]) -> str:
    """A still picture of what the viewer shows at this round."""
    sentence = sentence_at(game, number, names)
    if number:
        table = table_html(game.history[number - 1], names, game.rules.unit)
        return table + caption_html(f"Round {number:,} of {game.rounds:,}. {sentence}")
    hands = [hand if _has_open_piles(game) else [None] * len(hand) for hand in game.hands]
    return "".join(map(labelled_html, names, hands)) + caption_html(sentence)


def most_points(rules: PointsRules, cards: int) -> int:
    """The highest score that there can be, when this many cards are dealt."""
    return cards if rules.scoring == "cards" else cards // 2


def _ties_wait(game: Game) -> bool:
    return isinstance(game.rules, PointsRules) and game.rules.scoring == "cards"


def _has_open_piles(game: Game) -> bool:
    return len(game.hand1) + len(game.hand2) <= OPEN_PILES


def _chart_top(game: Game) -> int:
    """The top of the chart's scale, which should not give the result away."""
    cards = len(game.hand1) + len(game.hand2)
    if isinstance(game.rules, PointsRules):
        return max(*game.score, math.ceil(0.75 * most_points(game.rules, cards)))
    return cards


def _winds(game: Game) -> tuple[str, str] | None:
    """The banner for the wind as it starts, and as turned, if there are Windmills."""
    if not isinstance(game.rules, WarRules) or WINDMILL not in (game.hand1 + game.hand2).ranks:
        return None
    if game.rules.beats:
        return "Wind: our own rule →", "← Wind turned: rule reversed"
    return "Wind: high beats low →", "← Wind turned: low beats high"


def _card_data(card: Card, egyptian: bool) -> dict[str, str]:
    tag = f"pay {DEMANDS[card.rank]}" if egyptian and card.rank in DEMANDS else ""
    return {"id": card_id(card), "name": card.name, "tag": tag}


GENERATOR = '<meta name="generator" content="warlab">'
# Saved replay pages are recognised by this tag, including those of earlier releases. Keep it as is.
REPLAY_HEADING_TAG = '<h1 style="font-size:1.4em;overflow-wrap:anywhere">'
VIEWER_CLASS = "warlab-game"
START_VIEWERS = f"""
for (const data of document.querySelectorAll("script.{VIEWER_CLASS}")) {{
  makeViewer(data.parentElement, JSON.parse(data.textContent), Number(data.dataset.round));
}}"""


def viewer_html(game: Game, names: tuple[str, str], number: int = 0) -> str:
    """A viewer of this game, showing this round, for the body of `page_html`."""
    # With no "<" left in it, no name can end the script element.
    data = json.dumps(viewer_data(game, names), separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<div><script class="{VIEWER_CLASS}" type="application/json" data-round="{number}">'
        f"{data}</script><noscript>This replay needs JavaScript.</noscript></div>"
    )


def page_html(title: str, body: str, language: str = "en") -> str:
    """A whole page, with its style and scripts inside it. The language "" means unknown."""
    viewers = script("viewer.js") + START_VIEWERS if VIEWER_CLASS in body else ""
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{GENERATOR}
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{(WEB / "page.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<main>{body}</main>
<script type="module">{viewers}</script>
</body>
</html>
"""


def save_page(game: Game, path: str | PathLike[str], *, names: Sequence[str]) -> None:
    """Write a game as a page that replays it."""
    names = checked_names(names)
    rules, chance = rules_name(game.rules), f"seed {game.seed}"
    if game.seed is None:
        chance = f"key {game.key}"
    heading = f"War: {names[0]} against {names[1]}"
    body = f"""{REPLAY_HEADING_TAG}{escape(heading)}</h1>
<p style="overflow-wrap:anywhere">Rules: <code>{escape(rules)}</code>, with {chance}.</p>
{viewer_html(game, names)}
<h2>The rules</h2>
{mistune.create_markdown()(rules_text(game.rules))}
<details><summary>To play it again in Python</summary><pre>{escape(repr(game))}</pre></details>"""
    page = page_html(f"{heading}, {rules}, {chance}", body)
    check_may_replace(path, "a saved game's replay page", _is_replay_page)
    with whole_file(path) as file:
        file.write(page.encode(errors="replace"))


def _is_replay_page(page: bytes) -> bool:
    """Return whether `save_page` wrote this page.

    Lesson pages and handed-in pages also have the generator tag and may hold replays, but their
    body starts differently.
    """
    head, _, body = page.partition(b"<main>")
    return GENERATOR.encode() in head and body.startswith(f"{REPLAY_HEADING_TAG}War: ".encode())
