"""`check`, which judges the answer to an exercise."""
