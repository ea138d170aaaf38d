"""`warlab export --live`: a site on which the lessons run in the student's browser.

Start reading at build.py. The folder in_browser/ holds the code that runs in the browser.
"""
