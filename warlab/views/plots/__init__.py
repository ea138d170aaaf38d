"""Hands, games and results as matplotlib figures."""
