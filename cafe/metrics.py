"""What Prometheus can read, on a port of its own."""

from __future__ import annotations

from prometheus_client import Counter, Gauge, Histogram

CONNECTIONS = Gauge("joodi_connections", "Open WebSockets")
TABLES = Gauge("joodi_tables_in_memory", "Tables that this worker holds")
REFUSALS = Counter("joodi_refusals", "Requests turned down", ["reason"])
CONFLICTS = Counter("joodi_conflicts", "Appends that another worker came before")
FAULTS = Counter("joodi_faults", "Unexpected errors")
ACTIONS = Histogram("joodi_action_seconds", "From receiving an action to sending its answer")
BOT_MOVES = Histogram("joodi_bot_seconds", "From asking for a bot's action to having it")
PUSHES = Counter("joodi_pushes", "Web Push messages: sent, gone, failed or dropped", ["outcome"])
