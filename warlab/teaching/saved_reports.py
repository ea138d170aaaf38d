"""What a report stores in a notebook for `warlab marks`, and how that is read back.

A displayed report stores its exercise, its result, and a fingerprint (a hash) of each cell that
the answer came from. If one of those cells is edited afterwards, its fingerprint no longer matches.
This catches an answer that was changed and not checked again. It can't catch a forged notebook.
"""

import hashlib
import re
import symtable
import sys
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

METADATA_KEY = "warlab_report"  # in the metadata of the report's output
RESULTS = ("right", "not yet", "not tried")


class SavedReport(NamedTuple):
    """A report that was found among a notebook's saved outputs.

    Attributes:
        exercise: The exercise's number, the name of a teacher's check, or the name of the
            function that was given to `check_game`.
        result: One of RESULTS.
        edited: True if a cell that the answer came from was changed or deleted after the check.
        cell: The position of the cell that shows the report.
        output: The position of the report among that cell's outputs.
    """

    exercise: str
    result: str
    edited: bool
    cell: int
    output: int


def saved_reports(cells: Sequence[Mapping[str, Any]]) -> list[SavedReport]:
    """Return the reports stored in a notebook's cells, in order, without running any code.

    Reports that were printed, or saved by warlab 1.1, store nothing and are not returned.
    """
    code_cells = [cell for cell in cells if cell.get("cell_type") == "code"]
    present = [fingerprint("".join(cell.get("source", ""))) for cell in code_cells]
    reports = []
    for cell_position, cell in enumerate(cells):
        for output_position, output in enumerate(cell.get("outputs", [])):
            # Skip damaged metadata. The pattern [_, *_] matches any list that isn't empty.
            match output.get("metadata", {}).get(METADATA_KEY):
                case {"exercise": str(name), "result": result, "cells": [_, *_] as checked} if (
                    result in RESULTS
                ):
                    edited = not all(each in present for each in checked)
                    reports.append(
                        SavedReport(name, result, edited, cell_position, output_position)
                    )
    return reports


def fingerprint(source: str) -> str:
    """Return a short hash of a cell, ignoring blank lines, comment lines and trailing spaces."""
    lines = [line.rstrip() for line in source.splitlines()]
    code = "\n".join(line for line in lines if line and not line.lstrip().startswith("#"))
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]


def fingerprints_of_answer(call: str) -> tuple[str, ...]:
    """Return the fingerprints of the cells that an answer came from, or () outside a notebook.

    Those are the running cell and, for each name in `call` (the source of the call to the check),
    the most recently run cell that defines it.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return ()
    history = shell.history_manager.input_hist_raw  # every cell that has been run, oldest first
    cells = [history[-1]]
    wanted = set(re.findall(r"\w+", call))
    for cell in reversed(history):
        # The quick search of the text saves parsing cells that can't define any of the names.
        if any(name in cell for name in wanted) and (found := wanted & _names_defined_by(cell)):
            cells.append(cell)
            wanted -= found
    return tuple(dict.fromkeys(map(fingerprint, cells)))


def _names_defined_by(cell: str) -> set[str]:
    """Return the global names that a cell assigns, or defines with `def` or `class`."""
    python = re.sub(r"^[%!].*", "", cell, flags=re.MULTILINE)  # without IPython's magic lines
    try:
        with warnings.catch_warnings(action="ignore"):  # the student has already seen them
            symbols = symtable.symtable(python, "<cell>", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return set()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
