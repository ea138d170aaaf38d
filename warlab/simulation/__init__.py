"""Many games at once: simulate and tally, their results, and the fast engine behind them."""
