"""A `.br` beside each file of `static/`, for hosts that send it in the file's place."""

from __future__ import annotations

import json
import shutil
import sys
from pathlib import Path

from ..workspace import digest, files_in, node, run
from .output import Output

BEST, QUICK = 11, 6  # the best takes fifty times as long, and is a tenth smaller
AWAITED = ("pyodide", "pyscript", "stdlib.bin", "core.bin", "app.css")  # by a first visit
COMPRESSED_ALREADY = (".png", ".woff2")
SMALLEST = 1_000  # bytes; less fits in one packet anyway
SLOW = 2_000_000  # bytes, at the best quality


def write_brotli(output: Output) -> None:
    """Each is cached by its content, so Pyodide's files are compressed only once."""
    awaited = tuple(output.files[name] for name in AWAITED)
    cached: dict[Path, Path] = {}
    jobs: dict[Path, tuple[Path, int]] = {}
    for path in files_in(output.folder / "static"):
        data = path.read_bytes()
        if path.suffix in COMPRESSED_ALREADY or len(data) < SMALLEST:
            continue
        quality = BEST if path.relative_to(output.folder).as_posix().startswith(awaited) else QUICK
        cached[path] = output.cache / f"{digest(data)}-{quality}.br"
        if not cached[path].exists():
            jobs[cached[path]] = path, quality
    if any(quality == BEST and path.stat().st_size > SLOW for path, quality in jobs.values()):
        print("Compressing Python, which takes about a minute, once…", file=sys.stderr)
    listed = [[str(path), str(target), quality] for target, (path, quality) in jobs.items()]
    run([node(), "tools/site/brotli.mjs"], output.root, json.dumps(listed))
    for path, packed in cached.items():
        shutil.copyfile(packed, f"{path}.br")
