"""Views: text, card art, plots and widgets. They show results, and never decide who won."""
