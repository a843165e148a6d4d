"""The guided first round of a game: its script, and a player's way through it."""
