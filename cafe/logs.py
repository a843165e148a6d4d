"""The café's log, on standard error. It names no table, key, player or address."""

from __future__ import annotations

import logging
import traceback

from aiohttp.http import HttpProcessingError

# Anybody can cause these, so they would only fill the log.
_CLIENTS_FAULTS = (HttpProcessingError, ConnectionError)


class _Formatter(logging.Formatter):
    """A library's words may quote a request or a row, so only where it spoke is kept."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] == __package__
        text = record.getMessage() if ours else f"in {record.funcName}, line {record.lineno}"
        if record.exc_info and (error := record.exc_info[1]):
            frames = "".join(traceback.format_tb(error.__traceback__))
            code = getattr(error, "errno", None)
            text += f": {type(error).__name__}{f' {code}' if code else ''}\n{frames}"
        return f"{record.levelname} {record.name}: {text}".rstrip()


def _worth_logging(record: logging.LogRecord) -> bool:
    if record.name == "aiohttp.websocket":  # a client asked for a protocol that we lack
        return False
    error = record.exc_info and record.exc_info[1]
    return not (record.name == "aiohttp.server" and isinstance(error, _CLIENTS_FAULTS))


def set_up_logs() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    handler.addFilter(_worth_logging)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
