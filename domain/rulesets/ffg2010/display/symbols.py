"""What a viewer that draws adds to the picture's words: symbols, the pyramid and the fronts."""

from collections import Counter
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from civlog.domain.picture import Cell, Mark, Panel, Rack
from civlog.domain.rulesets.ffg2010.board.grid import Square, contains
from civlog.domain.rulesets.ffg2010.box import Icons, title
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.science import row_of
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import COINS
from civlog.domain.rulesets.ffg2010.state.tokens import name_of
from civlog.domain.rulesets.ffg2010.state.units import UNIT_CARDS, unit_type
from civlog.domain.rulesets.ffg2010.steps.combat.battlefield import OTHER, Side
from civlog.domain.rulesets.ffg2010.steps.victory import progress, pyramid_places
from civlog.domain.rulesets.ffg2010.world import World

_ICONS: Final = {
    "grassland": "grass",
    "unexplored": "unknown",
    "army": "flag",
    "scout": "pawn",
    "infantry": "sword",
    "mounted": "horse",
    "artillery": "cannon",
    "aircraft": "plane",
    "incense": "flame",
    "iron": "ore",
    "silk": "cloth",
    "production": "hammer",
    "coins": "coin",
    "combat": "sword",
}
_AS_NAMED: Final = ("forest", "mountain", "desert", "water", "wheat", "trade", "culture")
_KINDS: Final = ("hut", "village", "building", "wonder", "person")


def _icon(name: str, kind: str = "") -> str:
    return name if name in _AS_NAMED else _ICONS.get(name, kind if kind in _KINDS else "card")


@lru_cache(maxsize=256)
def _yields(icons: Icons) -> tuple[Mark, ...]:
    counts = {n: getattr(icons, n) for n in ("trade", "production", "culture", "coins", "combat")}
    counts[icons.resource] = int(bool(icons.resource))
    return tuple(Mark(name, _icon(name), count) for name, count in counts.items() if count)


def _sites(game: World, square: Square, owner: int) -> tuple[Mark, ...]:
    if city := game.cities.get(square):
        name = "capital" if city.capital else "city"
        return Mark(name, name, seat=owner), *[Mark("walls", "fort", seat=owner)] * city.walled
    if piece := game.structures.at.get(square):
        name = title(game.face(piece))
        return (Mark(name, game.kind(piece), text=name),)
    tokens = {"hut": game.huts, "village": game.villages}
    return tuple(Mark(name, name) for name, area in tokens.items() if contains(area, square))


def cell(game: World, plain: Cell) -> Cell:
    square, terrain = plain.zone, game.land.terrain.get(plain.zone, "unexplored")
    contested, figures = square == game.battle_square, Counter[tuple[str, int]]()
    if seat := game.occupier(square):
        figures.update((game.face(piece), seat) for piece in game.player(seat).stacks[square])
    if contested:
        side = Side(game, "attacker")
        figures.update((game.face(piece), side.player.seat) for piece in side.figures)
    icons = None if square in game.cities else game.structures.icons.get(square)
    return replace(
        plain,
        terrain=Mark(terrain, _icon(terrain)),
        sites=_sites(game, square, plain.owner),
        yields=_yields(icons) if icons else (),
        figures=tuple(Mark(face, _icon(face), n, seat) for (face, seat), n in figures.items()),
        territory=plain.owner
        or next(
            (city.seat for city in game.cities.values() if contains(city.outskirts, square)), 0
        ),
        contested=contested,
    )


def _cards(game: World, zone: str, side: Side | Player | None = None) -> tuple[Mark, ...]:
    """With `side`, a unit shows its strength there."""

    def card(piece: str) -> Mark:
        face, kind = game.face(piece), game.kind(piece)
        if not face:
            return Mark(f"hidden {kind}", _icon(kind, kind), faded=True)
        name = name_of(game, piece)
        if face in UNIT_CARDS:
            strength = f"strength {side.strength_of(face)}" if side else ""
            return Mark(name, _icon(unit_type(face)), text=strength, word=name)
        priced = game.box.wonders.get(face) or game.box.buildings.get(face)
        return Mark(
            name, _icon(face, kind), text=f"costs {priced.cost}" if priced else "", word=name
        )

    counted = Counter(map(card, game.pieces_in(zone)))
    return tuple(replace(mark, count=counted[mark]) for mark in sorted(counted, key=repr))


def best_progress(player: Player) -> str:
    """Along its best path, by which the seats that have not won are placed."""
    return f"{float(max(progress(player))):.0%}"


def seat_panel(player: Player, plain: Panel) -> Panel:
    game, box, names = player.game, player.game.box, player.names
    pyramid: dict[int, list[Mark]] = {}
    for card in game.pieces_in(names.pyramid):
        tech, coins = game.face(card), COINS.of(game, card)
        mark = Mark(title(tech), text=f"coins: {coins}" if coins else "", word=tech)
        pyramid.setdefault(row_of(box, tech, player.nation.tech), []).append(mark)
    held = {
        "forces": names.forces,
        "tokens": names.tokens,
        "events": names.events,
        "reserve": names.reserve,
    }
    racks = [Rack(label, _cards(game, zone, player)) for label, zone in held.items()]
    racks += [Rack(f"tech row {n}", tuple(pyramid[n]), True) for n in sorted(pyramid, reverse=True)]
    stats = (
        Mark("trade", "trade", text=f"{player.trade} +{player.income}"),
        Mark("coins", "coin", text=f"{player.coins}/{box.basics.coins_to_win}"),
        Mark("culture", "culture", text=str(player.culture)),
        Mark("track", "star", text=f"{player.track}/{box.track.length}"),
        Mark("techs", "card", text="{}/{}".format(*pyramid_places(player))),
        Mark("progress", "flag", text=best_progress(player)),
    )
    drawn = ("trade", "coins", "culture", "progress", *(rack.label for rack in racks))
    return replace(plain, stats=stats, racks=tuple(r for r in racks if r.cards), drawn=drawn)


def market_panel(game: World, plain: Panel) -> Panel:
    stalls = {"resources": zones.MARKET, "wonders": zones.WONDER_MARKET, "buildings": zones.STOCK}
    racks = tuple(Rack(label, _cards(game, zone)) for label, zone in stalls.items())
    return replace(plain, racks=racks, drawn=tuple(stalls))


def battle_panel(game: World, plain: Panel) -> Panel:
    attacker, defender = sides = [Side(game, role) for role in OTHER]
    fronts = sorted({*attacker.fronts, *defender.fronts})

    def seat(side: Side) -> int:
        return 0 if side.barbarian else side.player.seat

    def unit_on(side: Side, front: str) -> Mark:
        if not (unit := side.fronts.get(front)):
            return Mark("")
        face, wounds = game.face(unit), side.wounds_on(unit)
        text = f"{front}: strength {side.strength_of(face)}" + f", wounds {wounds}" * bool(wounds)
        return Mark(face, _icon(unit_type(face)), seat=seat(side), text=text, word=front)

    def line(side: Side) -> Rack:
        return Rack(f"{side.role}'s fronts", tuple(unit_on(side, f) for f in fronts), tier=True)

    def behind(side: Side) -> list[Rack]:
        killed = tuple(
            replace(m, faded=True, word="") for m in _cards(game, zones.fallen(side.role))
        )
        hand = _cards(game, side.hand, side)
        return [Rack(f"{side.role}'s hand", hand), Rack(f"{side.role}'s killed", killed)]

    stats = tuple(
        Mark(
            f"{side} as {side.role}, with bonus +{side.bonus}",
            "sword" if side is attacker else "shield",
            seat=seat(side),
            text=str(side.total),
        )
        for side in sides
    )
    racks = *behind(attacker), line(attacker), line(defender), *behind(defender)
    drawn = tuple(label for label, _ in plain.rows)
    return replace(
        plain, stats=stats, racks=tuple(r for r in racks if r.cards), drawn=drawn, urgent=True
    )
