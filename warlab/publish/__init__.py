"""Handing out a course, as a folder or a web site, and marking the work that is handed in."""
