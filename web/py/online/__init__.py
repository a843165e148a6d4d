"""The table protocol. Transport, crypto, clock and storage are passed in."""

from __future__ import annotations

from ..engines.core.reading import check_int
from .device import Device, read_stored
from .fields import MAX_NUMBER
from .guest import Guest
from .host import Host
from .invitation import Invitation, read_invitation, read_relay
from .ports import Crypto, Ports
from .table import Table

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
]


def resume(ports: Ports, text: str) -> Host | Guest:
    """The device that saved this text, in the same seat. Raises RecordError."""
    invitation, me, loads, fields = read_stored(text, ports)
    if me.key != invitation.host.hex():
        return Guest(ports, invitation, me, loads)
    table = Table.restore(fields.get("table"), ports, me)
    table.restore_extras(fields)
    awake = check_int(fields.get("awake"), 0, MAX_NUMBER, "awake")
    return Host(ports, invitation, me, loads, table, awake)
