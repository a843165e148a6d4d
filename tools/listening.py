"""Takes a port, or says why it cannot."""

from __future__ import annotations

import socket

from .workspace import ToolError


def listen(host: str, port: int, options: str = "--port or --host") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise ToolError(
            f"cannot listen on {host}, port {port}: {cause}; choose another with {options}"
        ) from None


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
