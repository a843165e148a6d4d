"""The score of a match that is played with real tiles, cards or dice. It needs no browser."""
