"""One device's way to a broker on loopback, which a test can break."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, broker):
        self._target = ("127.0.0.1", broker.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"ws://127.0.0.1:{self._listener.getsockname()[1]}{broker.path}"
        self._broken = ""
        self._sockets, self._deaf = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, how):
        """Connections stay open with all their bytes "swallowed", or they are "closed"."""
        self._broken = how
        self._deaf.update(self._sockets)
        if how == "closed":
            self._hang_up(self._sockets)

    def mend(self):
        """New connections work again. Those that lost bytes never do."""
        self._broken = ""

    def close(self):
        self._hang_up([self._listener, *self._sockets])
        for each in (self._listener, *self._sockets):
            each.close()

    def _hang_up(self, sockets):
        for each in list(sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection(self._target)
                self._sockets += pair
                if self._broken:
                    self.cut(self._broken)
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                if source not in self._deaf:
                    sink.sendall(data)
        if source not in self._deaf:
            self._hang_up([sink])
