"""`joodi cafe --turn`: the operator's relay for voice, and the secret that it shares."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import Any

from joodi.online.cafe.voice import MAX_TURN_URLS

from ..workspace import ToolError

VARIABLE = "JOODI_TURN_SECRET"


def turn_settings(args: Namespace) -> dict[str, Any]:
    """The secret is no argument, since any user of the machine can read a command line."""
    file = args.turn_secret_file
    if not args.turn:
        if file:
            raise ToolError("--turn-secret-file is of no use without --turn")
        return {}
    if len(args.turn) > MAX_TURN_URLS:
        raise ToolError(f"give --turn at most {MAX_TURN_URLS} times")
    try:
        secret = (file.read_text("utf-8-sig") if file else os.environ.get(VARIABLE, "")).strip()
    except (OSError, UnicodeError):
        raise ToolError(f"cannot read the relay's secret from {file}") from None
    if not secret:
        raise ToolError(
            f"--turn needs coturn's static-auth-secret, in {VARIABLE} or in a --turn-secret-file"
        )
    return {"turn_urls": tuple(args.turn), "turn_secret": secret}
