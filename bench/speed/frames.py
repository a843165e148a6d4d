"""Billiards' frames beside an empty animation loop's, in Chromium with the CPU slowed.

    python -m bench.speed.frames [--rounds 5] [--releases 100] [--slowdown 4] [--density 2]

Each round times the empty loop, a finger swinging the cue, and a full-power break, on a
phone's screen with sound on. A frame's time is the gap between two animation callbacks.
"Painted" counts the frames that painted the table's whole canvas. "CPU" is the page's thread time
for each frame drawn. With `--slowdown 1` it is the table's own cost, which a busy machine disturbs
far less than it does the gaps. More breaks are then released, every tenth on a page just loaded.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from joodi_tools.site import built
from support import browser
from support.person import Person

TOLERANCE, SHARE, LATENCY_MS = 1.1, 0.99, 100
SWEEP = 120  # px to either side of the cue ball
EMPTY_MS = 2_500
RELOAD_EVERY = 10

# Only a rolling ball is drawn through resetTransform, and only the table asks for frames.
# A frame is painted by the next task or the next frame: after a touch, Chromium lets tasks wait.
WATCH = """() => {
    const canvas = CanvasRenderingContext2D.prototype, {clearRect, resetTransform} = canvas;
    const requestAnimationFrame = window.requestAnimationFrame.bind(window);
    const watch = window.watch = {gaps: [], drawn: 0, painted: 0, latency: null, on: true};
    window.requestAnimationFrame = (draw) => (watch.drawn++, requestAnimationFrame(draw));
    const table = document.querySelector("#table").getContext("2d");
    table.clearRect = (...box) => (watch.painted++, clearRect.apply(table, box));
    watch.stop = () => {
        [watch.on, window.requestAnimationFrame] = [false, requestAnimationFrame];
        canvas.resetTransform = resetTransform;
        delete table.clearRect;
    };
    watch.release = (event) => canvas.resetTransform = function () {
        canvas.resetTransform = resetTransform;
        resetTransform.call(this);
        const task = new MessageChannel();
        const painted = () => watch.latency ??= performance.now() - event.timeStamp;
        task.port1.onmessage = painted;
        task.port2.postMessage(0);
        requestAnimationFrame(painted);
    };
    addEventListener("pointerup", watch.release, {capture: true, once: true});
    let last;
    requestAnimationFrame(function frame(now) {
        if (last) watch.gaps.push(now - last);
        last = now;
        if (watch.on) requestAnimationFrame(frame);
    });
}"""
STOP = """() => {
    watch.stop();
    removeEventListener("pointerup", watch.release, true);
    return {gaps: watch.gaps, drawn: watch.drawn, painted: watch.painted, latency: watch.latency};
}"""
STILL = """() => new Promise(done => {
    const play = document.querySelector("#play"), step = play.dataset.step;
    const observer = new MutationObserver(() => {
        if (play.dataset.step !== step) done(observer.disconnect());
    });
    observer.observe(play, {attributes: true});
})"""


@dataclass
class Frames:
    gaps: list[float] = field(default_factory=list)
    drawn: int = 0
    painted: int = 0
    cpu_ms: float = 0
    latencies: list[float] = field(default_factory=list)

    def add(self, seen: dict[str, Any]) -> None:
        self.gaps += seen["gaps"]
        self.drawn += seen["drawn"]
        self.painted += seen["painted"]
        if seen["latency"] is not None:
            self.latencies.append(seen["latency"])

    def within(self, limit: float) -> float:
        return sum(gap <= limit for gap in self.gaps) / len(self.gaps)


class Rack:
    """A new match, at its break."""

    def __init__(self, person: Person) -> None:
        self._person, self._page = person, person.page
        person.open().start("billiards")
        self._device = person.context.new_cdp_session(person.page)
        self._device.send("Performance.enable")
        self._cue_ball = person.centre("ball:0")
        balls = map(person.centre, person.spots("ball:", live=True))
        self._apex = max(balls, key=lambda at: at[1])
        self._bar = person.page.locator('[data-spot="power"]').bounding_box()

    @contextmanager
    def slowed(self, slowdown: float) -> Iterator[None]:
        self._device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield
        self._device.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self._device.detach()

    @contextmanager
    def timing(self, frames: Frames) -> Iterator[None]:
        before = self._cpu_ms()
        self._page.evaluate(WATCH)
        yield
        frames.add(self._page.evaluate(STOP))
        frames.cpu_ms += self._cpu_ms() - before

    def _cpu_ms(self) -> float:
        metrics = self._device.send("Performance.getMetrics")["metrics"]
        return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "ThreadTime")

    def _touch(self, kind: str, *points: tuple[float, float]) -> None:
        fingers = [{"x": x, "y": y} for x, y in points]
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def swing(self) -> None:
        """Chromium itself moves this finger, once in every frame."""
        x, y = self._cue_ball
        sweep = {"y": y - 120, "speed": 130, "gestureSourceType": "touch"}
        for side in (-1, 1):
            ends = {"x": x + side * SWEEP, "xDistance": -2 * side * SWEEP}
            self._device.send("Input.synthesizeScrollGesture", {**sweep, **ends})

    def pull(self) -> None:
        bar = self._bar
        self._person.tap_at(*self._apex)
        across = bar["x"] + bar["width"] / 2
        self._touch("touchStart", (across, bar["y"] + 10))
        for part in range(1, 11):
            self._touch("touchMove", (across, bar["y"] + bar["height"] * part / 10))
        self._page.wait_for_timeout(300)

    def release(self) -> None:
        self._touch("touchEnd")


def measure(person: Person, slowdown: float, frames: dict[str, Frames]) -> None:
    """One round."""
    rack = Rack(person)
    with rack.slowed(slowdown):
        with rack.timing(frames["empty"]):
            person.page.wait_for_timeout(EMPTY_MS)
        with rack.timing(frames["aiming"]):
            rack.swing()
        rack.pull()
        with rack.timing(frames["break"]):
            rack.release()
            person.page.evaluate(STILL)


def time_release(person: Person, slowdown: float) -> float:
    rack, frames = Rack(person), Frames()
    with rack.slowed(slowdown):
        rack.pull()
        with rack.timing(frames):
            rack.release()
            person.page.wait_for_function("() => watch.latency", polling=200)
    return frames.latencies[0]


def report(frames: dict[str, Frames], latencies: list[float]) -> bool:
    """Prints the figures, and says whether every target was met."""
    limit = TOLERANCE * median(frames["empty"].gaps)
    counts = f"{'':8}{'frames':>8}{'drawn':>8}{'painted':>8}"
    print(f"{counts}{'median':>9}{'99th':>9}{'CPU':>9}  within {limit:.1f} ms")
    for name, each in frames.items():
        high = sorted(each.gaps)[int(SHARE * len(each.gaps))]
        cpu = each.cpu_ms / (each.drawn or len(each.gaps))
        times = f"{median(each.gaps):6.1f} ms{high:6.1f} ms{cpu:6.1f} ms"
        counts = f"{name:8}{len(each.gaps):8}{each.drawn:8}{each.painted:8}"
        print(f"{counts}{times}  {each.within(limit):.1%}")
    spread = f"median {median(latencies):.0f} ms, worst {max(latencies):.0f} ms"
    print(f"release to moving balls, of {len(latencies)}: {spread}")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    smooth = all(frames[name].within(limit) >= SHARE for name in ("aiming", "break"))
    return smooth and max(latencies) < LATENCY_MS and not frames["empty"].drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--releases", type=int, default=100, help="the rounds' among them")
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--density", type=float, default=2, help="device pixels to a CSS pixel")
    asked = parser.parse_args()
    frames = {name: Frames() for name in ("empty", "aiming", "break")}
    with sync_playwright() as playwright, browser.hosted(built()) as host:
        person = Person(
            playwright.chromium.launch(**browser.launch_options(playwright)),
            host.url,
            settings={"pace": "normal", "sound": True},
            reduced_motion="no-preference",
            device_scale_factor=asked.density,
        )
        for _ in range(asked.rounds):
            measure(person, asked.slowdown, frames)
        latencies = frames["break"].latencies
        while len(latencies) < asked.releases:
            if len(latencies) % RELOAD_EVERY == 0:
                person.open().reload()
            latencies.append(time_release(person, asked.slowdown))
    verdict = "met" if report(frames, latencies) else "missed"
    print(
        f"targets {verdict} with the CPU slowed {asked.slowdown:g}×, at density {asked.density:g}"
    )


if __name__ == "__main__":
    main()
