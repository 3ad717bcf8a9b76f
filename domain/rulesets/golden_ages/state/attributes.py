"""The attributes of pieces."""

from typing import Final

from civlog.domain.declarations.attributes import Attribute
from civlog.domain.declarations.values import Flag, SeatNumber, Words
from civlog.domain.rulesets.golden_ages.board.grid import XY

OWNER: Final = Attribute("seat", SeatNumber(), required=True)
"""Of a capital, a colonist or a cube."""
USED: Final = Attribute("used", Flag())
"""Whether a building or a wonder has been activated in this era."""
SQUARES: Final = Attribute("squares", Words(XY), required=True)
"""Where a tile on the map lies."""
