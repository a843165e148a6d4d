"""Files that the player picks, and files that are saved for them."""

from __future__ import annotations

from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from ...engines.core import RecordError

MAX_FILE = 20_000_000  # bytes


async def read_file(file: Any) -> bytes:
    """Raises RecordError, without reading it, for a file that is too large."""
    if file.size > MAX_FILE:
        raise RecordError("too_large", limit=MAX_FILE)
    try:
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException:
        raise RecordError("file_unreadable") from None


def save_file(name: str, text: str) -> None:
    download(name, window.Blob.new(to_js([text]), type="application/octet-stream"))


def download(name: str, blob: Any) -> None:
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    window.setTimeout(window.URL.revokeObjectURL, 60_000, link.href)
