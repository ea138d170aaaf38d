"""Tools for students' own code: `check`, `check_game` and `watch`."""
