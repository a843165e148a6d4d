"""Refuses a `--relay`, a `--cafe` or a `--url` that cannot work."""

from __future__ import annotations

import re

from ..workspace import TOOLS, ToolError, node, run

# Node reads an address as browsers do, and `urllib` does not.
_PRINT_HOST = "try { console.log(new URL(process.argv[1], 'http://site/').host) } catch {}"
_HOST = re.compile(r"([\w-]+(\.[\w-]+)*\.?|\[.+\])(:[1-9]\d*)?")
_NO_HOST = re.compile(r"\w+://(/|\w+://)")  # a browser would take the next word for the host
_EXAMPLES = {"--relay": "wss://relay.example.org/mqtt", "--cafe": "wss://cafe.example.org/cafe"}


def check_addresses(relay: str, url: str, cafe: str = "") -> None:
    """Any may be blank. A relay or a café may also be a path on the site's own host."""
    sockets = {"--relay": relay, "--cafe": cafe}
    for option, address in sockets.items():
        if address and not re.fullmatch(r"wss?://[^\s\"'<>;#]+|[\w/-]+", address):
            raise ToolError(f"{option} takes a WebSocket address, such as {_EXAMPLES[option]}")
    if url and not re.fullmatch(r"https?://[^\s\"'<>]+", url):
        raise ToolError("--url takes the site's address, such as https://example.org/joodi/")
    for option, address in (*sockets.items(), ("--url", url)):
        if address and not _names_a_host(address):
            raise ToolError(
                f"{option} {address} needs a valid host, and any port must be from 1 to 65535"
            )
    for option, address in sockets.items():
        if address.startswith("ws:") and url.startswith("https:"):
            raise ToolError(
                f"an https site cannot connect to ws://; give {option} a wss:// address"
            )


def _names_a_host(address: str) -> bool:
    host = run([node(), "--eval", _PRINT_HOST, "--", address], TOOLS).strip()
    return bool(_HOST.fullmatch(host)) and not _NO_HOST.match(address)
