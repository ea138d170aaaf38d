"""Finding a sheet's row of headings, and reading from it which column is player 1's."""

import re
from collections import Counter

from warlab.errors import WarlabError
from warlab.files.csv_and_xlsx import Row
from warlab.files.sheets.score_cells import DATE, Columns, numbers_in, spreadsheet_problem

# These patterns match whole words in the output of `as_words`.
SCORE = re.compile(r"\b(score|points)\b")
OPPONENT = re.compile(r"\b(computer|bot|opponent|partner|their|other)s?\b")
FIRST = re.compile(r"\b(1|one|first)\b|^a$")
SECOND = re.compile(r"\b(2|two|second)\b|^b$")

MISTYPED_SCORE = re.compile(rf"\d+ ?[-–:]|{DATE.pattern}")  # such as "14-1O" or "14-Oct"


def as_words(text: str) -> str:
    """Split text into lower-case words and numbers: "P1_MyScore" gives "p 1 my score"."""
    text = re.sub("(score|points|player)", r" \1 ", text.casefold())
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text))


def says_score(heading: str) -> bool:
    """Does this heading contain the word "score" or "points"?"""
    return bool(SCORE.search(as_words(heading)))


def says_player(heading: str) -> bool:
    """Does this heading say which player it is about, as "P2" and "Computer" do?"""
    return any(pattern.search(as_words(heading)) for pattern in (FIRST, SECOND, OPPONENT))


def find_heading_row(rows: list[Row], name: str) -> Row:
    """Return the row of headings, or an empty row if there is none. Rows above it are titles.

    Of the rows of text above the games, it is the one with the most filled cells in the columns
    that hold numbers.
    """
    games = [row for row in rows if sum(len(numbers_in(cell)) for cell in row.cells) >= 2]
    if not games:
        problem = spreadsheet_problem([row.cells[-1] for row in rows])
        raise WarlabError(
            f"No row of {name} has two scores{problem}. Each row must hold both scores of one game."
        )
    games = [row for row in games if len(row.cells) > 1] or games  # a lone "3-4" may be a title
    columns = {c for row in games for c, cell in enumerate(row.cells) if numbers_in(cell)}
    candidates = []
    # A title such as "Period, 3, Room, 12" has two numbers, and is mistaken for the first game. So
    # the headings may be a few rows below `games[0]`.
    for row in rows[: rows.index(games[0]) + 5]:
        cells = [row.cell(column) for column in columns if row.cell(column)]
        scores, players = sum(map(says_score, cells)), sum(map(says_player, cells))
        is_text = not any(numbers_in(cell) or MISTYPED_SCORE.match(cell) for cell in cells)
        if (row < games[0] and is_text) or (row < games[-1] and scores >= 2):
            no_digits = not re.search(r"\d", "".join(row.cells))  # "Period 3" is probably a title
            # `position` breaks ties. Prefer the higher row: the lower may be a mistyped game, which
            # should get an error. But if the rows have one cell each, prefer the lower one, because
            # those above it are titles.
            position = -row.line if len(row.cells) > 1 else row.line
            candidates.append(((len(cells), scores, players, no_digits, position), row))
    return max(candidates)[1] if candidates else Row(0, [])


def player_1_first(columns: Columns, heading: Row) -> Columns:
    """Order two columns by player. The left one is player 1's, unless the headings say otherwise.

    The columns are swapped for headings like ("Score 2", "Score 1") or ("Computer", "Me").
    """
    ends = (columns[0], columns[-1])
    first, last = (Counter(as_words(heading.cell(c)).split()) for c in ends)
    # If the headings are alike, use those to their left, as in "Player 2, Score, Player 1, Score".
    if first == last and columns[0] > 0:
        first, last = (Counter(as_words(heading.cell(c - 1)).split()) for c in ends)
    left, right = " ".join(first - last), " ".join(last - first)  # the words in which they differ
    numbered_backwards = SECOND.search(left) and FIRST.search(right)
    owner = re.split(r"\b(?:against|vs)\b", left)[0]  # "Me against the computer" is my score
    opponent_first = OPPONENT.search(owner) and not OPPONENT.search(right)
    return columns[::-1] if numbered_backwards or opponent_first else columns
