"""A group's cup: its tab, and what it adds to its tables."""
