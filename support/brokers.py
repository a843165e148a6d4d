"""Brokers of our own on loopback, run from the configurations that Joodi ships."""

from __future__ import annotations

import getpass
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from joodi_tools.workspace import TOOLS, workspace

START_TIMEOUT = 30  # s


def program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class Broker:
    def __init__(
        self, command: Sequence[str], port: int, path: str, env: Mapping[str, str] | None = None
    ) -> None:
        self.port, self.path = port, path
        self.url = f"ws://127.0.0.1:{port}{path}"
        self._command, self._env = command, {**os.environ, **(env or {})}

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self._command, env=self._env, stdout=quiet, stderr=quiet)
        deadline = time.monotonic() + START_TIMEOUT
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"{self._command[0]} did not start")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Broker:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def embedded(site: Path) -> Broker:
    """A site with no café, and the aedes of `joodi serve` on the same port."""
    (port,) = free_ports(1)
    command = ["node", str(workspace() / "tools" / "serve.mjs"), str(site), "127.0.0.1", str(port)]
    return Broker(command, port, "/relay")


@contextmanager
def mosquitto() -> Iterator[Broker]:
    tcp, port = free_ports(2)
    text = (TOOLS / "brokers" / "mosquitto.conf").read_text()
    for shipped, ours in (
        ("listener 1883", f"listener {tcp}"),
        ("listener 9001", f"listener {port}"),
        ("acl_file /etc/mosquitto/joodi.acl", f"acl_file {TOOLS / 'brokers' / 'mosquitto.acl'}"),
    ):
        if shipped not in text:
            raise RuntimeError(f"mosquitto.conf no longer says {shipped!r}")
        text = text.replace(shipped, ours)
    with TemporaryDirectory() as folder:
        settings = Path(folder, "mosquitto.conf")
        settings.write_text(f"user {getpass.getuser()}\n{text}")
        with Broker([str(program("mosquitto")), "-c", str(settings)], port, "/mqtt") as broker:
            yield broker


@contextmanager
def nats_cluster() -> Iterator[list[Broker]]:
    ports = free_ports(12)
    nodes = [ports[at : at + 4] for at in range(0, 12, 4)]
    routes = {f"JOODI_ROUTE_{n}": f"nats://127.0.0.1:{own[0]}" for n, own in enumerate(nodes, 1)}
    command = [str(program("nats-server")), "-c", str(TOOLS / "brokers" / "nats.conf")]
    with TemporaryDirectory() as folder, ExitStack() as running:
        brokers = []
        for number, own in enumerate(nodes, 1):
            names = ("JOODI_CLUSTER", "JOODI_CLIENTS", "JOODI_MQTT", "JOODI_WEBSOCKET")
            env = {name: f'"127.0.0.1:{port}"' for name, port in zip(names, own)}
            env |= {"JOODI_NODE": f"node{number}", "JOODI_STORE": f'"{folder}/{number}"', **routes}
            brokers.append(running.enter_context(Broker(command, own[3], "/mqtt", env)))
        yield brokers
