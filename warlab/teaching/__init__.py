"""Checks of what students write: the exercises, and a whole game of their own."""
