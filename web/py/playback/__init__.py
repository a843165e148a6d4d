"""Where a match comes from, and which of its steps is shown to whom. It needs no browser."""
