"""The map: what borders what, and how far things lie apart. A space is a region or a sea."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from civlog.domain.rulesets.eagle2002.box import BOX, Names

REGIONS: Final = BOX.regions
SEAS: Final = BOX.seas
SPACES: Final = dict(sorted((REGIONS | SEAS).items()))


def _borders() -> dict[str, Names]:
    borders = {name: set(space.borders) for name, space in SPACES.items()}
    for name, space in SPACES.items():
        for other in space.borders:
            borders[other].add(name)
    return {name: tuple(sorted(others)) for name, others in borders.items()}


BESIDE: Final = _borders()
LAND_BESIDE: Final = {s: tuple(o for o in BESIDE[s] if o in REGIONS) for s in SPACES}
SEAS_BESIDE: Final = {s: tuple(o for o in BESIDE[s] if o in SEAS) for s in SPACES}


def _distances(start: str, beside: Mapping[str, Names]) -> dict[str, int]:
    found, queue = {start: 0}, [start]
    for space in queue:
        for other in beside[space]:
            if other not in found:
                found[other] = found[space] + 1
                queue.append(other)
    return found


@cache
def overland(region: str) -> dict[str, int]:
    """The borders crossed to each region that can be walked to, the nearest first."""
    return _distances(region, LAND_BESIDE)


@cache
def by_air(space: str, moves: int) -> Names:
    return tuple(sorted(s for s, far in _distances(space, BESIDE).items() if 0 < far <= moves))


@cache
def trade_reach(region: str, land: int, sea: int) -> frozenset[str]:
    """By land or by sea, never a mix."""
    seas = [s for s, far in _distances(region, SEAS_BESIDE).items() if 0 < far <= sea]
    walked = (other for other, far in overland(region).items() if far <= land)
    return frozenset(walked).union(*(LAND_BESIDE[s] for s in seas))
