"""A stand-in for a browser maker's push service, on loopback. It decrypts what it is sent."""

from __future__ import annotations

import json
import os
import threading
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from joodi.online.cafe.messages import Subscribe


class Pushed(NamedTuple):
    device: str
    headers: dict[str, str]
    message: dict[str, Any]


class PushService:
    def __init__(self) -> None:
        self.url = ""
        self.received: list[Pushed] = []
        self.status = 201
        self.location = ""  # for a redirect
        self.answering = threading.Event()  # clear it for a service that hangs
        self.answering.set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    def subscription(self, device: str = "phone", language: str = "en") -> Subscribe:
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        p256dh, auth = (urlsafe_b64encode(e).decode().rstrip("=") for e in (point, self._auth))
        return Subscribe(f"{self.url}/{device}", p256dh, auth, language)

    def take(self, path: str, headers: dict[str, str], body: bytes) -> None:
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.received.append(Pushed(path[1:], headers, json.loads(plain)))


@contextmanager
def push_service() -> Iterator[PushService]:
    service = PushService()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            service.take(self.path, dict(self.headers), body)
            service.answering.wait()
            with suppress(ConnectionError):
                self.send_response(service.status)
                if service.location:
                    self.send_header("Location", service.location)
                self.end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield service
        finally:
            service.answering.set()
            server.shutdown()
