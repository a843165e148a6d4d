"""Level 6's trials in mahbousa and 31."""

from __future__ import annotations

from support.policies import bot

from . import Trial, duel

VARIANT_TRIALS = {
    f"{variant}6": Trial(
        f"rounds of {variant}, level 6 against level 5",
        duel("tawli", bot(6), bot(5), {"variant": variant, "target": 1}),
        count=400,
        target=0.6,
    )
    for variant in ("mahbousa", "thirty_one")
}
