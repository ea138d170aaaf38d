"""The words on a watched run's last step: how it ended, and what the student can do next."""

from itertools import pairwise

from warlab.teaching.source_files import stale_code_warning
from warlab.teaching.watch.introspection import MAX_CHARACTERS, as_text
from warlab.teaching.watch.recorder import Recorder
from warlab.user_code.guard import ENDLESS, SLOW

NOT_WRITTEN = (
    "Your function still returns the three dots. Write your own lines in their place, run that"
    " cell, and then run this one again."
)
# What an empty answer to input() leaves in an error, as in int("") or answer[0].
SIGNS_OF_AN_EMPTY_ANSWER = ("''", "string index")


def describe_ending(run: Recorder) -> str:
    """Return a few sentences on how the run ended."""
    sentences = [_outcome(run)]
    for earlier, later in pairwise(step.number for step in run.kept):
        if later > earlier + 1:
            sentences.append(f"Steps {earlier + 1:,} to {later - 1:,} are left out.")
    # Add any advice about `inputs=`, unless the program raised an error that is unrelated to input.
    raised = run.failure and not run.stop_reason
    if not raised or any(sign in run.failure for sign in SIGNS_OF_AN_EMPTY_ANSWER):
        sentences.append(run.typist.advice())
    if run.seed is not None:
        sentences.append(f"To repeat this run, add seed={run.seed}.")
    sentences.append(edited_file_warning(run))
    return " ".join(filter(None, sentences))


def edited_file_warning(run: Recorder) -> str:
    """Return a warning if the program's file was edited after it was imported, or else ""."""
    return stale_code_warning({step._code for step in run.kept})


def _outcome(run: Recorder) -> str:
    if run.stop_reason in (ENDLESS, SLOW):  # it may be endless, or just long, so don't say which
        return f"Your {run.kind} was still running when watch stopped it."
    if run.failure:
        return f"Your {run.kind} {run.failure}"
    if run.result is ...:
        return NOT_WRITTEN
    if run.kind == "function":
        return f"Your function returns {as_text(run.result)}."
    if last_line := run.printed.text().strip().split("\n")[-1]:
        return f'Your {run.kind} prints "{last_line[:MAX_CHARACTERS]}", and is done.'
    return f"Your {run.kind} is done."
