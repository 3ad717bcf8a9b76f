"""How chances are written, in the terminal and on the page alike."""

from typing import Final

from civlog.v1 import analysis_pb2 as apb

PAGE_MARK: Final = '<meta name="generator" content="civlog review">'
ACCOUNT_UNIT: Final = "Changes are in percentage points of the chance of winning."


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def points(change: float) -> str:
    """In percentage points, and never minus nothing."""
    return f"{round(100 * change, 1) + 0:+.1f}"


def gain_text(gain: apb.ChanceInterval) -> str:
    return f"{points(gain.value)} percentage points ({points(gain.low)} to {points(gain.high)})"


def course(point: apb.ReviewTurningPoint) -> str:
    """What became of the seat's chance."""
    before, after, later = map(percent, (point.before, point.after, point.later))
    change = f"left its chance at {after}"
    if before != after:
        change = f"took its chance from {before} to {after}"
    text = f"The move {change}"
    if abs(point.luck) >= 0.005:
        text += f" (luck gave {points(point.luck)} percentage points)"
    if later != after:
        text += f". The play that followed took it to {later}"
    return text


def advice(point: apb.ReviewTurningPoint) -> str:
    if point.guessed:
        return "No verdict, as this decision rests on guessed draws"
    if point.clear:
        return f"Better: '{point.better}', {gain_text(point.gain)}"
    if point.better:
        return (
            f"No move is measurably better. The best other was '{point.better}', "
            f"{gain_text(point.gain)}"
        )
    return "No better move was found" if point.compared else "No other move was tried"


def accounts(review: apb.ReviewResult) -> list[tuple[str, ...]]:
    """A header, and a row for each seat. Rulings have a column if they changed anything."""
    ruled = any(seat.rulings for seat in review.seats)
    rows: list[tuple[str, ...]] = [
        ("seat", "start", "luck", "decisions", *["rulings"] * ruled, "end")
    ]
    for seat in review.seats:
        changes = map(points, (seat.luck, seat.decisions + seat.rivals, *[seat.rulings] * ruled))
        rows.append((str(seat.seat), percent(seat.start), *changes, percent(seat.end)))
    return rows
