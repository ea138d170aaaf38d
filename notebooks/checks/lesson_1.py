"""Checks for lesson 1: the classroom game. This file gives the answers away."""

import ast

import warlab as wl
from warlab.teaching.cell_source import calling_cell

from .expect import expect_value


def fifth_card(answer: object) -> str:
    """Check 1.1: the fifth card of the unshuffled deck."""
    assert not isinstance(answer, wl.Hand), (
        "That is a hand of cards. For one card, put one position in the brackets, with no colon."
    )
    assert isinstance(answer, wl.Card), (
        "The answer should be a card: write deck, and a position in [brackets]."
    )
    from_zero = "Python counts from 0: the first card is deck[0], and the second is deck[1]."
    sixth = (wl.new_deck()[5], f"That is the sixth card. {from_zero}")
    expect_value(answer, wl.new_deck()[4], f"Pick from the unshuffled deck. {from_zero}", [sixth])
    return "The fifth card is at position 4."


def score_by_hand(answer: object) -> str:
    """Check 1.2: `score1` after five rounds, worked out by hand."""
    mistakes = [
        (4, "Look at the third round, 3 against 3. A tie scores nothing."),
        (1, "That is score2. score1 goes up when the number from A is the greater."),
        (2, "14 is the ace, and it is greater than 2."),
    ]
    expect_value(answer, 3, "Compare 9 with 4, 14 with 2, and so on. Count A's wins.", mistakes)
    return "A wins three rounds and B wins one. The tie scores nothing."


def count_ties(answer: object) -> str:
    """Check 1.3: the number of ties in a given deal."""
    assert not isinstance(answer, bool), (
        "That is one yes or no, not a count. Compare card by card, in a loop."
    )
    _expect_sound_counter(calling_cell())
    # Many different mistakes give the same count, so the hint asks questions.
    hint = (
        "Does your loop compare C[i] == D[i], and not A and B? Do ties = 0 and i = 0 come before"
        " it? Does it go on while i < 26?"
    )
    every_round = (
        "That counts every round. Does the if compare C[i] with D[i], and not the same two cards"
        " each time? Is the line that adds 1 indented, so that it is under the if?"
    )
    expect_value(answer, 5, hint, [(26, every_round)])
    return "Five of the 26 rounds are ties."


def _expect_sound_counter(cell: str) -> None:
    """Look in the cell's source for mistakes with `ties` that its final value doesn't reveal."""
    try:
        tree = ast.parse(cell)
    except SyntaxError:  # a cell may hold IPython's commands as well as Python
        return
    lines = {ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.stmt)}
    assert "ties + 1" not in lines, (
        "ties + 1 works out a sum, but doesn't keep it. Write ties = ties + 1."
    )
    assert "ties = +1" not in lines, (
        "Python reads ties =+ 1 as ties = +1, which sets it to 1. Write ties = ties + 1."
    )
    # The first round is a tie, so starting both ties and i at 1 gives the right count by accident.
    assert "ties = 1" not in map(ast.unparse, tree.body), (
        "Before the loop, no ties have been found, and the first card is at position 0."
        " Start with ties = 0 and i = 0."
    )


def take_all_rounds(answer: object) -> str:
    """Check 1.4: the length of the take-all game with seed 12."""
    assert not isinstance(answer, wl.Game), (
        "That is the whole game. Put .rounds after it to get its length."
    )
    game = wl.play("take_all", seed=12)
    mistakes = [
        (26, 'That is the classroom game. Play "take_all".'),
        (
            wl.play("take_all", seed=7).rounds,
            "That is the game with seed 7. Change the seed to 12.",
        ),
        (game.flips, "Those are its flips. A war takes several flips, but is one round."),
    ]
    hint = (
        "Use wl.play as above, and then .rounds. Did you give it seed=12? Without a seed, every"
        " game is different."
    )
    expect_value(answer, game.rounds, hint, mistakes)
    return "Lengths vary a lot. Lesson 5 finds out why."


EXERCISES = {
    "1.1": fifth_card,
    "1.2": score_by_hand,
    "1.3": count_ties,
    "1.4": take_all_rounds,
}
