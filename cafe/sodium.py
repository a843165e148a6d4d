"""The protocol's crypto from libsodium, for CPython. The site uses @noble."""

from __future__ import annotations

import hmac
import os
from collections.abc import Callable

from nacl import bindings
from nacl.exceptions import CryptoError


class Sodium:
    def __init__(self, random: Callable[[int], bytes] = os.urandom) -> None:
        self._random = random

    def random(self, size: int) -> bytes:
        return self._random(size)

    def public_key(self, seed: bytes) -> bytes:
        return bindings.crypto_sign_seed_keypair(seed)[0]

    def sign(self, seed: bytes, message: bytes) -> bytes:
        return bindings.crypto_sign(message, bindings.crypto_sign_seed_keypair(seed)[1])[:64]

    def verify(self, public: bytes, message: bytes, signature: bytes) -> bool:
        try:
            return bindings.crypto_sign_open(signature + message, public) == message
        except CryptoError:
            return False

    def agree(self, seed: bytes, public: bytes) -> bytes | None:
        own = bindings.crypto_sign_ed25519_sk_to_curve25519(
            bindings.crypto_sign_seed_keypair(seed)[1]
        )
        try:
            return bindings.crypto_scalarmult(
                own, bindings.crypto_sign_ed25519_pk_to_curve25519(public)
            )
        except CryptoError:
            return None

    def derive(self, secret: bytes, salt: bytes, purpose: bytes) -> bytes:
        return hmac.digest(hmac.digest(salt, secret, "sha256"), purpose + b"\x01", "sha256")

    def seal(self, key: bytes, nonce: bytes, header: bytes, plain: bytes) -> bytes:
        return bindings.crypto_aead_xchacha20poly1305_ietf_encrypt(plain, header, nonce, key)

    def open(self, key: bytes, nonce: bytes, header: bytes, sealed: bytes) -> bytes | None:
        try:
            return bindings.crypto_aead_xchacha20poly1305_ietf_decrypt(sealed, header, nonce, key)
        except (CryptoError, ValueError):
            return None
