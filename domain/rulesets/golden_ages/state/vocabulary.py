"""The counters, zones, attributes and faces that an arbiter's correction may name."""

from civlog.domain.declarations.counters import declared_counters
from civlog.domain.rulesets.golden_ages.board.grid import XY
from civlog.domain.rulesets.golden_ages.box import ERAS
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import OWNER, SQUARES, USED
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.vocabulary import Kind, Values, Vocabulary


def vocabulary(game: World) -> Vocabulary:
    return Vocabulary(declared_counters(game, *game.players), _kinds(game))


def _kinds(game: World) -> dict[str, Kind]:
    def of_seats(*zones: str) -> list[str]:
        return [getattr(names.seat_names(seat), zone) for seat in game.seats for zone in zones]

    def cards(
        kind: str, *zones: str, attributes: dict[str, Values] | None = None
    ) -> dict[str, Kind]:
        return {kind: Kind([names.deck(kind), names.OUT, *zones], attributes or {})}

    owned, used, laid = (each.vocabulary(game) for each in (OWNER, USED, SQUARES))
    wonders = [names.LATER_WONDERS, names.WONDERS, names.OUT, *of_seats("wonders")]
    under_glory = map(names.under_glory, range(1, len(game.glory_under_pile()) + 2))
    kinds = {
        "wonder": Kind(wonders, used),
        "capital": Kind([*of_seats("supply"), *XY], owned),
        "colonist": Kind(
            [names.AGORA, *of_seats("supply"), *XY], owned, (names.STANDING, names.LYING)
        ),
        "cube": Kind([*of_seats("supply", "reserve"), *XY], owned),
        **cards(names.JUDGEMENT, names.JUDGEMENTS, names.CHOSEN_JUDGEMENT),
        **cards(names.FUTURE, *of_seats("hand", "revealed")),
        **cards(names.GLORY, *of_seats("glory", "glory_drawn"), *under_glory),
    }
    for size in {len(squares) for squares in game.box.tiles.values()}:
        kinds |= cards(names.tile_kind(size), names.DRAWN_TILE, names.MAP, attributes=laid)
    for era in range(1, ERAS + 1):
        kinds |= cards(names.civilization_kind(era), *of_seats("hand", "revealed", "civilization"))
        kinds |= cards(
            names.building_kind(era), names.BUILDINGS, *of_seats("buildings"), attributes=used
        )
    return kinds
