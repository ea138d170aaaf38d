"""`check`: exercises that check themselves."""
