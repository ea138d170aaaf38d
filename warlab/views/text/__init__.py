"""Games, rules and results as sentences and small tables."""
