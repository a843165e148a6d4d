"""An evening of matches for more people than seats. It needs no browser."""
