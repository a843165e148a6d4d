"""The site as it is being written."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from ..workspace import digest


@dataclass
class Output:
    root: Path  # the workspace
    folder: Path
    files: dict[str, str] = field(default_factory=dict)  # plain name -> address in the site

    @property
    def cache(self) -> Path:
        return self.root / "build" / "cache"

    def write(self, address: str, data: bytes) -> None:
        path = self.folder / address
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def add(self, name: str, data: bytes) -> None:
        """Write a file that is named by its content."""
        stem, _, suffix = name.rpartition(".")
        self.files[name] = f"static/{stem}-{digest(data)}.{suffix}"
        self.write(self.files[name], data)

    def add_folder(self, name: str, files: dict[str, bytes]) -> None:
        """The same for files that find each other by their own names."""
        self.files[name] = f"static/{name}-{digest(*files.values())}/"
        for each, data in files.items():
            self.write(self.files[name] + each, data)

    def integrity(self, address: str) -> str:
        """As `fetch` checks it."""
        return "sha256-" + b64encode(sha256((self.folder / address).read_bytes()).digest()).decode()

    def size(self, address: str) -> int:
        return (self.folder / address).stat().st_size
