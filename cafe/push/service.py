"""Posts to push services: which ones may be, and how a message is signed and encrypted."""

from __future__ import annotations

import asyncio
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable

import aiohttp
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from yarl import URL

from ..store.subscriptions import Subscription

TIMEOUT = 10.0  # s
AT_ONCE = 16  # for each service, so that a slow one holds up no other
SIGNED_FOR = 12 * 3_600  # s
AUTH_SIZE, POINT_SIZE = 16, 65
NO_CONTACT = "mailto:operator@example.org"  # VAPID needs one


def listed_service(endpoint: str, services: Iterable[str]) -> str | None:
    """Parsed by aiohttp's own parser, so that the host checked is the host posted to."""
    try:
        url = URL(endpoint)
        host, port = url.raw_host or "", url.port
    except ValueError:
        return None
    if "@" in url.raw_authority or not (endpoint.isascii() and endpoint.isprintable()):
        return None
    for service in services:
        listed = URL(service)
        name = listed.raw_host or ""
        same = host.endswith(name) if name.startswith(".") else host == name
        if same and (url.scheme, port) == (listed.scheme, listed.port):
            return service
    return None


def has_valid_keys(subscription: Subscription) -> bool:
    try:
        point = urlsafe_b64decode(f"{subscription.p256dh}==")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(urlsafe_b64decode(f"{subscription.auth}=="))) == (
            POINT_SIZE,
            AUTH_SIZE,
        )
    except ValueError:
        return False


class Poster:
    def __init__(self, secret: str, contact: str, services: Iterable[str]) -> None:
        number = int(secret, 16) >> 1 | 1  # within the curve's order, and not zero
        self._key = ec.derive_private_key(number, ec.SECP256R1())
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = urlsafe_b64encode(point).decode().rstrip("=")
        self._contact = contact or NO_CONTACT
        self._slots = {service: asyncio.Semaphore(AT_ONCE) for service in services}
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())

    async def post(self, to: Subscription, payload: bytes, keep_seconds: int) -> int | None:
        """The service's status. None if it gave none, or is no longer listed."""
        if not (service := listed_service(to.endpoint, self._slots)):
            return None
        async with self._slots[service]:
            body, signed = await asyncio.to_thread(self._seal, to, payload)
            headers = {"Content-Encoding": "aes128gcm", "TTL": str(keep_seconds), **signed}
            headers["Urgency"] = "high"  # else a sleeping Android phone holds it back
            try:
                async with (
                    asyncio.timeout(TIMEOUT),
                    self._session.post(
                        to.endpoint, data=body, headers=headers, allow_redirects=False
                    ) as response,
                ):
                    return response.status
            except (aiohttp.ClientError, TimeoutError):
                return None

    async def close(self) -> None:
        await self._session.close()

    def _seal(self, to: Subscription, payload: bytes) -> tuple[bytes, dict[str, str]]:
        # Imported on first use, since they bring `requests`. Their own sending follows redirects.
        from py_vapid import Vapid
        from pywebpush import WebPusher

        pusher = WebPusher(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
        )
        claims = {
            "aud": str(URL(to.endpoint).origin()),
            "sub": self._contact,
            "exp": int(time.time()) + SIGNED_FOR,
        }
        return pusher.encode(payload)["body"], Vapid(self._key, {"no-strict": True}).sign(claims)
