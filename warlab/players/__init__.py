"""Games in which players choose their cards: duels, strategies and tournaments."""
