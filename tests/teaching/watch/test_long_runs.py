"""`watch` keeps the start and the end of a long run: both its steps and its output."""

import pytest

import warlab as wl
from warlab.teaching.watch.printed_output import GAP_NOTICE, PrintedOutput
from warlab.teaching.watch.recorder import MAX_STEPS
from warlab.teaching.watch.widget_data import StepData
from warlab.user_code.guard import MAX_PRINTED


def count_to(last):
    number = 0
    while number != last:
        number += 1
    return number


def test_a_late_crash_keeps_the_steps_that_lead_up_to_it(script):
    view = wl.watch(
        script("pile = [13, 5]\nfor turn in range(4000):\n    pass\n" + "pile.pop()\n" * 3)
    )
    numbers = [step.number for step in view.steps]
    assert numbers == [*range(MAX_STEPS // 2), *range(8_006 - MAX_STEPS // 2, 8_006)]
    assert [step.variables["pile"] for step in view.steps[-4:]] == [[13, 5], [13], [], []]
    assert "IndexError" in repr(view) and "Steps 2,500 to 5,505 are left out." in repr(view)
    previous = [StepData(*step).previous for step in view._run["steps"][2_499:2_502]]
    assert previous == [2_498, -1, 2_500]  # no change is marked across the gap


@pytest.mark.parametrize(("last", "is_whole"), [(998, True), (999, False)])
def test_a_run_is_cut_only_if_it_has_too_many_steps(few_steps, last, is_whole):
    view = wl.watch(count_to, last)
    assert len(view.steps) == 2_000 and ("left out" not in repr(view)) == is_whole
    assert view.result == view.steps[-1].variables["number"] == last


def test_an_endless_loop_keeps_its_first_and_last_steps_and_says_so(few_steps):
    view = wl.watch(count_to, -1)
    assert view.steps[5].variables["number"] == 2 and view.steps[-9].variables["number"] > 4_900
    assert view.result is None and "still running" in repr(view) and "left out" in repr(view)


def test_if_copying_takes_too_long_the_run_still_ends(few_steps, monkeypatch):
    monkeypatch.setattr("warlab.teaching.watch.recorder.MAX_COPYING_SECONDS", -1)
    view = wl.watch(count_to, 2_000)
    assert [step.number for step in view.steps] == [*range(1_000), 4_003]
    assert view.steps[-1].variables["number"] == 2_000 and "1,000 to 4,002 are left" in repr(view)


@pytest.mark.parametrize("width", [40, 200])
def test_the_winner_is_kept_after_3000_lines_of_output(script, width):
    text = f"for turn in range(3000): print(str(turn).ljust({width}))\nprint('Ana wins')\n"
    view = wl.watch(script(text))
    printed = view._run["printed"]
    assert printed.startswith("0 ") and printed.endswith("2999".ljust(width) + "\nAna wins\n")
    assert (GAP_NOTICE in printed) == (printed.count("\n") < 3_000) == (width == 200)
    assert printed[StepData(*view._run["steps"][-2]).printed :] == "Ana wins\n"
    assert 'prints "Ana wins"' in repr(view)


def test_one_huge_print_is_cut_too():
    output = PrintedOutput()
    output.write("a" * MAX_PRINTED + "b" * 5 * MAX_PRINTED + "c" * MAX_PRINTED)
    output.write("d")
    assert output.text() == "a" * MAX_PRINTED + GAP_NOTICE + "c" * MAX_PRINTED + "d"
    assert output.text()[: output.position_in_text(3 * MAX_PRINTED)].endswith(GAP_NOTICE)
