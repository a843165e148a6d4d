"""Simple players that the bots are measured against."""
