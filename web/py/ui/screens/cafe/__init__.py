"""Screens that need the café, and the page's connection to it."""
