"""Matches, names and errors as sentences in the player's language. It needs no browser."""
