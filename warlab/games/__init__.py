"""The games in plain Python. Start with classroom.py, then take_all.py; play.py runs them."""
