"""What a table server is given by the process that runs it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..ports import Crypto
from ..wire import Wire
from .chance import ChanceSource


@dataclass(frozen=True)
class ServerConfig:
    game: str
    owner: str  # the key whose commands are obeyed. It need not be seated, or present
    seed: bytes  # signs what bots play. On a phone it is the owner's own
    crypto: Crypto
    wire: Wire
    chance: Callable[[], ChanceSource]  # called once for each match

    @cached_property
    def key(self) -> str:
        """The server's public key. A player who has it sits at the server's own device."""
        return self.crypto.public_key(self.seed).hex()
