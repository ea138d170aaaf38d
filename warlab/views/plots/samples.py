"""The sets of games ("samples") that a chart is given: reading, naming and describing them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from warlab.errors import WarlabError
from warlab.exact.goodness_of_fit import ManyGames
from warlab.files.sheets.dataframes import frame_scores, own_headings
from warlab.games.flip import higher
from warlab.history import NAMES, NOBODY, Ending
from warlab.rules import PRESETS, Rules
from warlab.simulation.counts import Counts
from warlab.simulation.own_games import built_in_counts, count_own_games, is_frame
from warlab.views.text.sentences import count, rules_name

Games: TypeAlias = ManyGames | Mapping[Any, Any]
MAX_SAMPLES = 8  # one for each colour
MAX_TITLE_NAMES = 50  # the most characters of names that a title lists

# A game's outcome is its winner (1, 2 or NOBODY), or else one of these three. A NaN in a user's own
# list doesn't say why the game didn't finish, so its outcome is UNFINISHED.
ENDLESS, CUT_OFF, UNFINISHED = 3, 4, 5
OUTCOMES_WITHOUT_WINNER = {Ending.DRAW: NOBODY, Ending.CYCLE: ENDLESS, Ending.CUT_OFF: CUT_OFF}


@dataclass
class Sample:
    """One set of games on a chart. `players`, `values` and `chances` are set by the chart.

    Attributes:
        name: The set's key in the user's dict, or "".
        counts: The games.
        is_own_list: Whether the user gave plain numbers, so that the rules are unknown.
        recorded_outcomes: How many games had each outcome, if the user's DataFrame records that.
        players: The name of the player, or players, that the chart is about.
        values: How many games had each value that is plotted.
        chances: The exact probability of each value, if it was asked for.
    """

    name: str
    counts: Counts
    is_own_list: bool = False
    recorded_outcomes: Counter[int] | None = None
    players: str = ""
    values: Counter[int] = field(default_factory=Counter)
    chances: dict[int, float] = field(default_factory=dict)


def read_samples(
    given: Games,
    widths: Sequence[int],
    wanted: str,
    *,
    players: Sequence[str] = NAMES,
    split_columns: bool = False,
) -> list[Sample]:
    """Read a chart's first argument.

    Args:
        given: One set of games, or a dict of sets by name. A Counter is one set.
        widths: How many numbers a game may have in a user's own list: 1, 2 or either.
        wanted: What such a list should hold, for the error message.
        players: The players' names. A DataFrame with these headings is read in this order.
        split_columns: Make two samples of a DataFrame whose two columns aren't the players.
    """
    is_dict = isinstance(given, Mapping) and not isinstance(given, Counter)
    named: Any = given if is_dict else {"": given}
    if not 1 <= len(named) <= MAX_SAMPLES:
        raise WarlabError(
            f"This chart shows 1 to {MAX_SAMPLES} sets of games, not {len(named)}."
            " For up to 30, use wl.compare(sets).plot()."
        )

    def read(name: object, games: Any) -> Sample:
        if counts := built_in_counts(games):
            return Sample(str(name), counts)
        return Sample(str(name), count_own_games(games, widths, wanted), is_own_list=True)

    samples = []
    for name, games in named.items():
        may_hold_both_scores = is_frame(games) and 2 in widths and games.shape[1:] > (1,)
        if not may_hold_both_scores:
            samples.append(read(name, games))
        elif set(games.columns) == set(players):
            samples.append(read(name, frame_scores(games, players)))
        elif split_columns and (headings := own_headings(games)):
            columns = {str(heading): column for heading, column in games.items()}
            samples += [read(f"{name} {heading}".strip(), columns[heading]) for heading in headings]
        else:
            sample = read(name, frame_scores(games))
            samples.append(replace(sample, recorded_outcomes=_recorded_outcomes(games)))
    return samples


def _recorded_outcomes(frame: Any) -> Counter[int] | None:
    """Count the outcomes in a DataFrame like that of `Results.to_pandas`. Others give None.

    The scores alone aren't enough: under some rules a game is drawn although the piles are unequal.
    """
    columns = set(frame.columns)
    if {"score1", "score2", "ending"} <= columns and set(frame["ending"]) <= set(Ending):
        return Counter(
            higher(score1, score2) if ending == Ending.WIN else OUTCOMES_WITHOUT_WINNER[ending]
            for score1, score2, ending in frame[["score1", "score2", "ending"]].to_numpy()
        )
    return None


def sample_names(samples: Sequence[Sample]) -> list[str]:
    """Return a name for each sample.

    A sample that the user didn't name is named after its rules if those all differ, or else after
    its players if those all differ, or else "Set 1", "Set 2" and so on.
    """
    if len(samples) == 1:
        return [samples[0].name or "Played"]
    rules = ["your own" if one.is_own_list else rules_name(one.counts.rules) for one in samples]
    players = [one.players for one in samples]
    numbers = [f"Set {i + 1}" for i in range(len(samples))]
    default = next(names for names in (rules, players, numbers) if len(set(names)) == len(samples))
    return [one.name or name for one, name in zip(samples, default, strict=True)]


def legend_labels(samples: Sequence[Sample], details: Sequence[Sequence[str]]) -> list[str]:
    """Return each sample's name, with its details in brackets, and its size if the sizes differ."""
    labels = []
    for sample, name, facts in zip(samples, sample_names(samples), details, strict=True):
        size = [count(sample.counts.games, "game")] if sizes_differ(samples) else []
        labels.append(f"{name} ({'; '.join([*size, *facts])})" if size or facts else name)
    return labels


def sizes_differ(samples: Sequence[Sample]) -> bool:
    """Return whether the samples have different numbers of games."""
    return len({sample.counts.games for sample in samples}) > 1


def chart_title(opening: str, samples: Sequence[Sample]) -> str:
    """Return a title such as "Lengths of 1,000 games:", with the rules or the sets' names below."""
    games = count(samples[0].counts.games, "game")
    if len(samples) > 1:
        games = "the games" if sizes_differ(samples) else f"{games} each"
        return f"{opening} {games}:\n{_versus(sample_names(samples), 'games')}"
    if samples[0].is_own_list:
        return f"{opening} {games}"
    return f"{opening} {games}:\n{describe_rules([samples[0].counts.rules])}"


def describe_rules(rules: Sequence[Rules]) -> str:
    """Name some rules for a title, as "standard rules" or "standard v WarRules(face_down=1)"."""
    names = list(dict.fromkeys(rules_name(one) for one in rules))
    if len(names) == 1:
        return f"{names[0]} rules" if names[0] in PRESETS else names[0]
    return _versus(names, "rules")


def _versus(names: Sequence[str], kind: str) -> str:
    listed = " v ".join(names)
    return listed if len(listed) <= MAX_TITLE_NAMES else f"{len(names)} sets of {kind}"
