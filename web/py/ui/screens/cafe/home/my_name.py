"""The name that others see. It is stored as it is typed."""

from __future__ import annotations

from typing import Any

from .....match.names import read_name
from .....online.cafe.line import CafeLine
from .... import router
from ....platform import device, dom
from ....widgets import regions
from ....widgets.name_field import SETTING, name_field, on_enter, problem_line


async def run(_: CafeLine, region: str) -> None:
    def keep(event: Any) -> None:
        if event.target.id == "online-name" and (name := read_name(event.target.value[:255])):
            device.settings.set(SETTING, name)
            regions.fill("online-problem")

    regions.fill(region, name_field(), problem_line())
    with dom.listening("input", keep), on_enter(lambda: dom.element("online-name").blur()):
        await router.stay()
