"""Charts of hands, games and simulations, drawn with matplotlib."""
