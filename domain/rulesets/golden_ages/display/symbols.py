"""What a viewer that draws adds to the picture's words: coasts, symbols and the tech chart."""

from collections import Counter
from typing import Final

from msgspec.structs import replace

from civlog.domain.picture import Cell, Mark, Panel, Rack
from civlog.domain.rulesets.golden_ages.box import title
from civlog.domain.rulesets.golden_ages.display.wording import card_text
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.steps import technology
from civlog.domain.rulesets.golden_ages.world import World

SEA, ISLAND, TILE = "#8fbfe0", "#b9dcd2", "#d9cf94"
_RESOURCES: Final = {"game": "paw", "wheat": "wheat", "rock": "ore", "gem": "gem"}


def printed(plain: Cell, edges: str, resources: tuple[str, ...]) -> Cell:
    terrain = (
        ("tile", "grass") if edges else ("island", "island") if resources else ("sea", "water")
    )
    return replace(
        plain,
        terrain=Mark(*terrain),
        yields=tuple(Mark(name, _RESOURCES[name], n) for name, n in Counter(resources).items()),
        side_colours=tuple(TILE if edge == "L" else SEA for edge in edges),
    )


def cell(game: World, plain: Cell) -> Cell:
    square, sites = plain.zone, []
    if square in game.capitals:
        sites.append(Mark("capital", "capital", seat=plain.owner))
    elif city := game.cities.get(square):
        sites.append(Mark("city cube", "cube", city.cubes, city.seat))
    colonists = Counter(
        (player.seat, game.face(colonist))
        for player in game.players
        for colonist in player.colonists_in(square)
    )
    figures = (
        Mark(f"{posture} colonist", "pawn" if posture == names.STANDING else "lying", n, seat)
        for (seat, posture), n in colonists.items()
    )
    return replace(
        printed(plain, game.land.edges.get(square, ""), game.symbols(square)),
        sites=tuple(sites),
        figures=tuple(figures),
        territory=plain.owner,
    )


def _is_scored(game: World) -> bool:
    return game.phase == names.SCORING


def points_name(game: World) -> str:
    """Glory, gold, techs and the future technology count only in the final scoring."""
    return "VP" if _is_scored(game) else "VP so far"


def _standing(player: Player) -> list[Mark]:
    game = player.game
    marks = [Mark(points_name(game), "star", text=str(player.points))]
    if not _is_scored(game) and (tiles := game.faces(player.names.glory)):
        marks.append(Mark("glory", "sword", text=str(sum(map(int, tiles))) if all(tiles) else "?"))
    return [*marks, Mark("cities", "city", text=str(len(player.cities)))]


def seat_panel(player: Player, plain: Panel) -> Panel:
    game, known = player.game, set(player.developed)
    chart: dict[int, list[Mark]] = {}
    for name, tech in game.box.techs.items():
        has, price = name in known or tech.level == 1, ""
        if name in player.science.within_reach:
            price = f"{technology.price(player, name, player.powers.tech_discount)} gold"
        card = Mark(title(name), text=price, word=name, faded=not has, help=card_text(tech))
        chart.setdefault(tech.row, []).append(card)
    stats = (
        *_standing(player),
        Mark("gold", "coin", text=str(player.gold)),
        Mark("cubes", "cube", text=str(player.reserve)),
        *(
            Mark(name, _RESOURCES[name], text=str(count))
            for name, count in sorted(Counter(player.controlled()).items())
        ),
    )
    racks = tuple(Rack(f"tech row {row}", tuple(cards), True) for row, cards in chart.items())
    drawn = ("Has", "Cities", "Cubes", "Controls", "Techs", "Next")
    return replace(plain, stats=stats, racks=racks, drawn=drawn)
