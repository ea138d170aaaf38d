"""Known scores and a known deck, laid out at random in the ways that teachers lay them out."""

import csv
import io

import openpyxl

import warlab as wl
from warlab.cards import RANK_LABELS, RANK_NAMES, SUIT_NAMES, SUIT_SYMBOLS

NAMES = ["Ana", "Bo", "Zoë", "Noah", "Sumi", "Tim", "O'Neil, Cy", "Max", "Ida", "Dean"]

# Headings of player 1's and player 2's scores. These say who is who, so they may be swapped.
IN_EITHER_ORDER = [
    ("Score 1", "Score 2"),
    ("Player 1", "Player 2"),
    ("P1", "P2"),
    ("p1_score", "p2_score"),
    ("Player one points", "Player two points"),
    ("Score A", "Score B"),
    ("Punkte 1", "Punkte 2"),
    ("Your score", "Their score"),
    ("Your score (out of 26)", "Other score"),
    ("my_score", "bot_score"),
    ("Me", "Computer"),
    ("What was your score?", "What was your partner's score?"),
    ("Player 1 total", "Player 2 total"),
    ("Total score 1", "Total score 2"),
    ("Team 1", "Team 2"),
]
IN_PLAYER_ORDER = [
    ("Noah", "Emma"),
    ("Timea", "Sumi"),
    ("Score", "Score"),
    ("Wins", "Losses"),
    ("Rounds won", "Rounds lost"),
    ("Red points", "Blue points"),
    ("Home", "Away"),
    ("Mine", "Yours"),
    ("Team Red", "Team Blue"),
    ("Joueur gauche", "Joueur droit"),
]
# Other columns: their headings, and a function that gives a cell from the random generator r, the
# row's number n, and the game's scores a and b.
OTHERS = [
    (["Name", "Player 1 name", "Student", "Nom"], lambda r, n, a, b: r.choice(NAMES)),
    (["Pair", "Group", "Table"], lambda r, n, a, b: f"Pair {n}"),
    (["Pair", "Players", "Seats"], lambda r, n, a, b: f"{2 * n - 1}-{2 * n}"),
    (["Game", "#", "No.", "game_id", "ID", "Trial", ""], lambda r, n, a, b: n),
    (["Table", "Group number", "Period", "Class"], lambda r, n, a, b: r.randint(1, 6)),
    (["Time", "Start time", "Uhrzeit"], lambda r, n, a, b: f"10:{r.randint(10, 16)}"),
    (["Timestamp", "Horodateur"], lambda r, n, a, b: f"2026/09/01 10:{n + 10}:00"),
    (["Date"], lambda r, n, a, b: "9-12"),
    (["Wars", "Ties", "Draws", "Égalités", "Tied points"], lambda r, n, a, b: 26 - a - b),
    (["Total", "Total points", "Sum", "Summe"], lambda r, n, a, b: a + b),
    (["score_difference", "Margin", "Point diff"], lambda r, n, a, b: a - b),
    (["Winner", "Result"], lambda r, n, a, b: 0 if a == b else 1 if a > b else 2),
    (["Winning score", "High score"], lambda r, n, a, b: max(a, b)),
    (["Age", "Minutes"], lambda r, n, a, b: r.randint(9, 16)),
    (["Age", "Alter"], lambda r, n, a, b: r.choice([12, 13])),
    (["Age"], lambda r, n, a, b: r.choice([14, 15, 15])),
    (["Grade", "Year"], lambda r, n, a, b: 10),
    (["Grade"], lambda r, n, a, b: r.randint(9, 12)),
    (["Notes", "Comments"], lambda r, n, a, b: r.choice(["", "", "total luck", "led 5-3", "ok"])),
]
TITLES = [["War results"], ["Period 3", "Ms Lee"], ["Class", 7], ["Room 12", "2026-09-01"], []]
FOOTERS = ["Total", "Average", "MEAN", "Totals:"]


def sheet(chance, scores):
    """Lay out these scores at random. Return the rows, and the letters of the score columns."""
    pair = chance.choice(IN_EITHER_ORDER + IN_PLAYER_ORDER)
    columns = [[title, *(score[i] for score in scores)] for i, title in enumerate(pair)]
    if chance.random() < 0.2:
        dash = chance.choice(["-", " - ", "–", ":", " to "])
        title = chance.choice(["Score", "Result", "Final score", "Ergebnis"])
        columns = [[title, *(f"{a}{dash}{b}" for a, b in scores)]]
    wanted = list(columns)
    if pair in IN_EITHER_ORDER and chance.random() < 0.2:
        columns.reverse()
    for titles, cell in chance.sample(OTHERS, chance.randint(0, 4)):
        cells = [cell(chance, n, a, b) for n, (a, b) in enumerate(scores, start=1)]
        columns.insert(chance.randint(0, len(columns)), [chance.choice(titles), *cells])
    places = [next(i for i, c in enumerate(columns) if c is column) for column in wanted]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if places[0] > 0 and places[-1] > 0 and chance.random() < 0.3:
        rows.append([chance.choice(FOOTERS), *(12 if c in places else "" for c in range(1, 7))])
    titles = chance.sample(TITLES, chance.choice([0, 0, 1, 2]))
    return titles + rows, tuple("ABCDEF"[place] for place in places)


SPELLINGS = [
    str,
    lambda card: str(card).lower(),
    lambda card: card.name.title(),
    lambda card: str(card).replace("10", "T"),
    lambda card: card.suit + RANK_LABELS[card.rank],
    lambda card: RANK_LABELS[card.rank] + SUIT_SYMBOLS[card.suit][0] + "\ufe0f",
    lambda card: f"{RANK_LABELS[card.rank]} of {SUIT_NAMES[card.suit]}",
    lambda card: wl.new_deck().index(card) + 1,
]
RANKS = [lambda c: c.rank, lambda c: RANK_LABELS[c.rank], lambda c: RANK_NAMES[c.rank].title()]
SUITS = [lambda c: c.suit, lambda c: SUIT_NAMES[c.suit], lambda c: SUIT_SYMBOLS[c.suit][0]]
SUITS += [lambda c: "CSHD".index(c.suit) + 1]


def deck(chance):
    """Rows of cells, and the deck in them."""
    cards = wl.Hand(chance.sample(list(wl.new_deck()), 52))
    words = list(map(chance.choice(SPELLINGS), cards))
    rank, suit = chance.choice(RANKS), chance.choice(SUITS)
    hands = chance.choice([("hand1", "hand2"), ("Hand 1", "Hand 2"), ("Player 1", "Player 2")])
    halves = list(zip(words[:26], words[26:], strict=True))
    width = chance.choice([4, 10, 13, 26, 52])
    lines = [words[start : start + width] for start in range(0, 52, width)]
    heading, rows = chance.choice(
        [
            (["Card"], [[word] for word in words]),
            (["No", "Card"], list(enumerate(words, start=chance.randint(0, 1)))),
            (["Rank", "Suit"], [[rank(c), suit(c)] for c in cards]),
            (["#", "Suit", "Value"], [[n, suit(c), rank(c)] for n, c in enumerate(cards, 1)]),
            (["Card", "Value"], [[str(c), c.rank] for c in cards]),
            (["Name", "Rank", "Suit"], [[c.name, rank(c), suit(c)] for c in cards]),
            ([], [[f"{n}. {word}"] for n, word in enumerate(words, start=1)]),
            ([], lines),
            ([], [[" ".join(map(str, line))] for line in lines]),
            ([], [[f"deck = {words}"]]),
            ([], [hands, *halves]),
            ([], [row[::-1] for row in [hands, *halves]]),
            ([], [[f"{a} {b}"] for a, b in [hands, *halves]]),
            ([], [["#", *hands], *([n, *row] for n, row in enumerate(halves, start=1))]),
            ([], [[hands[0], *words[:26]], [hands[1], *words[26:]]][:: chance.choice([1, -1])]),
            ([], [[word] for word in [hands[0], *words[:26], hands[1], *words[26:]]]),
            ([], [[f"{hands[0]}: {words[:26]}"], [f"{hands[1]}: {words[26:]}"]]),
        ]
    )
    titles = chance.sample([["Our shuffled deck"], ["% seed 7"], ["Period 3"], []], 2)
    above = titles[: chance.randint(0, 2)] + [heading] * chance.randint(0, 1)
    return above + rows + [["Shuffled by Ana"]] * chance.randint(0, 1), cards


def saved(rows, way):
    """The bytes of a workbook, or of text with this delimiter."""
    if way == "xlsx":
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        book.save(file)
        return file.getvalue()
    text = io.StringIO()
    csv.writer(text, delimiter=way).writerows(rows)
    return text.getvalue().encode()
