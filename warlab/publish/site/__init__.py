"""Notebooks as web pages: a course's site for `warlab export`, and a page to hand in."""
