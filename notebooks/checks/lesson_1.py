"""The checks of lesson 1: the classroom game. Beware: this file holds answers."""

import warlab as wl

from .expect import expect_value


def fifth_card(answer: object) -> str:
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
    slips = [
        (4, "Look at the third round, 3 against 3. A tie scores nothing."),
        (1, "That is score2. score1 goes up when the number from A is the greater."),
        (2, "14 is the ace, and it is greater than 2."),
    ]
    expect_value(answer, 3, "Compare 9 with 4, 14 with 2, and so on. Count A's wins.", slips)
    return "A wins three rounds and B wins one. The tie scores nothing."


def count_ties(answer: object) -> str:
    assert not isinstance(answer, bool), (
        "That is one yes or no, not a count. Compare card by card, in a loop."
    )
    # Many slips give the same count, so the hint only asks.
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


def take_all_rounds(answer: object) -> str:
    assert not isinstance(answer, wl.Game), (
        "That is the whole game. Put .rounds after it to get its length."
    )
    game = wl.play("take_all", seed=12)
    slips = [
        (26, 'That is the classroom game. Play "take_all".'),
        (
            wl.play("take_all", seed=7).rounds,
            "That is the game with seed 7. Change the seed to 12.",
        ),
        (game.flips, "Those are its flips. A war takes several flips, but is one round."),
    ]
    expect_value(answer, game.rounds, "Use wl.play as above, and then .rounds.", slips)
    return "Lengths vary a lot. Lesson 5 finds out why."


EXERCISES = {
    "1.1": fifth_card,
    "1.2": score_by_hand,
    "1.3": count_ties,
    "1.4": take_all_rounds,
}
