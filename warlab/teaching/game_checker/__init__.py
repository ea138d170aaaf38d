"""`check_game`: testing a student's own game of War."""
