"""The `joodi` command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from joodi import __version__

from .workspace import ToolError

DATA = "the café's folder; by default in your own data folder"


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("it takes a whole number")
    return int(text)


def positive(text: str) -> int:
    if not count(text):
        raise argparse.ArgumentTypeError("it takes a number from 1 up")
    return int(text)


def limit(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError("write it as name=number, with a number from 1 up")
    return name.replace("-", "_"), int(value)


def _add_cafe(cafe: argparse.ArgumentParser) -> None:
    add = cafe.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on")
    add("--port", type=port, default=8000, help="0 takes any free port")
    add("--data", type=Path, metavar="DIR", help=DATA)
    add("--database", metavar="URL", help="postgresql://…, in place of SQLite in --data")
    add("--site", type=Path, metavar="DIR", help="also serve this built site")
    add("--limit", type=limit, action="append", default=[], metavar="NAME=NUMBER")
    add("--push-service", action="append", default=[], metavar="URL")
    add("--proxies", type=count, help="how many of your proxies stand in front")
    add("--idle-days", type=positive, help="after which a table expires")
    add("--bots", type=positive, help="processes in which bots think")
    add("--contact", help="your mailto: or https: address, for push services")
    add("--metrics-port", type=port, help="serve Prometheus's metrics there")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="joodi", description="Five café games, as a static site.")
    top.add_argument("--version", action="version", version=f"joodi {__version__}")
    commands = top.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="build if need be, and serve with a café")
    serve.add_argument(
        "--host",
        nargs="?",
        default="127.0.0.1",
        const="0.0.0.0",
        help="the address to listen on; alone, every address, for phones on the same Wi-Fi",
    )
    serve.add_argument("--port", type=port, default=8000, help="0 takes any free port")
    serve.add_argument("--data", type=Path, metavar="DIR", help=DATA)
    _add_cafe(commands.add_parser("cafe", help="run the café, which hosts online tables"))
    build = commands.add_parser("build", help="write the static site")
    build.add_argument("dir", type=Path)
    build.add_argument("--relay", default="", help="the MQTT broker for online play, wss://…")
    build.add_argument("--cafe", default="", help="the café for online play, wss://…/cafe")
    build.add_argument("--url", default="", help="the site's address, for link previews")
    commands.add_parser("uci", help="run the chess bot as a UCI engine")
    return top


def main() -> None:
    args = parser().parse_args()
    try:
        if args.command == "uci":
            from . import uci

            uci.main()
        elif args.command == "build":
            from .site import build

            build(args.dir, relay=args.relay, url=args.url, cafe=args.cafe)
            print(f"Built {args.dir}")
        elif args.command == "cafe":
            from . import cafe

            cafe.serve(args)
        else:
            from .serve import serve

            serve(args.host, args.port, args.data)
    except (ToolError, OSError) as error:
        sys.exit(f"joodi: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
