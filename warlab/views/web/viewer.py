"""The replay viewer: the data that viewer.js draws, and standalone HTML pages that include it."""

import json
import math
from collections.abc import Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import mistune

from warlab.cards import WINDMILL, Card
from warlab.files.disk import atomic_write, check_may_replace
from warlab.games.egyptian import DEMANDS
from warlab.history import Game
from warlab.rules import EgyptianRules, PointsRules, WarRules
from warlab.views.text.rulebook import rules_text
from warlab.views.text.sentences import checked_names, ending_sentence, round_sentence, rules_name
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
MAX_FACE_UP_CARDS = 16  # a game of up to this many cards is shown with its piles face up


def script(name: str, **constants: str) -> str:
    """Return a script from this folder, joined to the shared scripts, as one JavaScript module.

    `name` may also be an absolute path. Each keyword names a JavaScript constant, and the file
    whose text it holds.
    """

    def read(file: str) -> str:
        return (WEB / file).read_text(encoding="utf-8")

    constants["WIDGETS_CSS"] = "widgets.css"
    lines = [f"const {key} = {json.dumps(read(file))};" for key, file in constants.items()]
    return "\n".join([*lines, *map(read, ("widget_base.js", "card_table.js", name))])


def viewer_data(game: Game, names: tuple[str, str]) -> dict[str, Any]:
    """Return everything that viewer.js needs to show a game, in a compact form for JSON.

    Each card and each sentence is listed once, and rounds refer to them by index. Round 0 is the
    deal. A round is a list of numbers:

        [sentence, score 1, score 2, the index in `cards` of the card that won, flags, *cards]

    `flags` is the sum of 1 for a highlight (a war, tie or snap), 2 if a Windmill has reversed the
    ranks, and 4 times the winner. `cards` has a number for each card laid in the round: 4 times
    its index in the list of all cards, plus 2 if it is face up, plus 1 if player 2 laid it.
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
    face_up_piles = None
    if _shows_piles_face_up(game):
        face_up_piles = [[[cards[card] for card in pile] for pile in both] for both in piles(game)]
    return {
        "names": names,
        "unit": game.rules.unit,
        "highlight": highlight_name(game.rules),
        "onePile": egyptian,
        "tiesWait": _ties_wait(game),
        "winds": _wind_banners(game),
        "chartTop": _chart_top(game),
        "cycleStart": cycle_start(game),
        "size": len(dealt),
        "art": definitions([None, *cards]),
        "back": card_id(None),
        "cards": [_card_data(card, egyptian) for card in cards],
        "sentences": list(sentences),
        "rounds": rounds,
        "piles": face_up_piles,
    }


def sentence_at(game: Game, number: int, names: tuple[str, str]) -> str:
    """Return the sentence that the viewer shows at this round."""
    words = "The cards are dealt."
    if number:
        words = round_sentence(game.history[number - 1], game.rules, names)
    if number == game.rounds:
        if _ties_wait(game) and not game.history[-1].winner:
            words += " None came."
        return f"{words} {ending_sentence(game, names)}"
    if number != cycle_start(game):
        return words
    if _shows_piles_face_up(game):
        return f"{words} Remember this position: it will come back after round {game.rounds:,}."
    if number:
        return f"{words} The piles will be in this same order again after round {game.rounds:,}."
    return words


def round_html(game: Game, number: int, names: tuple[str, str]) -> str:
    """Return a snapshot of what the viewer shows at this round."""
    sentence = sentence_at(game, number, names)
    if number:
        table = table_html(game.history[number - 1], names, game.rules.unit)
        return table + caption_html(f"Round {number:,} of {game.rounds:,}. {sentence}")
    hands = [hand if _shows_piles_face_up(game) else [None] * len(hand) for hand in game.hands]
    return "".join(map(labelled_html, names, hands)) + caption_html(sentence)


def most_points(rules: PointsRules, cards: int) -> int:
    """Return the highest possible score when this many cards are dealt."""
    return cards if rules.scoring == "cards" else cards // 2


def _ties_wait(game: Game) -> bool:
    """Return whether tied cards stay on the table until a round has a winner."""
    return isinstance(game.rules, PointsRules) and game.rules.scoring == "cards"


def _shows_piles_face_up(game: Game) -> bool:
    return len(game.hand1) + len(game.hand2) <= MAX_FACE_UP_CARDS


def _chart_top(game: Game) -> int:
    """Return the top of the chart's y axis.

    In a game scored by points, ending the axis at the winner's score would give away the result.
    So it ends at three quarters of the possible points, unless a player scored more than that.
    """
    cards = len(game.hand1) + len(game.hand2)
    if isinstance(game.rules, PointsRules):
        return max(*game.score, math.ceil(0.75 * most_points(game.rules, cards)))
    return cards


def _wind_banners(game: Game) -> tuple[str, str] | None:
    """Return the banners for normal and for reversed ranks, or None if there are no Windmills."""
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
    """Return a viewer of this game, at this round, for the body of `page_html`."""
    # Escape "<", so that a player's name can't contain a "</script>" that ends the element.
    data = json.dumps(viewer_data(game, names), separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<div><script class="{VIEWER_CLASS}" type="application/json" data-round="{number}">'
        f"{data}</script><noscript>This replay needs JavaScript.</noscript></div>"
    )


def page_html(title: str, body: str, language: str = "en") -> str:
    """Return a complete page, with its styles and scripts inline. The language "" means unknown."""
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
    """Save a game as a page that replays it. An existing file must be such a page too."""
    names = checked_names(names)
    rules, seed_or_key = rules_name(game.rules), f"seed {game.seed}"
    if game.seed is None:
        seed_or_key = f"key {game.key}"
    heading = f"War: {names[0]} against {names[1]}"
    body = f"""{REPLAY_HEADING_TAG}{escape(heading)}</h1>
<p style="overflow-wrap:anywhere">Rules: <code>{escape(rules)}</code>, with {seed_or_key}.</p>
{viewer_html(game, names)}
<h2>The rules</h2>
{mistune.create_markdown()(rules_text(game.rules))}
<details><summary>To play it again in Python</summary><pre>{escape(repr(game))}</pre></details>"""
    page = page_html(f"{heading}, {rules}, {seed_or_key}", body)
    check_may_replace(path, "a saved game's replay page", _is_replay_page)
    with atomic_write(path) as file:
        file.write(page.encode(errors="replace"))


def _is_replay_page(page: bytes) -> bool:
    """Return whether `save_page` wrote this page.

    Lesson pages and handed-in pages also have the generator tag and may hold replays, but their
    body starts differently.
    """
    head, _, body = page.partition(b"<main>")
    return GENERATOR.encode() in head and body.startswith(f"{REPLAY_HEADING_TAG}War: ".encode())
