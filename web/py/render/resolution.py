"""Whether motion is drawn coarsely, judged from how long its frames take.

Without a GPU, a frame's largest cost is its pixels. A table at rest is always sharp.
"""

from __future__ import annotations

from collections import deque

LATE = 0.025  # s: a frame and a half at 60 Hz
RECENT, TOO_MANY = 60, 3  # one late frame in twenty is a stutter
WARM_UP = 20  # frames: a table's first ones may be late on any device
TRIAL = 30  # coarse frames, after which they must have proved quicker
GAIN = 0.9  # coarse frames must take less than this share of a late one's time
HOLD = 600  # frames until the next measurement, since a device may be busy only for a while


class AdaptiveResolution:
    def __init__(self) -> None:
        self.coarse = False
        self._recent: deque[float] = deque(maxlen=RECENT)
        self._trial: list[float] = []
        self._stutter = 0.0  # how long the quickest late frame took
        self._left = WARM_UP  # frames before any are judged again

    def note(self, seconds: float) -> None:
        """How long a frame of motion took."""
        if self._left:
            self._left -= 1
            self.coarse = self.coarse and self._left > 0 and self._helps(seconds)
            return
        self._recent.append(seconds)
        late = [each for each in self._recent if each > LATE]
        if len(late) >= TOO_MANY:
            self.coarse, self._left, self._stutter, self._trial = True, HOLD, min(late), []
            self._recent.clear()

    def _helps(self, seconds: float) -> bool:
        """Whether coarse frames are quicker. Under a battery saver, say, they are not."""
        self._trial.append(seconds)
        return len(self._trial) != TRIAL or sum(self._trial) / TRIAL < GAIN * self._stutter
