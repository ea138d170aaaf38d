"""`warlab marks`: who got which exercise right, read from a folder of handed-in work."""
