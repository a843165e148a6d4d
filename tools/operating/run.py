"""`joodi cafe`: the café alone, for a deployment."""

from __future__ import annotations

from argparse import Namespace
from contextlib import ExitStack, closing
from dataclasses import fields
from pathlib import Path

from prometheus_client import start_http_server

from joodi_cafe.app import make_app
from joodi_cafe.data import Lock, create_private
from joodi_cafe.opening import explained, sqlite_file
from joodi_cafe.run import run
from joodi_cafe.settings import Limits, Settings
from joodi_cafe.site import add_site

from ..listening import explained_port, in_url, listen
from ..workspace import ToolError
from .database import database_url
from .turn import turn_settings


def main(args: Namespace) -> None:
    settings = read_settings(args)
    file = sqlite_file(settings.database)
    if args.site:
        _check_site(args.site, file)
    with listen(args.host, args.port) as listener, ExitStack() as held, explained(file):
        lines = [f"The café is at ws://{in_url(args.host)}:{listener.getsockname()[1]}/cafe"]
        if args.metrics_port is not None:
            lines.append(
                f"Its metrics are at {_serve_metrics(args.metrics_host, args.metrics_port)}"
            )
        if file:
            create_private(file)
            lock = held.enter_context(closing(Lock(file)))
            if not lock.take():
                raise ToolError(
                    f"a café is already running on {file}; stop it, give this one its own --data, "
                    "or give both one PostgreSQL with --database"
                )
            lock.announce(listener)
        app = make_app(settings)
        if args.site:
            add_site(app, args.site)
        run(app, listener, lambda: print(*lines, sep="\n", flush=True))


def read_settings(args: Namespace) -> Settings:
    limits, known = dict(args.limit), [each.name for each in fields(Limits)]
    if unknown := limits.keys() - set(known):
        raise ToolError(f"there is no limit {min(unknown)}; there are {', '.join(known)}")
    given = {name: getattr(args, name) for name in ("idle_days", "bots", "proxies", "contact")}
    given["push_services"] = tuple(args.push_service) or None
    given = {name: value for name, value in given.items() if value is not None}
    return Settings(database_url(args), Limits(**limits), **given, **turn_settings(args))


def _check_site(site: Path, file: Path | None) -> None:
    if not (site / "index.html").is_file():
        raise ToolError(f"{site} holds no site; write one with `joodi build {site} --cafe cafe`")
    if file and file.resolve().is_relative_to(site.resolve()):
        raise ToolError(f"anybody could download {file}; keep --data outside --site")


def _serve_metrics(host: str, port: int) -> str:
    with explained_port(host, port, "--metrics-port or --metrics-host"):
        server, _ = start_http_server(port, host)
    return f"http://{in_url(host)}:{server.server_port}/metrics"
