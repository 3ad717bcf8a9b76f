"""What play can leave on a table that this game's terms don't describe."""

from collections.abc import Sequence

from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.ffg2010.scenario.turn import rest_of_turn
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.steps.combat.aftermath import RecoverUnit
from civlog.domain.rulesets.ffg2010.steps.combat.battlefield import OTHER
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.table import MAIN_LANE


def check_resumed(game: World, untold: Sequence[str]) -> None:
    lane, ending = game.table.agenda.get(MAIN_LANE, ()), rest_of_turn(game.phase)
    if lane[: len(ending)] != tuple(step.stored() for step in reversed(ending)):
        raise InvalidInput(f"the main lane must end with {', '.join(s.name for s in ending)}")
    recovering = any(step[0] == RecoverUnit.name for step in lane)
    for piece in untold:
        zone, kind = game.table.where[piece], game.kind(piece)
        attributes = set(game.table.pieces[piece].attrs)
        if zone == zones.IN_PLAY:
            is_payment = kind in ("resource", *game.box.tokens) or kind.startswith("event-")
            possible = is_payment and attributes == {"for"}
        elif zone in map(zones.fallen, OTHER):
            possible = recovering and kind == "unit" and not attributes
        else:
            # An army that was built under a blockade may bear the mark of an old move.
            possible = zone == zones.ATTACKERS and attributes == {"seat", "moved"}
        if not (possible and game.face(piece) in piece):
            raise InvalidInput(f"no play leaves {piece} like that in {zone}")
