"""`warlab export`: a course as web pages, and a student's notebook as one page."""
