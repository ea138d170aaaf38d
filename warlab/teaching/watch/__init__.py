"""`watch`: stepping through a student's program."""
