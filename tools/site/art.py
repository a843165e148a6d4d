"""The style that gives each game's card its picture, and the colour of the cloth behind it."""

from __future__ import annotations

import re
from pathlib import Path

from joodi.engines.core.registry import GAMES

from ..workspace import ToolError


def art_css(root: Path) -> str:
    """Its addresses start at `root`, the workspace."""
    return "".join(_rule(root, game) for game in GAMES)


def _rule(root: Path, game: str) -> str:
    picture = f"web/assets/pictures/{game}.svg"
    svg = (root / picture).read_text("utf-8") if (root / picture).exists() else ""
    cloth = re.search(r'data-cloth="(#\w+)"', svg)
    if cloth is None:
        raise ToolError(f'{picture} must exist, and name a colour such as data-cloth="#14706a"')
    return f'.art.{game} {{ --picture: url("./{picture}"); --cloth: {cloth[1]}; }}'
