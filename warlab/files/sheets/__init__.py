"""Reading the scores of games played with real cards, from a class's spreadsheet.

`reader` ties the steps together: `headings` finds the row of headings, `score_columns` chooses
the columns, and `suspect_rows` decides which rows count. `load_scores`, `dataframes` and the
scoreboard all go through it.
"""
