"""The table protocol. Transport, crypto, clock and storage are passed in."""

from __future__ import annotations

from .device import Device, read_stored, stored_at_cafe
from .guest import Guest
from .host import Host
from .invitation import Invitation, read_invitation, read_relay
from .ports import Crypto, Ports

__all__ = [
    "Crypto",
    "Device",
    "Guest",
    "Host",
    "Invitation",
    "Ports",
    "read_invitation",
    "read_relay",
    "resume",
    "stored_at_cafe",
]


def resume(ports: Ports, text: str) -> Host | Guest:
    """The device that saved this text, in the same seat. Raises RecordError."""
    invitation, me, loads, fields = read_stored(text, ports)
    if me.key != invitation.host.hex():
        return Guest(ports, invitation, me, loads)
    return Host.restore(ports, invitation, me, loads, fields)
