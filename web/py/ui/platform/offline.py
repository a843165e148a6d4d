"""The service worker and installing the site, through `assets/js/offline.js`."""

from __future__ import annotations

from collections.abc import Callable

from pyscript.ffi import create_proxy

from .dom import glue


def watch(changed: Callable[[], None]) -> None:
    """Register the service worker, and call `changed` whenever `state()` may have changed."""
    glue.offline.watch(create_proxy(lambda _: changed()))


def state() -> str:
    """One of "none", "saving", "ready", "failed" and "update"."""
    return str(glue.offline.state)


def outdated() -> bool:
    """Whether a newer version has taken over, so that this page's files may be gone."""
    return bool(glue.offline.outdated)


def update() -> None:
    """Reload into the version that is waiting."""
    glue.offline.update()


def prompt_to_install() -> bool:
    """False if the browser offers no prompt. It allows each prompt to be shown once."""
    prompt = glue.offline.installPrompt
    if prompt:
        glue.offline.installPrompt = None
        prompt.prompt()
    return bool(prompt)
