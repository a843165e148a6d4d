"""The `joodi` command."""

from __future__ import annotations

import argparse
import sys
from importlib import import_module
from pathlib import Path

from joodi import __version__

from .listening import port
from .operating.options import DATA, add_options
from .workspace import ToolError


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
    add_options(commands.add_parser("cafe", help="run the café, which hosts online tables"))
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
            module = getattr(args, "module", args.task or "run")
            import_module(f".operating.{module}", __package__).main(args)
        else:
            from .serve import serve

            serve(args.host, args.port, args.data)
    except (ToolError, OSError) as error:
        sys.exit(f"joodi: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
