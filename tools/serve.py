"""`joodi serve`: the site and its relay on one port."""

from __future__ import annotations

import os
import socket
import subprocess
import sys

from .site import built
from .workspace import ToolError, node, workspace

RELAY = "relay"  # relative, so that it holds for whatever name the site is reached by


def serve(host: str, port: int) -> None:
    _check_free(host, port)
    root = workspace()
    command = [node(), str(root / "tools" / "serve.mjs"), str(built(RELAY)), host, str(port)]
    if os.name != "posix":
        sys.exit(subprocess.call(command))
    # Replace this process with the server, so that stopping it leaves no child running.
    sys.stdout.flush()
    os.execv(command[0], command)


def _check_free(host: str, port: int) -> None:
    """Fail before the build, which can take a while."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise ToolError(
            f"cannot listen on {host}, port {port}: {cause}; choose another with --port or --host"
        ) from None
