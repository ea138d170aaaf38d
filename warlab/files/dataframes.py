"""The charts' way into `sheets.dataframes`."""

from typing import Any

from warlab.files.sheets.dataframes import frame_scores, frame_values, is_frame, own_headings

__all__ = ["frame_rows", "is_frame", "own_headings"]


def frame_rows(given: Any, most_columns: int) -> list[list[Any]]:
    """Return a row of numbers for each game."""
    if most_columns == 2 and given.ndim == 2 and given.shape[1] >= 2:
        return frame_scores(given)
    return [[value] for value in frame_values(given)]
