from __future__ import annotations


class CafeError(OSError):
    """Told to the operator in one line, with no traceback, as the system's own errors are."""
