"""Who may see something: a bit mask in memory, `"all"` or a list of seats when stored."""

from typing import Annotated, Final, Literal

from msgspec import Meta

MAX_SEATS: Final = 16

Seat = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Audience = Literal["all"] | tuple[Seat, ...]

Viewer = int
"""A seat's number, `SPECTATOR` or `OMNISCIENT`."""

SPECTATOR: Final[Viewer] = 0
OMNISCIENT: Final[Viewer] = -1

# Bit 0 is the spectators, bit n is seat n.
NOBODY: Final = 0
EVERYONE: Final = -1


def mask_of(audience: Audience) -> int:
    if isinstance(audience, str):
        return EVERYONE
    mask = NOBODY
    for seat in audience:
        mask |= 1 << seat
    return mask


def audience_of(mask: int) -> Audience:
    if mask & 1:
        return "all"
    return tuple(seat for seat in range(1, mask.bit_length()) if mask >> seat & 1)


def includes(mask: int, viewer: Viewer) -> bool:
    return viewer == OMNISCIENT or bool(mask >> viewer & 1)
