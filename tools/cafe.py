"""`joodi cafe`: the café alone, for a deployment, and the operator's commands."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import fields

from prometheus_client import start_http_server

from joodi_cafe.app import make_app
from joodi_cafe.data import create_private, data_file, sqlite_url
from joodi_cafe.run import run
from joodi_cafe.settings import Limits, Settings
from joodi_cafe.site import add_site

from .listening import in_url, listen
from .workspace import ToolError


def serve(args: Namespace) -> None:
    with listen(args.host, args.port) as listener:
        app = make_app(_settings(args))
        lines = [f"The café is at ws://{in_url(args.host)}:{listener.getsockname()[1]}/cafe"]
        if args.site:
            add_site(app, args.site)
        if args.metrics_port is not None:
            port = start_http_server(args.metrics_port, "127.0.0.1")[0].server_port
            lines.append(f"Its metrics are at http://127.0.0.1:{port}/metrics")
        run(app, listener, lambda: print(*lines, sep="\n", flush=True))


def _settings(args: Namespace) -> Settings:
    limits, known = dict(args.limit), [each.name for each in fields(Limits)]
    if unknown := limits.keys() - set(known):
        raise ToolError(f"there is no limit {min(unknown)}; there are {', '.join(known)}")
    if not args.database:
        create_private(data_file(args.data))
    given = {name: getattr(args, name) for name in ("idle_days", "bots", "proxies", "contact")}
    given["push_services"] = tuple(args.push_service) or None
    return Settings(
        args.database or sqlite_url(data_file(args.data)),
        Limits(**limits),
        **{name: value for name, value in given.items() if value is not None},
    )
