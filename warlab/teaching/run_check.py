"""The steps that `check` and `check_game` share, before and after judging an answer."""

import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace

from warlab.teaching.cell_source import source_of_call
from warlab.teaching.report import Report
from warlab.teaching.saved_reports import fingerprints_of_answer
from warlab.teaching.source_files import stale_function_warning
from warlab.user_code.guard import is_student_code

MAX_WARNINGS = 3  # in one report


def run_check(
    judge: Callable[[], Report], *, exercise: str, checked: list[object], not_yet: str
) -> Report:
    """Call `judge` and complete its report, unless a file was edited after it was imported.

    Args:
        judge: Judges the answer.
        exercise: The exercise's name, under which `warlab marks` lists the result.
        checked: The answer and any other code of the user's that the verdict depends on.
        not_yet: The first line of the report if the code is out of date.

    Returns:
        The report, with any warnings that Python gave, and with what `warlab marks` needs.
    """
    call = source_of_call()
    # An answer such as `my_answers.total` is just a number, which doesn't say what module it came
    # from. So look in the text of the call for module names: the words that come before a dot.
    modules = [sys.modules.get(name) for name in re.findall(r"(\w+)\.", call)]
    if warning := stale_function_warning(*checked, *modules):
        report = Report(False, f"{not_yet}\n{warning}")
    else:
        # The guard hides stderr, where Python would have printed the warnings.
        with warnings.catch_warnings(record=True) as caught:
            report = judge()
        notes = list(dict.fromkeys(map(_describe_warning, caught)))[:MAX_WARNINGS]
        report = replace(report, text="\n".join([report.text, *notes]))
    return replace(report, exercise=exercise, _fingerprints=fingerprints_of_answer(call))


def _describe_warning(warning: warnings.WarningMessage) -> str:
    where = f" at line {warning.lineno}" if is_student_code(warning.filename) else ""
    return f"Python gave a {warning.category.__name__}{where}: {str(warning.message)[:200]}"
