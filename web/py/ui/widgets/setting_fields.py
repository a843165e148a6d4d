"""The settings as fields, for their own page and for a match's sheet."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ...engines.core import Value
from ...locales import language, t
from ...storage.settings import PACES
from ..platform import appearance, device, speech
from .controls import choices, switch
from .markup import Child, h


def fields(offered: Mapping[str, Sequence[Value]], changed: Callable[[], None]) -> Child:
    """A common setting is named as in CHOICES, a game's own as `<game>.<name>`."""
    return [_field(name, values, changed) for name, values in offered.items()]


def _field(name: str, values: Sequence[Value], changed: Callable[[], None]) -> Child:
    def choose(value: Value) -> None:
        device.settings.set(name, value)
        appearance.apply_settings()
        if name == "speech":
            speech.say(t("common.setting.speech.on"))
        changed()

    area, _, own = name.rpartition(".")
    key, chosen = f"{area or 'common'}.setting.{own}", device.settings.get(name, values)
    if name == "digits" and language() != "ar":
        return None
    # Asked while it is off too, so that the voices are listed by the time it is turned on.
    if name == "speech" and not speech.voice() and chosen:
        return switch(name, t(key), True, choose), h("p.problem", t(f"{key}.no_voice"))
    if isinstance(chosen, bool):
        return switch(name, t(key), chosen, choose)
    # These labels bypass `t`, which would write both in the chosen digits.
    labels = {"latin": "0123", "arabic": "٠١٢٣"} if name == "digits" else {}
    offered = [(value, labels.get(str(value)) or t(f"{key}.{value}")) for value in values]
    if name == "pace":
        offered.sort(key=lambda choice: -PACES[str(choice[0])])
    return choices(name, t(key), offered, chosen, choose)
