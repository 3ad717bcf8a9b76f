"""Where the figures stand. A square never holds two seats' figures: attackers wait off the map."""

from functools import lru_cache

from msgspec import Struct

from civlog.domain.rulesets.ffg2010.board.grid import BIT, Area, Square


class Deployment(Struct, frozen=True):
    """One seat's figures on the map."""

    stacks: dict[Square, tuple[str, ...]]
    area: Area
    crowds: tuple[Area, ...]
    """The squares with at least one figure, those with at least two, and so on."""

    def holding_more_than(self, figures: int) -> Area:
        return self.crowds[max(figures, 0)] if figures < len(self.crowds) else 0


class Figures(Struct, frozen=True):
    by_seat: dict[int, Deployment]
    occupied: Area


@lru_cache(maxsize=256)
def deployment_of(figures: tuple[str, ...], places: tuple[str, ...]) -> Deployment:
    """Cached, as a move changes only one seat's."""
    stacks: dict[Square, tuple[str, ...]] = {}
    crowds = [0]
    for figure, place in zip(figures, places, strict=True):
        if place in BIT:
            stack = stacks[place] = (*stacks[place], figure) if place in stacks else (figure,)
            if len(stack) > len(crowds):
                crowds.append(0)
            crowds[len(stack) - 1] |= BIT[place]
    return Deployment(stacks, crowds[0], tuple(crowds))
