"""A review as one HTML page, which has no scripts and loads nothing."""

import math
from collections.abc import Iterator
from html import escape
from typing import Final

from civlog.service.reports import formatting as words
from civlog.v1 import analysis_pb2 as apb

_COLOURS: Final = ("#d1402f", "#1f6fd0", "#a64bb5", "#b8860b", "#0f9ba8", "#3c9a3c", "#777777")
_DASHES: Final = ("none", "none", "7 3", "7 3", "2 3", "2 3", "9 3 2 3")
_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 16, 840, 300
_MOST_TURN_LABELS: Final = 24

_STYLE: Final = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere }
h1 { font-size: 1.5rem; margin-bottom: 0 } h2 { font-size: 1.15rem; margin-top: 2rem }
.quiet { opacity: .75 } p { margin: .3rem 0 } li { margin-bottom: 1rem }
li:target { outline: 2px solid #8888; outline-offset: 4px }
.wide { overflow-x: auto } .chart { width: 100%; min-width: 34rem }
svg text { font-size: 12px; fill: currentColor } svg a text { fill: #fff; font-weight: bold }
.grid { stroke: #8884 } .key { white-space: nowrap; margin-right: 1.2rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
th, td { text-align: right; padding: .25rem .8rem; border-bottom: 1px solid #8884 }
"""


def _colour(seat: int) -> str:
    return _COLOURS[(seat - 1) % len(_COLOURS)]


def _stroke(seat: int) -> str:
    dashes = _DASHES[(seat - 1) % len(_DASHES)]
    return f'fill="none" stroke="{_colour(seat)}" stroke-width="2" stroke-dasharray="{dashes}"'


def _y(chance: float) -> float:
    return round(_TOP + _HEIGHT * (1 - chance), 1)


def _chart(review: apb.ReviewResult) -> Iterator[str]:
    points, bottom = review.points, _TOP + _HEIGHT
    step = _WIDTH / max(1, len(points) - 1)
    x = {point.version: round(_LEFT + step * n, 1) for n, point in enumerate(points)}
    yield f'<svg class="chart" viewBox="0 0 {_LEFT + _WIDTH + 16} {bottom + 24}" role="img"'
    yield ' aria-label="Each seat\'s chance of winning, over the game">'
    for chance in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path class="grid" d="M{_LEFT} {_y(chance)}h{_WIDTH}"/>'
        yield f'<text x="{_LEFT - 6}" y="{_y(chance) + 4}" text-anchor="end">{chance:.0%}</text>'
    starts = {point.turn: x[point.version] for point in reversed(points) if point.turn}
    yield f'<text x="0" y="{bottom + 18}">turn</text>'
    for turn in sorted(starts)[:: math.ceil(len(starts) / _MOST_TURN_LABELS) or 1]:
        yield f'<path class="grid" d="M{starts[turn]} {_TOP}v{_HEIGHT}"/>'
        yield f'<text x="{starts[turn]}" y="{bottom + 18}" text-anchor="middle">{turn}</text>'
    for seat in (account.seat for account in review.seats):
        line = " ".join(f"{x[point.version]},{_y(point.win[seat - 1])}" for point in points)
        yield f'<polyline {_stroke(seat)} stroke-linejoin="round" points="{line}"/>'
    for number, point in enumerate(review.turning_points, 1):
        left, top = x[point.version], _y(point.before)
        yield f'<a href="#point-{number}"><title>{escape(point.action)}</title>'
        yield f'<circle cx="{left}" cy="{top}" r="10" fill="{_colour(point.seat)}"/>'
        yield f'<text x="{left}" y="{top + 4}" text-anchor="middle">{number}</text></a>'
    yield "</svg>"


def _turning_points(review: apb.ReviewResult) -> Iterator[str]:
    yield "<ol>" if review.turning_points else "<p>None was found.</p><ol>"
    for number, point in enumerate(review.turning_points, 1):
        yield f'<li id="point-{number}">'
        yield f'<p><b style="color:{_colour(point.seat)}">Seat {point.seat}</b>'
        yield f", turn {point.turn}, version {point.version}: <b>{escape(point.action)}</b></p>"
        yield f'<p class="quiet">{escape(point.story)}</p>'
        yield f"<p>{words.course(point)}. {escape(words.advice(point))}.</p>"
        if point.compared:
            command = (
                f"civlog whatif {review.game[:8]} --at {point.version - 1} --seat {point.seat}"
            )
            yield f'<p class="quiet"><code>{escape(command)}</code></p>'
        yield "</li>"
    yield "</ol>"


def _row(cell: str, texts: tuple[str, ...]) -> str:
    return "<tr>" + "".join(f"<{cell}>{escape(text)}</{cell}>" for text in texts) + "</tr>"


def review_page(review: apb.ReviewResult, title: str) -> str:
    keys = (
        f'<span class="key"><svg width="28" height="10"><path {_stroke(each.seat)} d="M0 5h28"/>'
        f"</svg> Seat {each.seat}</span>"
        for each in review.seats
    )
    header, *accounts = words.accounts(review)
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            words.PAGE_MARK,
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<meta http-equiv="Content-Security-Policy"',
            " content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>Review: {escape(title)}</title><style>{_STYLE}</style></head><body>",
            f"<h1>Review: {escape(title)}</h1>",
            f'<p class="quiet">Game {escape(review.game)},',
            f"to version {review.points[-1].version}</p>",
            *(f"<p><b>{escape(note)}</b></p>" for note in review.notes),
            "<h2>Chances of winning</h2>",
            f'<p>{" ".join(keys)}</p><div class="wide">{"".join(_chart(review))}</div>',
            "<h2>Turning points</h2>",
            "".join(_turning_points(review)),
            f'<h2>Luck and decisions</h2><p class="quiet">{words.ACCOUNT_UNIT}</p>',
            '<div class="wide"><table>',
            _row("th", header),
            *(_row("td", account) for account in accounts),
            f"</table></div><h2>Method</h2><p>{escape(review.method)}</p></body></html>\n",
        ]
    )
