"""What the headings of a sheet or a DataFrame say about whose scores stand under them."""

import re
from collections import Counter

# These search a heading once `words` has set its words apart.
SCORE = re.compile(r"score|points|pts|punkte|puntos|result\b|ergebnis")
OPPONENT = re.compile(r"\b(computer|bot|opponent|partner|their|other)")
PLAYER = re.compile(rf"^[ab]?$|\b(player|p|[12]|me|my|mine|you|yours?|them)\b|{OPPONENT.pattern}")
FIRST, SECOND = re.compile(r"\b(1|one|first)\b|^a$"), re.compile(r"\b(2|two|second)\b|^b$")


def words(text: str) -> str:
    """The words and numbers of a heading, set apart: "P1_MyScore" gives "p 1 my score"."""
    text = re.sub("(score|points|player)", r" \1 ", text.casefold())
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text))


def in_order(columns: tuple[int, ...], titles: list[str]) -> tuple[int, ...]:
    """Player 1's column first. That is the left one, unless the headings say otherwise."""
    first, last = (Counter(titles[c].split()) for c in (columns[0], columns[-1]))
    if first == last and columns[0] > 0:  # as in Player 1, Score, Player 2, Score
        first, last = (Counter(titles[c - 1].split()) for c in (columns[0], columns[-1]))
    left, right = " ".join(first - last), " ".join(last - first)  # the words in which they differ
    numbered = SECOND.search(left) and FIRST.search(right)
    opponent = OPPONENT.search(re.split("against|vs", left)[0]) and not OPPONENT.search(right)
    return columns[::-1] if numbered or opponent else columns
