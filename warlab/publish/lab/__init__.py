"""`warlab lab`: a working folder of lessons, opened in JupyterLab."""
