"""charset-normalizer, taken from the installed package, as a bundle that a file's import loads."""

from __future__ import annotations

from importlib.metadata import distribution
from pathlib import Path

import charset_normalizer

BUNDLE = "charset"


def paths() -> list[Path]:
    """Its pure Python, without its command line. Its compiled parts are only faster copies."""
    folder = Path(charset_normalizer.__file__).parent
    return sorted(path for path in folder.glob("*.py") if path.name != "__main__.py")


def sources() -> dict[str, bytes]:
    return {f"charset_normalizer/{path.name}": path.read_bytes() for path in paths()}


def notice() -> str:
    package = distribution("charset-normalizer")
    (licence,) = (file for file in package.files or () if file.name == "LICENSE")
    return f"{package.name} {package.version}: MIT\n\n{licence.read_text('utf-8').strip()}"
