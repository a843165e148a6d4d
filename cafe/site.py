"""Serves the files of a built site."""

from __future__ import annotations

import re
from pathlib import Path

from aiohttp import web
from aiohttp.abc import AbstractStreamWriter

TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_REFUSAL = re.compile(r";\s*q=0(\.0*)?\s*$", re.IGNORECASE)


class _File(web.FileResponse):
    """aiohttp sends the `.br` beside a file wherever Accept-Encoding names it, even to refuse."""

    async def prepare(self, request: web.BaseRequest) -> AbstractStreamWriter | None:
        headers = request.headers.copy()
        codings = headers.get("Accept-Encoding", "").split(",")
        headers["Accept-Encoding"] = ",".join(it for it in codings if not _REFUSAL.search(it))
        return await super().prepare(request.clone(headers=headers))


def add_site(app: web.Application, site: Path) -> None:
    """It takes every path, so add it last."""

    async def file(request: web.Request) -> web.StreamResponse:
        name = request.path + "index.html" * request.path.endswith("/")
        if not (path := _file_in(site, name)):
            raise web.HTTPNotFound(text="Not found")
        lasting = name.startswith("/static/")  # named by its content
        headers = {
            "Content-Type": TYPES.get(path.suffix, "application/octet-stream"),
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
        }
        return _File(path, headers=headers)

    app.router.add_get("/{name:.*}", file)


def _file_in(site: Path, name: str) -> Path | None:
    try:
        path = (site / name.lstrip("/")).resolve()
        return path if path.is_relative_to(site.resolve()) and path.is_file() else None
    except (OSError, ValueError):  # too long a name, or a null byte
        return None
