"""War as beginners write it, for test_watch_scripts.py. Importing one of these would play it."""

collect_ignore_glob = ["*.py"]
