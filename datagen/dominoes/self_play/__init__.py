"""Self-play in C, which teaches level 6's nets."""
