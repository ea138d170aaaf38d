"""`warlab export --live`: the lessons, running in the student's browser."""
