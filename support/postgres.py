"""A PostgreSQL server of the tests' own, in a temporary folder and on loopback."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

MISSING = "needs PostgreSQL: apt install postgresql"
START_WAIT = 60  # s


def programs() -> Path | None:
    """The folder of the server's programs. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, folder: Path) -> None:
        found = programs()
        assert found, MISSING
        self.programs, self._folder, self._numbers = found, folder, count(1)
        self._server: subprocess.Popen[bytes] | None = None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self._as: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            self._as |= {"user": "nobody", "extra_groups": []}
        initdb = [str(found / "initdb"), "--no-sync", "--auth=trust", "--username=joodi"]
        initdb += ["--encoding=UTF8", "--locale=C", "data"]
        subprocess.run(initdb, check=True, capture_output=True, **self._as)

    def start(self) -> None:
        if self._server:
            return
        command = [str(self.programs / "postgres"), "-D", "data", "-h", "127.0.0.1", "-k", ""]
        log, deadline = self._folder / "log", time.monotonic() + START_WAIT
        with log.open("ab") as output:
            self._server = subprocess.Popen(
                [*command, "-p", str(self.port)], stdout=output, stderr=output, **self._as
            )
        while subprocess.run(self._client("pg_isready", "--dbname=postgres", "-q")).returncode:
            assert self._server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    def stop(self) -> None:
        """At once, as in a crash."""
        if self._server:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait()
            self._server = None

    def new_database(self) -> str:
        """The URL of an empty one."""
        name = f"cafe{next(self._numbers)}"
        subprocess.run(self._client("createdb", name), check=True)
        return f"postgresql://joodi@127.0.0.1:{self.port}/{name}"

    def _client(self, program: str, *arguments: str) -> list[str]:
        where = ["--host=127.0.0.1", f"--port={self.port}", "--username=joodi"]
        return [str(self.programs / program), *where, *arguments]


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    """Not under pytest's own temporary folder, which no other user may enter."""
    with tempfile.TemporaryDirectory(prefix="joodi-postgres-") as folder:
        server = Postgres(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
