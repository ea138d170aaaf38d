"""Keeps nbval from running the handed-in notebook, which is only data for the tests."""

collect_ignore = ["saved_by_1_1"]
