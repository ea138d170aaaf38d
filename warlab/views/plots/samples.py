"""The games that a chart is given, checked, and the words that tell them apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from warlab.errors import WarlabError, quote, whole_number
from warlab.exact.goodness_of_fit import ManyGames
from warlab.files.dataframes import frame_rows, is_frame, own_headings
from warlab.history import NAMES
from warlab.rules import PRESETS, PointsRules, Rules
from warlab.simulation.counts import Counts, count_scores
from warlab.views.text.sentences import count
from warlab.views.text.summaries import rules_name

Games: TypeAlias = ManyGames | Mapping[Any, ManyGames]
MAX_SAMPLES = 8  # one for each colour
MAX_NUMBER = 1_000_000_000


@dataclass
class Sample:
    """One set of games on a chart."""

    name: str  # its key in a dict, or ""
    counts: Counts
    own: bool = False  # a student's own numbers are counted as if of the classroom game
    # The chart fills in the rest.
    players: str = ""  # whom it is about
    values: Counter[int] = field(default_factory=Counter)  # {value: games}
    chances: dict[int, float] = field(default_factory=dict)  # {value: its exact chance}


def read_samples(
    given: Games,
    columns: Sequence[int],
    wanted: str,
    *,
    players: Sequence[str] = NAMES,
    apart: bool = False,
) -> list[Sample]:
    """One sample, or one for each entry of a dict. A list has so many `columns` of `wanted`.

    With `apart`, a DataFrame whose two headings aren't the `players` gives a sample for each.
    """
    named: Mapping[Any, Any] = given if isinstance(given, Mapping) else {"": given}
    if not 1 <= len(named) <= MAX_SAMPLES:
        raise WarlabError(f"A chart compares 1 to {MAX_SAMPLES} sets of games, not {len(named)}.")
    sets = []
    for name, games in named.items():
        rows = frame_rows(games, max(columns)) if is_frame(games) else games
        if is_frame(games) and games.ndim == 2 and set(games.columns) == set(players):
            sets.append((str(name), games[list(players)].to_numpy()))
        elif apart and (headings := own_headings(games)):
            for column, heading in enumerate(headings):
                sets.append((f"{name} {heading}".strip(), [row[column] for row in rows]))
        else:
            sets.append((str(name), rows))
    return [_read_sample(name, games, columns, wanted) for name, games in sets]


def _read_sample(name: str, given: Any, columns: Sequence[int], wanted: str) -> Sample:
    counts = given if isinstance(given, Counts) else getattr(given, "counts", None)
    if isinstance(counts, Counts):
        return Sample(name, counts)
    try:
        own = np.asarray(given)
        if own.dtype == object:  # which may hold plain numbers all the same
            own = np.asarray(own.tolist())
    except ValueError:  # rows of unequal lengths
        own = np.asarray(None)
    if not own.size:
        raise WarlabError("There are no games to plot: the list is empty. Append each game to it.")
    if own.ndim == 1:
        own = own[:, np.newaxis]
    if own.dtype.kind not in "iuf" or own.ndim != 2 or own.shape[1] not in columns:
        raise WarlabError(
            f"This needs many games, from simulate, tally or load_scores, or a list of {wanted};"
            f' not {quote(given)}. To compare several, name them: {{"ours": a, "theirs": b}}.'
        )
    for number in np.unique(own).tolist():
        whole_number("Each number in the list", number, -MAX_NUMBER, MAX_NUMBER)
    counts = count_scores(PointsRules(), own[:, [0, -1]].astype(np.int64))
    if own.shape[1] == 1:  # the one number is a score or a length, whichever is asked for
        counts = replace(counts, by_rounds=counts.by_one_score(0))
    return Sample(name, counts, own=True)


def sample_names(samples: Sequence[Sample]) -> list[str]:
    """What the key calls each sample: its own name, or else what sets it apart from the rest."""
    if len(samples) == 1:
        return [samples[0].name or "Played"]
    rules = ["your own" if one.own else rules_name(one.counts.rules) for one in samples]
    players = [one.players for one in samples]
    numbers = [f"Set {i + 1}" for i in range(len(samples))]
    spare = next(names for names in (rules, players, numbers) if len(set(names)) == len(samples))
    return [one.name or name for one, name in zip(samples, spare, strict=True)]


def chart_title(opening: str, samples: Sequence[Sample]) -> str:
    """Such as "Lengths of 1,000 games:", and under it "standard rules" if the rules are known."""
    sizes = [one.counts.games for one in samples]
    games = count(sizes[0], "game")
    if len(samples) > 1:
        games = (
            f"{games} each" if len(set(sizes)) == 1 else f"{min(sizes):,} to {max(sizes):,} games"
        )
    if any(one.own for one in samples):
        return f"{opening} {games}"
    return f"{opening} {games}:\n{rules_words([one.counts.rules for one in samples])}"


def rules_words(rules: Sequence[Rules]) -> str:
    """Such as "standard rules", or "standard v WarRules(face_down=1)"."""
    names = list(dict.fromkeys(rules_name(one) for one in rules))
    if len(names) == 1:
        return f"{names[0]} rules" if names[0] in PRESETS else names[0]
    listed = " v ".join(names)
    return listed if len(listed) <= 50 else f"{len(names)} sets of rules"
