"""The arguments of `joodi cafe`. A subcommand runs `main(args)` of `module`, or of its name's."""

from __future__ import annotations

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path

from ..listening import port

DATA = "the café's folder; by default `joodi` in your own data folder"


def count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ArgumentTypeError("it takes a whole number of up to 9 digits")
    return int(text)


def positive(text: str) -> int:
    if not count(text):
        raise ArgumentTypeError("it takes a number from 1 up")
    return int(text)


def limit(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if not value.isdecimal() or not int(value):
        raise ArgumentTypeError("write it as name=number, with a number from 1 up")
    return name.replace("-", "_"), int(value)


def push_service(text: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", text):
        raise ArgumentTypeError("it takes an origin, such as https://push.example.org")
    return text.rstrip("/").lower()


def contact(text: str) -> str:
    if not re.fullmatch(r"mailto:\S+@\S+|https://\S+", text):
        raise ArgumentTypeError("it takes mailto:you@example.org, or an https:// address")
    return text


def turn(text: str) -> str:
    host = r"([\w.-]{1,253}|\[[0-9a-f:]{2,39}\])"
    if not re.fullmatch(rf"turns?:{host}(:\d{{1,5}})?(\?transport=(udp|tcp))?", text, re.ASCII):
        raise ArgumentTypeError("write it as turn:HOST:3478, or with turns: or ?transport=tcp")
    return text


def add_options(cafe: ArgumentParser) -> None:
    add = cafe.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on")
    add("--port", type=port, default=8000, help="0 takes any free port")
    _add_database(cafe, None)
    add("--site", type=Path, metavar="DIR", help="also serve this built site")
    add("--proxies", type=count, metavar="N", help="how many of your proxies stand in front")
    add(
        "--limit",
        type=limit,
        action="append",
        default=[],
        metavar="NAME=N",
        help="change a limit; may be repeated",
    )
    add("--idle-days", type=positive, metavar="N", help="after which a table expires")
    add("--bots", type=positive, metavar="N", help="processes in which bots think")
    add(
        "--push-service",
        type=push_service,
        action="append",
        default=[],
        metavar="URL",
        help="post only to these, in place of the browsers' own; may be repeated",
    )
    add("--contact", type=contact, help="your mailto: or https: address, for push services")
    add("--turn", type=turn, action="append", metavar="URL", help="your coturn, a relay for voice")
    add("--turn-secret-file", type=Path, metavar="FILE", help="its secret; else JOODI_TURN_SECRET")
    add("--metrics-port", type=port, metavar="PORT", help="serve Prometheus's metrics there")
    add("--metrics-host", default="127.0.0.1", metavar="HOST", help="the address for them")

    commands = cafe.add_subparsers(dest="task", title="in place of running it")
    for name, about in (
        ("backup", "copy its SQLite file, also while it runs"),
        ("restore", "put a backup in place, while it is stopped"),
    ):
        command = commands.add_parser(name, help=about)
        command.add_argument("file", type=Path)
        _add_database(command, SUPPRESS)
    for name, about in (
        ("find", "list the keys that have shown strangers such a name"),
        ("ban", "refuse a key all play"),
        ("unban", "lift a ban"),
        ("clear-name", "take a key's name off its tables, and refuse it among strangers"),
    ):
        command = commands.add_parser(name, help=about)
        command.set_defaults(module="strangers")
        if name != "find":
            command.add_argument("key", help="or its first 8 digits")
        if name in ("find", "clear-name"):
            hint = "any part of it" if name == "find" else "by default, the latest"
            command.add_argument("name", nargs="?", default="", help=hint)
        _add_database(command, SUPPRESS)
    add = commands.add_parser("deploy", help="set it up under systemd and Caddy").add_argument
    add("domain", help="the name that points at this machine")
    add("--port", type=port, default=SUPPRESS, help="the café's own, on loopback; 8000 by default")
    add("--site", type=Path, default=SUPPRESS, metavar="DIR", help="a site built elsewhere")
    add("--root", type=Path, metavar="DIR", help="write under this folder, and start nothing")


def _add_database(command: ArgumentParser, default: str | None) -> None:
    """With SUPPRESS, one that was given before the subcommand stands."""
    add = command.add_argument
    add("--data", type=Path, default=default, metavar="DIR", help=DATA)
    add("--database", default=default, metavar="URL", help="postgresql://…, in place of --data")
