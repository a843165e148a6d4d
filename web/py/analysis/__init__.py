"""The analysis board: a line of play from any position, and positions that are being set up."""
