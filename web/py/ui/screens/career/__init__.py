"""`#/people`: everyone on this device. `…/<code>` is one person's page."""

from __future__ import annotations

from ....career.address import EVERYONE, person_at
from ....locales import t
from ... import router
from ...platform.device import people
from ...widgets.controls import link_button
from . import everyone, person_page


async def show(code: str = "", *_: str) -> None:
    if not code:
        await everyone.show()
    elif person := person_at(people, code):
        await person_page.show(person.name)
    else:
        others = link_button("people", t("career.title"), EVERYONE, look="primary")
        router.message(t("career.gone"), t("career.gone_help"), others)
