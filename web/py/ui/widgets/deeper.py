"""The button that asks the coach for a deeper look."""

from __future__ import annotations

from ...locales import t
from .controls import button
from .markup import Child, Handler


def deeper_button(ask: Handler, thinking: bool) -> Child:
    about = t("coach.deeper_wait" if thinking else "coach.deeper_about")
    label = t("coach.deeper")
    return button("deeper", label, ask, "magnifier", "bare", title=about, aria_busy=thinking)
