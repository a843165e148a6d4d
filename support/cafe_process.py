"""`joodi serve` or `joodi cafe` as a real process on loopback, with data of its own."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

JOODI = (sys.executable, "-m", "joodi_tools")
STOP_TIMEOUT = 20  # s


def joodi(*arguments: object, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*JOODI, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **environment},
        timeout=200,
    )


def fails_in_one_line(*arguments: object, **environment: str) -> str:
    done = joodi(*arguments, **environment)
    assert done.returncode == 1, done
    [line] = done.stderr.splitlines()
    return line


class CafeProcess:
    """`with CafeProcess("cafe", "--limit", "tables_per_key=2") as cafe:`, or with "serve".

    `site` is its http address, `url` its WebSocket's, and `database` its database's.
    """

    def __init__(
        self,
        command: str = "cafe",
        *options: str,
        database: str = "",
        joodi: Sequence[str] = JOODI,
    ) -> None:
        self._folder = TemporaryDirectory(prefix="joodi-cafe-")
        self.data = Path(self._folder.name, "joodi")
        self.database = database or f"sqlite:///{self.data / 'cafe.sqlite'}"
        self._command = [*joodi, command, *options, *(["--database", database] if database else [])]
        self._log = Path(self._folder.name, "log")
        self.port = 0

    def start(self) -> None:
        """Returns once it answers. After the first time, on the same port and data."""
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env={**os.environ, "XDG_DATA_HOME": self._folder.name},
                start_new_session=True,
            )
        if not (line := self.next_line()):
            self.kill()
            raise RuntimeError(f"the café did not start: {self.log()}")
        self.port = urlsplit(line.split()[-1]).port or 0
        self.site = f"http://127.0.0.1:{self.port}/"
        self.url = f"ws://127.0.0.1:{self.port}/cafe"

    def next_line(self) -> str:
        """Of its standard output: after the first comes the address of any metrics."""
        assert self.process.stdout
        return str(self.process.stdout.readline())

    def log(self) -> str:
        """All that it has written to standard error, in every run."""
        return self._log.read_text("utf-8")

    def children(self) -> list[int]:
        """The processes that it started and that still run, also once it has ended. Linux only."""
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, _, session, *_ = stat.read_text().rpartition(")")[2].split()
                if int(session) == self.process.pid and state != "Z":
                    found.append(int(stat.parent.name))
        return [pid for pid in found if pid != self.process.pid]

    def kill(self) -> None:
        """kill -9."""
        self.process.kill()
        self._reap()

    def stop(self) -> int:
        """SIGTERM. Returns its exit status."""
        self.process.terminate()
        try:
            return self._reap()
        finally:
            self.process.kill()

    def restart(self) -> None:
        self.kill()
        self.start()

    def _reap(self) -> int:
        status = self.process.wait(STOP_TIMEOUT)
        assert self.process.stdout
        self.process.stdout.close()
        return status

    def __enter__(self) -> CafeProcess:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()
