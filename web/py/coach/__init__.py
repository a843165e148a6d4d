"""The coach: a verdict on each decision of a match, and the reason for it. It gets only views."""

from .reviewing import accuracy, deeper_look, luck, review
from .verdict import MARKS, Luck, Reason, Verdict

__all__ = ["MARKS", "Luck", "Reason", "Verdict", "accuracy", "deeper_look", "luck", "review"]
