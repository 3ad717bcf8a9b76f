"""What a tournament's events add up to. The fold checks nothing, and needs no secret."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from civlog.domain.errors import InvalidInput, NotFound
from civlog.domain.game.events import Opening
from civlog.domain.game.hash_chain import canonical
from civlog.domain.text import clipped
from civlog.domain.tournament import events as facts
from civlog.domain.tournament.entrants import MAX_NAME_LENGTH, name_key
from civlog.domain.tournament.events import NO_HASH, Ending, Event, Founded, Numbers
from civlog.domain.tournament.short_names import may_stand_for, nearest_names


@dataclass
class Entrant:
    number: int
    name: str
    bot: str
    player: str = ""
    withdrawn: bool = False
    replacements: int = 0


@dataclass
class Table:
    round: int
    number: int
    entrants: Numbers
    game: str
    """Empty on cardboard."""
    deal: int
    """How many swaps its round had had when it was seated."""
    stirs: int
    """How many entrants' entropy its seed takes in."""
    duplicate: bool
    scored: facts.Scored | None = None
    amended: facts.Amended | None = None
    sheet: str = ""
    """On cardboard, the imported game that is its record."""

    @property
    def ranks(self) -> Numbers:
        """By seat. Empty until there is a result."""
        result = self.amended or self.scored
        return result.ranks if result else ()

    @property
    def unplayed(self) -> Numbers:
        """The seats whose entrants forfeited or made no move."""
        result = self.amended or self.scored
        return result.unplayed if result else ()

    @property
    def contest(self) -> dict[int, int]:
        """The place of each entrant who played against another. It is what gets rated."""
        placed = enumerate(zip(self.entrants, self.ranks, strict=False), 1)
        played = dict(place for seat, place in placed if seat not in self.unplayed)
        return played if len(played) > 1 else {}

    def __str__(self) -> str:
        return f"round {self.round}, table {self.number}"


@dataclass
class Round:
    paired: facts.Paired
    byes: Numbers
    entered: int
    """How many had entered when it was paired."""
    tables: list[Table] = field(default_factory=list)
    swaps: int = 0

    @property
    def is_knockout(self) -> bool:
        return bool(self.paired.seeds)

    @property
    def waiting(self) -> list[Table]:
        return [table for table in self.tables if not table.scored]

    def reseated_by(self, *entrants: int) -> list[Table]:
        """A duplicate round is dealt anew as a whole, since its players have seen their hands."""
        return [t for t in self.tables if t.duplicate or set(entrants) & set(t.entrants)]


@dataclass(frozen=True)
class Closed:
    """A game whose record is part of the tournament's."""

    version: int
    table: Table
    ending: Ending
    voided: bool = False
    ranks: Numbers = ()
    """What the tournament then said of its result, by the table's seats."""
    seats: Numbers = ()
    """For each of the game's seats, the table's. Empty if they are in the same order."""


class TournamentState:
    def __init__(self, founded: Founded) -> None:
        self.founded, self.id, self.terms = founded, founded.tournament, founded.terms
        self.events: list[Event] = []
        self.entrants: dict[int, Entrant] = {}
        self.entropy: list[tuple[int, str]] = []
        self.rounds: list[Round] = []
        self.closed: list[Closed] = []
        self.revealed: Opening | None = None

    @property
    def version(self) -> int:
        return len(self.events)

    @property
    def hash(self) -> str:
        return self.events[-1].hash if self.events else NO_HASH

    @property
    def active(self) -> list[int]:
        return [e.number for e in self.entrants.values() if not e.withdrawn]

    @property
    def tables(self) -> Iterator[Table]:
        return (table for each in self.rounds for table in each.tables)

    @property
    def waiting(self) -> list[Table]:
        return self.rounds[-1].waiting if self.rounds else []

    def named(self, name: str) -> Entrant | None:
        key = name_key(name)
        return next((e for e in self.entrants.values() if name_key(e.name) == key), None)

    def entrant(self, word: str | int, at: Table | None = None) -> Entrant:
        """By name, or else by number, or else by a short name, for which a table's come first."""
        found = self.named(word[:1000]) if isinstance(word, str) else None
        number = str(word).strip()
        if found is None and number.isdecimal() and len(number) < 9:
            found = self.entrants.get(int(number))
        if found is None and isinstance(word, int):
            raise NotFound(f"no entrant {clipped(number)}")
        return found or self._by_short_name(str(word)[: 2 * MAX_NAME_LENGTH], at)

    def _by_short_name(self, word: str, at: Table | None) -> Entrant:
        fitting = [each for each in self.entrants.values() if may_stand_for(word, each.name)]
        fitting = [each for each in fitting if at and each.number in at.entrants] or fitting
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            names = " or ".join(clipped(each.name) for each in fitting[:5])
            raise InvalidInput(f"{clipped(word)} could be {names}; give the whole name")
        near = nearest_names(word, (each.name for each in self.entrants.values()), 0.6)
        hint = "`tournament show` lists the entrants"
        if near:
            hint = f"did you mean {' or '.join(map(clipped, near))}?"
        raise NotFound(f"no entrant {clipped(word)}; {hint}")

    def table(self, round: int, number: int) -> Table:
        if not 1 <= round <= len(self.rounds):
            raise InvalidInput(f"there is no round {round}: {len(self.rounds)} have been paired")
        tables = self.rounds[round - 1].tables
        if not 1 <= number <= len(tables):
            raise InvalidInput(f"round {round} has tables 1 to {len(tables)}, not {number}")
        return tables[number - 1]

    def fold(self, event: Event) -> None:
        self.events.append(event)
        match fact := event.fact:
            case facts.Entered():
                number = len(self.entrants) + 1
                self.entrants[number] = Entrant(number, fact.name, fact.bot)
            case facts.Joined():
                self.entrants[fact.entrant].player = fact.player
                # Once only, or a replacement would be a way to deal the next round anew.
                if fact.entropy and fact.entrant not in dict(self.entropy):
                    self.entropy.append((fact.entrant, fact.entropy))
            case facts.Replaced():
                self.entrants[fact.entrant].player = ""
                self.entrants[fact.entrant].replacements += 1
            case facts.Withdrew():
                self.entrants[fact.entrant].withdrawn = True
            case facts.Reinstated():
                self.entrants[fact.entrant].withdrawn = False
            case facts.Paired():
                self.rounds.append(new := Round(fact, fact.byes, len(self.entrants)))
                new.tables = [self._seated(*table) for table in enumerate(fact.tables, 1)]
            case facts.Swapped():
                self._swap(fact)
            case facts.Scored():
                table = self.table(fact.round, fact.table)
                table.scored = fact
                if fact.ending:
                    self.closed.append(Closed(event.version, table, fact.ending, ranks=fact.ranks))
            case facts.Recorded():
                table = self.table(fact.round, fact.table)
                table.sheet = fact.ending.game
                self.closed.append(
                    Closed(event.version, table, fact.ending, ranks=table.ranks, seats=fact.seats)
                )
            case facts.Amended():
                self.table(fact.round, fact.table).amended = fact
            case facts.Finished():
                self.revealed = fact.seed

    def _seated(self, number: int, entrants: Numbers) -> Table:
        now = self.rounds[-1]
        place = canonical(["game", self.id, len(self.rounds), now.swaps, number])
        game = "" if self.terms.cardboard else hashlib.sha256(place).hexdigest()[:32]
        stirs, duplicate = len(self.entropy), now.paired.duplicate
        return Table(len(self.rounds), number, entrants, game, now.swaps, stirs, duplicate)

    def _swap(self, fact: facts.Swapped) -> None:
        def swapped(numbers: Numbers) -> Numbers:
            return tuple(
                {fact.first: fact.second, fact.second: fact.first}.get(n, n) for n in numbers
            )

        now = self.rounds[-1]
        old = now.reseated_by(fact.first, fact.second)
        now.byes, now.swaps = swapped(now.byes), now.swaps + 1
        for table in old:
            now.tables[table.number - 1] = self._seated(table.number, swapped(table.entrants))
        for table, ending in zip(old, fact.voided, strict=False):
            self.closed.append(Closed(self.version, table, ending, voided=True))
