"""The table server. It has no seat, no clock and no I/O: see `TableServer.handle`."""

from __future__ import annotations

from .config import ServerConfig
from .outcome import BotTask, Outcome
from .table_server import TableServer

__all__ = ["BotTask", "Outcome", "ServerConfig", "TableServer"]
