"""How chances are written, in the terminal and on the page alike."""

from typing import Final

from civlog.v1 import analysis_pb2 as apb

PAGE_MARK: Final = '<meta name="generator" content="civlog review">'
ACCOUNT_HEADER: Final = ("seat", "start", "luck", "decisions", "end")


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def points(change: float) -> str:
    """In points of percentage, and never minus nothing."""
    return f"{round(100 * change, 1) + 0:+.1f}"


def gain_text(gain: apb.ChanceInterval) -> str:
    return f"{points(gain.value)} points ({points(gain.low)} to {points(gain.high)})"


def course(point: apb.ReviewTurningPoint) -> str:
    """What became of the seat's chance."""
    text = f"{percent(point.before)} to {percent(point.after)}"
    if abs(point.luck) >= 0.005:
        text += f", of which luck {points(point.luck)}"
    if percent(point.later) != percent(point.after):
        text += f"; {percent(point.later)} before it could choose again"
    return text


def advice(point: apb.ReviewTurningPoint) -> str:
    if point.clear:
        return f"Better: '{point.better}', {gain_text(point.gain)}"
    if point.better:
        return f"Perhaps better, but within noise: '{point.better}', {gain_text(point.gain)}"
    return "No better move was found" if point.compared else "No other move was tried"


def account(seat: apb.ReviewSeat) -> tuple[str, ...]:
    changes = map(points, (seat.luck, seat.decisions + seat.rivals))
    return (str(seat.seat), percent(seat.start), *changes, percent(seat.end))
