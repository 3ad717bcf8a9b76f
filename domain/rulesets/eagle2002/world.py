"""The table in this game's terms: settlements, markers, cards, gold and forces."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from civlog.domain.engine.randomness import Luck
from civlog.domain.play import Play
from civlog.domain.rulesets.eagle2002.atlas import REGIONS
from civlog.domain.rulesets.eagle2002.box import (
    ERAS,
    FLEETS,
    RESOURCES,
    SIZES,
    Names,
    Power,
    Wonder,
)
from civlog.domain.rulesets.eagle2002.corrections import CORRECTABLE
from civlog.domain.rulesets.eagle2002.forces import (
    COUNTERS,
    Forces,
    Stack,
    Unit,
    forces_of,
    stack_of,
    with_units,
    without_units,
    write_stack,
)
from civlog.domain.table import TURN, Table, derived

# Options, each set only where it is not at its default.
RULES: Final = "rules"
LENGTH: Final = "length"
DEALS: Final = "deals"

ERA: Final = "era"
FIRST_PLAYER: Final = "first-player"
ERA_ENDS: Final = "era-ends"
ENDING: Final = "ending"
"""How the game ends with this turn, if it does."""
GROWN: Final = "grown"
"""The settlements founded or grown this turn."""
BOMBED: Final = "bombed"

# Zones. A region's own zone holds its settlement and its marker, once that is face up.
SUPPLY: Final = "supply"
BANK: Final = "bank"
"""Techs that are known and have no owner."""
SPARE_MARKERS: Final = "markers/spare"
DISCARDS: Final = "markers/discarded"
FACE_DOWN: Final = {region: f"marker/{region}" for region in REGIONS}
LOOKED: Final = {region: f"looked/{region}" for region in REGIONS}
"""Counters: the seats that have looked at a face-down marker, which is thus a resource."""


_SIZE: Final = {face: size for size, face in enumerate(SIZES, 1)}


def hand(seat: int) -> str:
    return f"cards/{seat}"


class Settlement(Struct, frozen=True, gc=False):
    region: str
    seat: int
    size: int
    ground: str
    """The region's marker, if it is face up."""
    holder: int
    """Who holds its resource card: its owner, or a borrower."""

    @property
    def piece(self) -> str:
        return f"settlement-{self.region}"


class Cards(Struct, frozen=True):
    techs: dict[int, Names]
    wonders: dict[int, Names]
    known: frozenset[str]
    owners: dict[str, int]
    tech_faces: dict[int, Counter[str]]


class World(Play):
    def __init__(self, table: Table, luck: Luck | None = None, *, recording: bool = False) -> None:
        super().__init__(table, luck, recording=recording)
        self._forces: dict[int, Forces] = {}
        self.read_options()

    def read_options(self) -> None:
        self.box = CORRECTABLE.box_of(self.table)
        self.advanced = RULES in self.table.counters

    # The clock

    @property
    def turn(self) -> int:
        return self.number(TURN)

    @property
    def era(self) -> int:
        return self.number(ERA)

    def is_out(self, seat: int) -> bool:
        return self.advanced and not self.realms[seat] and self.turn > 0

    def turn_order(self) -> list[int]:
        first = self.number(FIRST_PLAYER)
        return [seat for seat in (first, *self.rivals_of(first)) if not self.is_out(seat)]

    def dice(self, stream: str, count: int) -> list[int]:
        return [self.roll(stream, 6) for _ in range(count)]

    def words(self, counter: str) -> list[str]:
        counters = self.table.counters
        return str(counters[counter]).split() if counter in counters else []

    def note(self, counter: str, word: object) -> None:
        """Add to a counter that lists words."""
        self.set(counter, " ".join([*self.words(counter), str(word)]))

    # Gold and cards

    def gold(self, seat: int) -> int:
        return int(self.table.counters.get(f"gold/{seat}", 0))

    def earn(self, seat: int, amount: int) -> None:
        self.add(f"gold/{seat}", amount)

    @derived("tech", "wonder")
    def cards(self) -> Cards:
        held = {seat: self.pieces_in(hand(seat)) for seat in self.seats}
        techs = {s: tuple(p for p in held[s] if self.kind(p) == "tech") for s in held}
        wonders = {s: tuple(p for p in held[s] if self.kind(p) == "wonder") for s in held}
        known = frozenset(self.pieces_in(BANK)).union(*techs.values())
        faces = {seat: Counter(map(self.face, techs[seat])) for seat in held}
        return Cards(techs, wonders, known, {p: s for s in held for p in held[s]}, faces)

    @derived("wonder")
    def open_milestones(self) -> dict[int, list[str]]:
        """The standard wonders that no seat has, by era."""
        found: dict[int, list[str]] = {era: [] for era in range(1, len(ERAS) + 1)}
        for name, row in self.box.milestones.items():
            if self.table.where.get(name) == SUPPLY:
                found[row.era].append(name)
        return found

    def improvements(self, seat: int) -> list[str]:
        return self.words(f"improvements/{seat}")

    def set_improvements(self, seat: int, names: Iterable[str]) -> None:
        self.set(f"improvements/{seat}", " ".join(sorted(set(names))) or None)

    def working_wonders(self, seat: int) -> list[Wonder]:
        """A wonder works until its tech's era ends, and never in the standard game."""
        if not self.advanced:
            return []
        era = self.era
        return [wonder for last, wonder in self._wonders[seat] if last >= era]

    @derived("wonder")
    def _wonders(self) -> dict[int, list[tuple[int, Wonder]]]:
        """The advanced game's, each after its last era."""
        box, held = self.box, self.cards.wonders
        rows = {seat: [box.wonders[name] for name in held[seat]] for seat in held}
        return {seat: [(box.era_of(row), row) for row in rows[seat]] for seat in rows}

    def has_power(self, seat: int, power: Power) -> bool:
        return self.advanced and power in [wonder.power for wonder in self.working_wonders(seat)]

    # The land

    @derived("marker")
    def grounds(self) -> dict[str, str]:
        """The markers that lie face up."""
        where, markers = self.table.where, self.table.kinds.get("marker", ())
        return {where[piece]: self.face(piece) for piece in markers if where[piece] in REGIONS}

    @derived("settlement", "marker")
    def settlements(self) -> dict[str, Settlement]:
        pieces, where, grounds, found = self.table.pieces, self.table.where, self.grounds, {}
        for name in self.table.kinds.get("settlement", ()):
            if attrs := pieces[name].attrs:
                region, seat, size = where[name], int(attrs["seat"]), _SIZE[pieces[name].face]
                holder = int(attrs["lent"]) if "lent" in attrs else seat
                found[region] = Settlement(region, seat, size, grounds.get(region, ""), holder)
        return found

    @derived("settlement", "marker")
    def realms(self) -> dict[int, dict[str, Settlement]]:
        realms: dict[int, dict[str, Settlement]] = {seat: {} for seat in self.seats}
        for region, settlement in self.settlements.items():
            realms[settlement.seat][region] = settlement
        return realms

    @derived("settlement", "marker", "tech", "wonder")
    def estates(self) -> dict[int, dict[str, int]]:
        """The resource cards, techs, wonders and settlements that each seat could part with."""
        estates = {}
        for seat, realm in self.realms.items():
            names = sorted(s.ground for s in realm.values() if s.holder == seat)
            names = [name for name in names if name in RESOURCES]
            names += map(self.face, self.pieces_in(hand(seat)))
            estates[seat] = dict(Counter([*names, *realm] if len(realm) > 1 else names))
        return estates

    def resources(self, seat: int) -> list[str]:
        """The cards that it holds, borrowed ones included."""
        held = [s.ground for s in self.settlements.values() if s.holder == seat]
        return [ground for ground in held if ground in RESOURCES]

    def largest(self, region: str) -> int:
        ground = self.grounds.get(region)
        return self.box.markers[ground].largest if ground else len(SIZES)

    def face_down(self, region: str) -> str | None:
        pieces = self.table.zones.get(FACE_DOWN[region])
        return pieces[0] if pieces else None

    def is_unexplored(self, region: str, seat: int) -> bool:
        return FACE_DOWN[region] in self.table.zones and str(seat) not in self.word(LOOKED[region])

    def show_marker(self, region: str, seat: int) -> None:
        """By the zone's sight too, so that a sampled table keeps who knows it."""
        lookers = tuple(sorted({seat, *map(int, self.words(LOOKED[region]))}))
        self.reveal(self.pieces_in(FACE_DOWN[region])[0], (seat,))
        self.open_zone(FACE_DOWN[region], lookers)
        self.set(LOOKED[region], " ".join(map(str, lookers)))

    def turn_up(self, region: str, to: str) -> None:
        marker = self.pieces_in(FACE_DOWN[region])[0]
        self.reveal(marker)
        self.move(marker, to)
        if self.word(LOOKED[region]):
            self.open_zone(FACE_DOWN[region], ())
            self.set(LOOKED[region], None)

    def settle(self, region: str, seat: int, size: int = 1) -> None:
        piece = f"settlement-{region}"
        self.move(piece, region)
        self.set_attribute(piece, "seat", seat)
        self.flip(piece, SIZES[size - 1])

    def resize(self, settlement: Settlement, by: int) -> str:
        self.flip(settlement.piece, SIZES[settlement.size + by - 1])
        return self.face(settlement.piece)

    def raze(self, settlement: Settlement) -> None:
        self.set_attribute(settlement.piece, "seat", None)
        self.flip(settlement.piece, SIZES[0])
        self.move(settlement.piece, SUPPLY)

    # Forces

    def forces(self, seat: int) -> Forces:
        """Read from the counters once, and then kept in step by `restack`."""
        if seat not in self._forces:
            counters, names = self.table.counters, COUNTERS[seat].items()
            stacks = {space: stack_of(counters[name]) for space, name in names if name in counters}
            self._forces[seat] = forces_of(stacks)
        return self._forces[seat]

    def stack(self, seat: int, space: str) -> Stack:
        return stack_of(self.table.counters.get(COUNTERS[seat][space], ""))

    def set_stack(self, seat: int, space: str, units: Iterable[Unit]) -> None:
        self.restack(seat, space, stack_of(write_stack(units) or ""))

    def restack(self, seat: int, space: str, stack: Stack) -> None:
        self.set(COUNTERS[seat][space], stack.text or None)
        if seat in self._forces:
            self._forces[seat] = self._forces[seat].replacing(space, stack)

    def rearrange(self, seat: int, changed: dict[str, Stack]) -> None:
        """Like `restack`, where the stacks hold the same figures between them as before."""
        forces = self.forces(seat)
        for space, stack in changed.items():
            self.set(COUNTERS[seat][space], stack.text or None)
        self._forces[seat] = forces.rearranged(changed, forces.census)

    def put(self, seat: int, space: str, *units: Unit) -> None:
        self.restack(seat, space, with_units(self.stack(seat, space), units))

    def lift(self, seat: int, space: str, *units: Unit) -> None:
        self.restack(seat, space, without_units(self.stack(seat, space), units))

    def enlist(self, seat: int, space: str, figure: str) -> Unit:
        unit = Unit(figure, self.forces(seat).next_ship if figure in FLEETS else 0)
        self.put(seat, space, unit)
        return unit
