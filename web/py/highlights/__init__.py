"""What happened in a step that is worth telling, read from the views before and after it."""

from .plugin import Highlight, highlights, kinds, of_match

__all__ = ["Highlight", "highlights", "kinds", "of_match"]
