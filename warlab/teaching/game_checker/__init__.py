"""`check_game`, which tests a student's own game of War. Start reading at check_game.py."""
