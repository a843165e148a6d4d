"""One side's advantage through a match, with the turning points."""

from __future__ import annotations

from ....locales import t
from ....playback.analysis import Analysis
from ....playback.review import ReviewedMatch
from ...widgets.markup import Child, h

WIDTH, MIDDLE, REACH = 300, 30, 26


def side_of(source: ReviewedMatch) -> int:
    """Whose advantage goes upward: on an open board the first seat's, else the chosen hand's."""
    return (source.chosen or 0) if source.match.rules.hidden else 0


def plot(source: ReviewedMatch, analysis: Analysis, cursor: int | None = None) -> Child:
    """From left to right. What is unjudged stays blank."""
    advantages = analysis.advantages(side_of(source))
    heights = {0: float(MIDDLE), **{at: MIDDLE - REACH * it for at, it in advantages.items()}}
    # A resignation, a flag or an agreed draw leaves the position as it was.
    reached = source.end if analysis.finished else max(analysis.asked, default=0)
    heights.setdefault(reached, heights[max(heights)])

    def across(at: int) -> str:
        return f"{WIDTH * at / max(1, source.end):.1f}"

    def dot(at: int) -> Child:
        """On the decision, a step before its move: that is where the slider shows the comment."""
        before = max(each for each in heights if each < at)
        after = min((each for each in heights if each >= at), default=at)
        rise = heights.get(after, heights[before]) - heights[before]
        height = heights[before] + rise * (at - 1 - before) / (after - before)
        point = f"M{across(at - 1)} {height:.1f}h0"
        return h("path.rim", d=point), h(f"path.worst.{analysis.verdicts[at].mark}", d=point)

    line = "L".join(f"{across(at)} {height:.1f}" for at, height in heights.items())
    return h(
        "svg.plot",
        h("path.behind", d=f"M0 0L{line}L{across(reached)} 0z"),
        h("path.lead", d=f"M0 {2 * MIDDLE}L{line}L{across(reached)} {2 * MIDDLE}z"),
        h("path.even", d=f"M0 {MIDDLE}H{WIDTH}"),
        None if cursor is None else h("path.cursor", d=f"M{across(cursor)} 0V{2 * MIDDLE}"),
        map(dot, analysis.turning_points(source.people)),
        viewBox=f"0 0 {WIDTH} {2 * MIDDLE}",
        preserveAspectRatio="none",
        role="img",
        aria_label=t("review.plot"),
    )
