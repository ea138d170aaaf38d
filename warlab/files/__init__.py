"""Reading and writing files: decks, class sheets, saved games, and warlab's sample data."""
