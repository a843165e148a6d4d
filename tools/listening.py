"""Takes a port, or says why it cannot."""

from __future__ import annotations

import socket
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager

from .workspace import ToolError


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    with explained_port(host, port, "--port or --host"):
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)


@contextmanager
def explained_port(host: str, port: int, options: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise ToolError(
            f"cannot listen on {host}, port {port}: {cause}; choose another with {options}"
        ) from None


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
