"""Billiards' frames beside an empty animation loop's, in Chromium with the CPU slowed.

    python -m bench.speed.frames [--rounds 5] [--slowdown 4] [--density 2]

Each round times the empty loop, a finger swinging the cue, and a full-power break, on a
phone's screen with sound on. A frame's time is the gap between two animation callbacks.
"Coarse" counts the frames that the table drew at a lower density. "CPU" is the page's thread time
for each frame drawn. With `--slowdown 1` it is the table's own cost, which a busy machine disturbs
far less than it does the gaps.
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

TOLERANCE, SHARE, LATENCY_MS = 1.1, 0.95, 100
SWEEP = 120  # px to either side of the cue ball
EMPTY_MS = 2_500

# Only a rolling ball is drawn through setTransform, and each frame begins with clearRect.
# A frame is painted by the next task or the next frame: after a touch, Chromium lets tasks wait.
WATCH = """() => {
    const canvas = CanvasRenderingContext2D.prototype, {clearRect, setTransform} = canvas;
    const watch = window.watch = {gaps: [], drawn: 0, coarse: 0, latency: null, on: true};
    canvas.clearRect = function (...box) {
        watch.drawn++;
        if (this.canvas.width < 0.9 * box[2] * devicePixelRatio) watch.coarse++;
        clearRect.apply(this, box);
    };
    watch.stop = () => { watch.on = false; Object.assign(canvas, {clearRect, setTransform}); };
    watch.release = (event) => canvas.setTransform = function (...matrix) {
        canvas.setTransform = setTransform;
        setTransform.apply(this, matrix);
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
    return {gaps: watch.gaps, drawn: watch.drawn, coarse: watch.coarse, latency: watch.latency};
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
    coarse: int = 0
    cpu_ms: float = 0
    latencies: list[float] = field(default_factory=list)

    def add(self, seen: dict[str, Any]) -> None:
        self.gaps += seen["gaps"]
        self.drawn += seen["drawn"]
        self.coarse += seen["coarse"]
        if seen["latency"] is not None:
            self.latencies.append(seen["latency"])

    def within(self, limit: float) -> float:
        return sum(gap <= limit for gap in self.gaps) / len(self.gaps)


def measure(person: Person, slowdown: float, frames: dict[str, Frames]) -> None:
    """One round, on a new rack."""
    page = person.page
    person.open().start("billiards")
    device = person.context.new_cdp_session(page)

    def touch(kind: str, *points: tuple[float, float]) -> None:
        fingers = [{"x": x, "y": y} for x, y in points]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def cpu_ms() -> float:
        metrics = device.send("Performance.getMetrics")["metrics"]
        return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "ThreadTime")

    @contextmanager
    def timing(name: str) -> Iterator[None]:
        before = cpu_ms()
        page.evaluate(WATCH)
        yield
        frames[name].add(page.evaluate(STOP))
        frames[name].cpu_ms += cpu_ms() - before

    device.send("Performance.enable")
    x, y = person.centre("ball:0")
    apex = max(map(person.centre, person.spots("ball:", live=True)), key=lambda at: at[1])
    bar = page.locator('[data-spot="power"]').bounding_box()
    device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    with timing("empty"):
        page.wait_for_timeout(EMPTY_MS)

    # Chromium itself moves this finger, once in every frame.
    sweep = {"y": y - 120, "speed": 130, "gestureSourceType": "touch"}
    with timing("aiming"):
        for side in (-1, 1):
            ends = {"x": x + side * SWEEP, "xDistance": -2 * side * SWEEP}
            device.send("Input.synthesizeScrollGesture", {**sweep, **ends})

    person.tap_at(*apex)
    across = bar["x"] + bar["width"] / 2
    touch("touchStart", (across, bar["y"] + 10))
    for part in range(1, 11):
        touch("touchMove", (across, bar["y"] + bar["height"] * part / 10))
    page.wait_for_timeout(300)
    with timing("break"):
        touch("touchEnd")
        page.evaluate(STILL)
    device.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    device.detach()


def report(frames: dict[str, Frames]) -> bool:
    """Prints the figures, and says whether every target was met."""
    limit, latencies = TOLERANCE * median(frames["empty"].gaps), frames["break"].latencies
    counts = f"{'':8}{'frames':>8}{'drawn':>8}{'coarse':>8}"
    print(f"{counts}{'median':>9}{'95th':>9}{'CPU':>9}  within {limit:.1f} ms")
    for name, each in frames.items():
        high = sorted(each.gaps)[int(SHARE * len(each.gaps))]
        cpu = each.cpu_ms / (each.drawn or len(each.gaps))
        times = f"{median(each.gaps):6.1f} ms{high:6.1f} ms{cpu:6.1f} ms"
        counts = f"{name:8}{len(each.gaps):8}{each.drawn:8}{each.coarse:8}"
        print(f"{counts}{times}  {each.within(limit):.1%}")
    print(
        f"release to moving balls: median {median(latencies):.0f} ms, worst {max(latencies):.0f} ms"
    )
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    smooth = all(frames[name].within(limit) >= SHARE for name in ("aiming", "break"))
    return smooth and max(latencies) <= LATENCY_MS and not frames["empty"].drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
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
    verdict = "met" if report(frames) else "missed"
    print(
        f"targets {verdict} with the CPU slowed {asked.slowdown:g}×, at density {asked.density:g}"
    )


if __name__ == "__main__":
    main()
