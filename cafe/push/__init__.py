"""Web Push: `worker.push.notify(player, Notice(...))` reaches a player while Joodi is closed."""

from .notice import Notice
from .notifier import Notifier

__all__ = ["Notice", "Notifier"]
