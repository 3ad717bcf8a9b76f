"""A review as one HTML page, which has no scripts and loads nothing."""

import math
from collections.abc import Sequence
from typing import Final

from civlog.replay.formats.html import render
from civlog.service.reports import formatting
from civlog.v1 import analysis_pb2 as apb

_COLOURS: Final = ("#d1402f", "#1f6fd0", "#a64bb5", "#b8860b", "#0f9ba8", "#3c9a3c", "#777777")
_DASHES: Final = ("none", "none", "7 3", "7 3", "2 3", "2 3", "9 3 2 3")
_MOST_TURN_LABELS: Final = 24


class _Chart:
    """Where each version and chance lies, in the SVG's coordinates."""

    left, top, width, height = 44, 16, 840, 300
    bottom = top + height

    def __init__(self, points: Sequence[apb.ReviewPoint]) -> None:
        self._points = points
        step = self.width / max(1, len(points) - 1)
        self.x = {point.version: round(self.left + step * n, 1) for n, point in enumerate(points)}

    def y(self, chance: float) -> float:
        return round(self.top + self.height * (1 - chance), 1)

    def turn_labels(self) -> list[tuple[int, float]]:
        starts = {p.turn: self.x[p.version] for p in reversed(self._points) if p.turn}
        return sorted(starts.items())[:: math.ceil(len(starts) / _MOST_TURN_LABELS) or 1]

    def line(self, seat: int) -> str:
        return " ".join(f"{self.x[p.version]},{self.y(p.win[seat - 1])}" for p in self._points)


def review_page(review: apb.ReviewResult, title: str) -> str:
    return render(
        "civlog.service.reports",
        "review.html",
        review=review,
        title=title,
        chart=_Chart(review.points),
        words=formatting,
        colour=lambda seat: _COLOURS[(seat - 1) % len(_COLOURS)],
        dashes=lambda seat: _DASHES[(seat - 1) % len(_DASHES)],
    )
