"""Refuses a `--relay` or a `--url` that cannot work."""

from __future__ import annotations

import re

from ..workspace import TOOLS, ToolError, node, run

# Node reads an address as browsers do, and `urllib` does not.
_PRINT_HOST = "try { console.log(new URL(process.argv[1], 'http://site/').host) } catch {}"
_HOST = re.compile(r"([\w-]+(\.[\w-]+)*\.?|\[.+\])(:[1-9]\d*)?")
_NO_HOST = re.compile(r"\w+://(/|\w+://)")  # a browser would take the next word for the host


def check_addresses(relay: str, url: str) -> None:
    """Either may be blank. A relay may also be a path on the site's own host."""
    if relay and not re.fullmatch(r"wss?://[^\s\"'<>;#]+|[\w/-]+", relay):
        raise ToolError("--relay takes a WebSocket address, such as wss://relay.example.org/mqtt")
    if url and not re.fullmatch(r"https?://[^\s\"'<>]+", url):
        raise ToolError("--url takes the site's address, such as https://example.org/joodi/")
    for option, address in (("--relay", relay), ("--url", url)):
        if address and not _names_a_host(address):
            raise ToolError(
                f"{option} {address} needs a valid host, and any port must be from 1 to 65535"
            )
    if relay.startswith("ws:") and url.startswith("https:"):
        raise ToolError("an https site cannot connect to ws://; give --relay a wss:// address")


def _names_a_host(address: str) -> bool:
    host = run([node(), "--eval", _PRINT_HOST, "--", address], TOOLS).strip()
    return bool(_HOST.fullmatch(host)) and not _NO_HOST.match(address)
