"""What the face of a unit card says: `mounted-2` is a mounted unit of strength 2."""

from typing import Final, NamedTuple

from civlog.domain.rulesets.ffg2010.box import BOX

STRENGTHS: Final = range(1, 10)
"""All that a card can show, even in a corrected box."""


class UnitCard(NamedTuple):
    type: str
    strength: int
    """At the first rank."""


UNIT_CARDS: Final = {
    f"{name}-{strength}": UnitCard(name, strength) for name in BOX.units for strength in STRENGTHS
}


def unit_type(face: str) -> str:
    return UNIT_CARDS[face].type
