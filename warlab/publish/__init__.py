"""Handing out the lessons: as a working folder, in JupyterLab, and as a static site."""
