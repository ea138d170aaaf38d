"""Playing many games: `simulate`, `tally` and `compare`, and the fast engine behind them."""
