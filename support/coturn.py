"""Debian's coturn on loopback, from a temporary folder. It relays to loopback only."""

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

MISSING = "coturn (turnserver) is not installed"
ON_LOOPBACK = """
listening-ip=127.0.0.1
relay-ip=127.0.0.1
allow-loopback-peers
denied-peer-ip=0.0.0.0-255.255.255.255
denied-peer-ip=::-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
allowed-peer-ip=127.0.0.1
no-cli
no-tls
no-dtls
relay-threads=1
"""


def installed() -> bool:
    return bool(shutil.which("turnserver"))


def documented_settings(secret: str) -> str:
    """The block that docs/talk.md gives operators."""
    page = (Path(__file__).parents[1] / "docs/talk.md").read_text("utf-8")
    return page.split("```ini\n")[1].split("```")[0].replace("THE_SECRET", secret)


@contextmanager
def running_coturn(secret: str) -> Iterator[str]:
    """Gives its address, for `--turn`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder:
        own = f"listening-port={port}\npidfile={folder}/pid\nuserdb={folder}/db\nlog-file=stdout\n"
        settings = documented_settings(secret).replace("syslog\n", "") + ON_LOOPBACK + own
        Path(folder, "conf").write_text(settings)
        command = ["turnserver", "-c", f"{folder}/conf"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                _wait_for(port, server)
                yield f"turn:127.0.0.1:{port}"
            finally:
                server.kill()


def _wait_for(port: int, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 20
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("coturn did not start")
