import builtins
import cProfile
import re
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from runpy import run_path
from time import sleep as pause
from unittest.mock import Mock

import pytest

from tests.support.needs import python
from warlab import WarlabError
from warlab.user_code import guard
from warlab.user_code.guard import Guard, StudentError, Typist, call_guarded


def endless():
    while True:
        print("flood " * 100)


def on_the_spot():
    while True: pass  # noqa: E701  # fmt: skip


def stubborn():
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722
            pass


def recursive():
    return recursive()


def catches_recursion():
    while True:
        try:
            recursive()
        except RecursionError:
            while True:
                pass


def unfinished():
    return ...


def hoards():
    seen, cards = [], [2] * 100_000
    while True:
        seen.append(cards[:])


def greedy():
    cards = [1]
    while True:
        cards += cards


def busy():
    while True:
        sum(range(1_000_000))


class UnspeakableError(Exception):
    def __str__(self):
        return self.missing


def fails_twice():
    raise UnspeakableError


def asks_for_a_number():
    while True:
        try:
            return int(input("Your card? "))
        except:  # noqa: E722
            print("Try again.")


def settings():
    hooks = sys.gettrace(), sys.getprofile(), sys.getrecursionlimit(), tracemalloc.is_tracing()
    return *hooks, sys.stdout, builtins.input


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (endless, "never finished"),
        (on_the_spot, "never finished"),
        (stubborn, "never finished"),
        (recursive, "RecursionError"),
        (catches_recursion, "never finished"),
        (greedy, "filling memory"),
        (hoards, "filling memory"),
        (lambda: unfinished() + 1, "calls unfinished, which still returns the three dots"),
        (lambda: exit(), r"called exit\(\) at line"),
        (lambda: input("Your card?"), "nobody is there"),
        (lambda: sys.exit(1), "called exit.*use `return`"),
        (lambda: [][0], r"line \d+ .* IndexError"),
        (lambda: [].append[5], "round brackets"),
        (fails_twice, r"with UnspeakableError\.$"),
        (lambda: {}[10**5000], r"with KeyError\.$"),
    ],
)
def test_each_failure_is_described_and_pythons_settings_are_restored(
    function, words, capsys, monkeypatch
):
    monkeypatch.setattr(guard, "MAX_SECONDS", 600)
    before = settings()
    with pytest.raises(StudentError, match=words):
        call_guarded(function, steps=20_000)
    assert settings() == before
    assert capsys.readouterr().out == ""


def test_a_typist_types_its_lines_and_then_presses_enter():
    run = Guard(100, typist := Typist(["ten", "10"]))
    assert run.call(asks_for_a_number) == 10 and typist.unanswered is None
    assert run.printed.getvalue() == "Your card? ten\nTry again.\nYour card? 10\n"
    assert Guard(100, typist).call(lambda: input("Ready?")) == "" and typist.unanswered == "Ready?"


def test_a_mock_that_runs_out_of_lines_is_a_plain_report():
    with pytest.raises(StudentError, match=r"^called input\(\) again"):
        Guard(10_000, Mock(side_effect=["ten"])).call(asks_for_a_number)


def test_a_function_with_few_but_slow_lines_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.1)
    with pytest.raises(StudentError, match="still busy"):
        call_guarded(busy)


def test_sleeping_is_skipped_however_sleep_was_imported():
    def sleeps():
        from time import sleep as local_sleep

        for each in (time.sleep, pause, local_sleep):
            each(-1)  # the real function refuses a negative time

    call_guarded(sleeps)
    assert pause is time.sleep is guard.real_sleep


def test_another_thread_still_sleeps_during_a_guarded_call():
    with ThreadPoolExecutor() as pool:
        assert call_guarded(lambda: pool.submit(time.sleep, -1).exception()) is not None


def test_a_dict_of_inputs_answers_by_words_in_the_prompt_or_the_line_above():
    def asks():
        answers = [input("Round 1: FLIP again?"), input("Flip?"), input("Your name, 1?")]
        print("Play", "again?")
        return [*answers, input("> ")]

    typist = Typist({"flip": "y", "Again": "no"})
    assert Guard(100, typist).call(asks) == ["y", "y", "", "no"]
    assert 'add "Your name": "..." to your inputs' in typist.advice()


@pytest.mark.parametrize(
    ("inputs", "advice"),
    [((), 'add inputs={"Flip": "..."}'), (["y"], "had run out"), (["y", "y"], "^$")],
)
def test_the_advice_fits_the_inputs_that_were_given(inputs, advice):
    Guard(100, typist := Typist(inputs)).call(lambda: [input("Flip? (y or n)") for _ in "12"])
    assert re.search(advice, typist.advice())


@pytest.mark.parametrize("inputs", ["yes", [1], {"Flip": 1}, {1: "y"}, {"y"}, None])
def test_other_inputs_are_refused(inputs):
    with pytest.raises(WarlabError, match="inputs can't be"):
        Typist(inputs)


@pytest.mark.parametrize("function", [lambda: exit(), recursive])
def test_the_users_profiler_keeps_running(function):
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        with pytest.raises(StudentError):
            call_guarded(function)
        afterwards()
    assert afterwards.__code__ in [entry.code for entry in profile.getstats()]

    sys.setprofile(hook := lambda *_: None)
    with pytest.raises(StudentError):
        call_guarded(function)
    still_set = sys.getprofile()
    sys.setprofile(None)
    assert still_set is hook


@pytest.mark.slow
def test_the_debuggers_warning_is_not_taken_for_the_students_output():
    pytest.importorskip("debugpy")
    printed, errors = python(
        "import debugpy._vendored.force_pydevd, pydevd_tracing, sys\n"
        "from warlab.user_code.guard import Guard\n"
        "pydevd_tracing.replace_sys_set_trace_func()\n"
        "guard = Guard(100); guard.call(lambda: print('mine'))\n"
        "print(guard.printed.getvalue(), end='')\n"
        "(lambda: sys.settrace(None))()"
    )
    assert printed.split() == ["mine"]
    # The last line shows that debugpy does warn here. From Python 3.12 on, it never does.
    assert errors.count("PYDEV DEBUGGER WARNING") == (sys.version_info < (3, 12))


def test_ctrl_c_gets_through():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        call_guarded(interrupted)


def test_a_function_may_catch_its_recursion_error_and_go_on():
    def recovers():
        try:
            recursive()
        except RecursionError:
            return "went on"

    assert call_guarded(recovers) == "went on"


def test_a_folder_that_is_only_named_like_a_library_holds_student_code(tmp_path):
    path = tmp_path / "war-packages" / "game.py"
    path.parent.mkdir()
    path.write_text("def game():\n    for _ in range(10_000):\n        pass\n")
    with pytest.raises(StudentError, match="never finished"):
        call_guarded(run_path(path)["game"], steps=100)


def test_a_slow_import_and_a_busy_computer_are_not_held_against_the_student(tmp_path, monkeypatch):
    clock = {"wall": 0, "work": 0}
    monkeypatch.setattr(time, "perf_counter", lambda: clock["wall"])
    monkeypatch.setattr(time, "process_time", lambda: clock["work"])
    (tmp_path / "big_library.py").touch()
    monkeypatch.syspath_prepend(tmp_path)

    def game(work):
        clock.update(wall=clock["wall"] + 10, work=clock["work"] + work)
        return 1

    def imports():
        return __import__("big_library") and clock.update(wall=100, work=100)

    assert call_guarded(imports) is None
    assert call_guarded(game, 0.7) == 1
    with pytest.raises(StudentError, match="still busy"):
        call_guarded(game, 5)


def test_an_error_names_the_helper_that_its_line_is_in():
    def top_card(pile):
        return pile[0]

    with pytest.raises(
        StudentError, match=r"line \d+ of test_guard.py in top_card \(return pile\[0\]\)"
    ):
        call_guarded(lambda: top_card([]))


def test_an_undefined_name_gets_advice_for_a_file_or_for_a_cell():
    with pytest.raises(StudentError, match=r"that test_guard\.py defines or imports it"):
        call_guarded(lambda: missing)  # noqa: F821
    with pytest.raises(StudentError, match=r"line 1 in <lambda> with .* run the cell that defines"):
        call_guarded(eval("lambda: missing"))


def test_the_guard_needs_no_psutil():
    loaded, _ = python(
        "import sys, warlab.user_code.guard as g; g.call_guarded(int); print(*sys.modules)"
    )
    assert "psutil" not in loaded.split()
