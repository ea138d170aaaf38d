"""The code that the watch widget lists, and where a click on each line leads."""

import pytest

import warlab as wl

PROGRAM = '''class Pile:
    size = 2
    @staticmethod
    def top(cards):
        """The top card."""
        return cards[0]
    def unused(self):
        pass
def rare():
    return 1
for turn in range(1000):
    if turn < 0:
        print("never")
    else:
        Pile.top([
            13,
        ])
    if turn == 500:
        rare()
'''


@pytest.fixture
def click(script, few_steps):
    """A function that gives the lines to which a click can lead, or the sentence that it gets."""
    view = wl.watch(script(PROGRAM))

    def follow(text):
        (line,) = [line for line in view._run["listings"][0]["lines"] if text in line["text"]]
        found = line["click"]
        return found if isinstance(found, str) else {view.steps[index].line for index in found}

    return follow


def test_a_click_leads_to_a_step_or_gets_a_true_sentence(click):
    assert click("def top") == click("@static") == click("The top card") == {6}
    assert click("size = 2") == {1}
    assert click("else:") == click("13,") == {15, 16}
    assert click("never") == "Line 13 was never run."
    assert click("def unused") == "This function was never called."
    assert click("return 1") == "Line 10 was run only in the steps that are left out."
    assert click("def rare") == "This function was called only in the steps that are left out."


def test_comments_to_the_right_of_the_code_are_left_out(script):
    text = "# Setup\nx = '#1'  # x = 1;\n          # end\n# Play\ny = 2\n"
    lines = wl.watch(script(text))._run["listings"][0]["lines"]
    assert [line["text"] for line in lines] == ["# Setup", "x = '#1'", "", "# Play", "y = 2"]
