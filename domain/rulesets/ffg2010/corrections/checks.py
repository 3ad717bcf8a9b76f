"""What the parts of a corrected box must have in common for the rules to play it."""

from collections.abc import Iterator
from typing import Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.board.grid import (
    AROUND,
    AT,
    TILE,
    area,
    beside,
    block,
    squares,
    surrounded,
)
from civlog.domain.rulesets.ffg2010.box import BOX, Ability, Box, title

Fault = tuple[str, list[str]]
"""The reason, and the dotted keys whose correction may have caused it, the likeliest first."""

_MOST_SEATS: Final = max(map(int, BOX.layouts))
_PICKS_TARGETS: Final = ("destroy", "defect", "mass-defect")


def check_box(box: Box, document: Entry) -> None:
    for check in (_techs, _buildings, _cards, _decks, _layouts, _homes, _tokens):
        for reason, keys in check(box):
            entries = [_entry_at(document, key) for key in keys]
            raise next((e for e in entries if e.given), entries[0]).refusal(reason)


def _entry_at(entry: Entry, dotted: str) -> Entry:
    for key in dotted.split("."):
        entry = entry[key]
    return entry


def _techs(box: Box) -> Iterator[Fault]:
    basics = box.basics
    if list(basics.research_costs) != sorted(basics.research_costs):
        yield "no level may cost less than the one below", ["basics.research_costs"]
    limits = {"basics": basics.cities} | {f"techs.{n}": t.cities for n, t in box.techs.items()}
    for key, cities in limits.items():
        if cities > basics.city_markers:
            reason = f"a seat may have {cities} cities, but has {basics.city_markers} markers"
            yield reason, [f"{key}.cities", "basics.city_markers"]
    for name, tech in box.techs.items():
        if tech.rank and tech.rank[1] > len(box.units[tech.rank[0]].costs):
            unit, rank = tech.rank
            reason = f"{title(name)} gives {unit} rank {rank}, which has no cost"
            yield reason, [f"techs.{name}.rank", f"units.{unit}.costs"]
    if any(step >= box.track.length for step in box.track.great_people):
        reason = f"a great person comes before the last step, which is {box.track.length}"
        yield reason, ["track.great_people", "track.bands"]


def _buildings(box: Box) -> Iterator[Fault]:
    for name, building in box.buildings.items():
        if basic := building.upgrades:
            reason = f"the {name} is the other side of the {basic}, and shares its"
            if building.stock:
                yield f"{reason} stock", [f"buildings.{name}.stock"]
            if building.terrain != box.buildings[basic].terrain:
                yield f"{reason} terrain", [f"buildings.{side}.terrain" for side in (name, basic)]
    for name, wonder in box.wonders.items():
        if wonder.amount and not BOX.wonders[name].amount:
            yield "its effect has no amount", [f"wonders.{name}.amount"]


def _cards(box: Box) -> Iterator[Fault]:
    cards: list[tuple[str, Ability, Ability]]
    cards = [(f"events.{name}", event, BOX.events[name]) for name, event in box.events.items()]
    for name, abilities in box.abilities.items():
        pairs = zip(abilities, BOX.abilities[name], strict=True)
        cards += [(f"abilities.{name}", *pair) for pair in pairs]
    for key, card, standard in cards:
        if bool(card.amount) != bool(standard.amount):
            yield f"its effect has {'an' if standard.amount else 'no'} amount", [key]
        most = 2 if card.pay else 3  # Every mix of targets is listed, with every way to pay.
        if card.effect in _PICKS_TARGETS and card.amount > most:
            yield f"it takes at most {most} targets", [key]
        if bool(card.pay) != bool(standard.pay):
            yield "a paid ability stays paid, and a free one free", [key]
        if len(set(card.pay)) > 1:
            yield "an ability costs some number of one resource, or of any", [key]


def _most_drawn(counts: list[int]) -> int:
    """By the greediest nations that can sit at one table."""
    return sum(sorted(counts)[-_MOST_SEATS:])


def _decks(box: Box) -> Iterator[Fault]:
    nations = box.nations.values()
    for name, unit in box.units.items():
        needed = max(1, _most_drawn([unit.basic + n.units.count(name) for n in nations]))
        if sum(unit.cards.values()) < needed:
            yield f"the {name} deck needs {needed} cards or more", [f"units.{name}", "nations"]
    people = sum(person.copies for person in box.people.values())
    if people < _most_drawn([nation.great_people for nation in nations]):
        yield "there are too few great people for the nations to start with", ["people", "nations"]
    ancient = sum(wonder.age == 1 for wonder in box.wonders.values())
    if ancient < _most_drawn([nation.wonders for nation in nations]):
        yield "too few wonders are ancient for the nations to start with", ["wonders", "nations"]
    for name, nation in box.nations.items():
        if nation.great_people and nation.wonders:
            yield "a nation starts with a great person or a wonder, not both", [f"nations.{name}"]


def _layouts(box: Box) -> Iterator[Fault]:
    for players, layout in box.layouts.items():
        keys = [f"layouts.{players}.neutral", f"layouts.{players}.homes"]
        if len(layout.homes) != int(players):
            yield f"{players} players need {players} homes", keys[1:]
        covered = 0
        for corner in (*(corner for corner, _ in layout.homes), *layout.neutral):
            if covered & block(corner):
                yield f"the tile on {corner} overlaps another", keys
            covered |= block(corner)
        reached = block(layout.homes[0][0])
        while more := beside(reached) & covered & ~reached:
            reached |= more
        if cut_off := squares(covered & ~reached):
            yield f"the tile on {cut_off[0]} is cut off from the first home", keys


def _cells(box: Box, tile: str) -> list[str]:
    return " ".join(box.tiles[tile]).split()


def _homes(box: Box) -> Iterator[Fault]:
    for name, nation in box.nations.items():
        cells = _cells(box, name)
        keys = [f"tiles.{name}", f"nations.{name}", "basics.stacking"]
        if any(cell.partition("+")[2] in box.tokens for cell in cells):
            yield "a home tile has no hut or village", keys
        dry = area(AT[n % TILE, n // TILE] for n, cell in enumerate(cells) if cell[0] != "w")
        sites = squares(surrounded(block("a1")) & dry)
        if not sites:
            yield "a home tile needs land on a middle square, for the capital", keys
        stacking = box.basics.stacking + nation.stacking
        if any((AROUND[site] & dry).bit_count() * stacking < 2 + nation.armies for site in sites):
            yield f"a capital of {title(name)}'s could lack land for its first figures", keys


def _tokens(box: Box) -> Iterator[Fault]:
    slots = max(len(layout.neutral) for layout in box.layouts.values())
    for kind, mix in box.tokens.items():
        printed = [sum(c.endswith(f"+{kind}") for c in _cells(box, tile)) for tile in box.tiles]
        needed, held = sum(sorted(printed, reverse=True)[:slots]), sum(mix.values())
        if held < needed:
            reason = f"a map can show {needed} {kind}s, but there are {held} tokens"
            yield reason, [f"tokens.{kind}", "tiles", "layouts"]
