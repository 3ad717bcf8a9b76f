"""The standings as they are published, with ratings, and what a reader should know beside them."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from civlog.domain.tournament import events as facts
from civlog.domain.tournament.standings import tallies
from civlog.domain.tournament.state import TournamentState
from civlog.replay.formats.csv_escape import as_text
from civlog.replay.tournament.ratings import REVISION, ratings


class Standing(Struct, frozen=True, forbid_unknown_fields=True):
    rank: int
    entrant: int
    name: str
    points: float
    buchholz: float
    sonneborn_berger: float
    head_to_head: float
    wins: int
    played: int
    byes: int
    withdrawn: bool
    rating: float
    deviation: float


def standings(book: TournamentState, revision: int = REVISION) -> list[Standing]:
    rated = ratings(book, revision)
    return [
        Standing(
            rank=tally.rank,
            entrant=tally.entrant,
            name=book.entrants[tally.entrant].name,
            points=round(float(tally.points), 3),
            buchholz=round(float(tally.buchholz), 3),
            sonneborn_berger=round(float(tally.sonneborn_berger), 3),
            head_to_head=round(float(tally.head_to_head), 3),
            wins=tally.wins,
            played=tally.played,
            byes=tally.byes,
            withdrawn=book.entrants[tally.entrant].withdrawn,
            rating=round(rated[tally.entrant][0], 2),
            deviation=round(rated[tally.entrant][1], 2),
        )
        for tally in tallies(book)
    ]


def write_csv(rows: Iterable[Standing]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(Standing.__struct_fields__)
    for row in rows:
        writer.writerow(structs.astuple(structs.replace(row, name=as_text(row.name))))
    return text.getvalue().encode("utf-8-sig")


def interventions(book: TournamentState) -> Iterator[str]:
    """Whatever a person decided, where the rules otherwise would have; and who did not play."""
    if book.founded.seed_chosen:
        yield "the organiser chose the master seed, and so could foresee every draw"
    round, finished = 0, False
    for event in book.events:
        what = ""
        match fact := event.fact:
            case facts.Withdrew():
                what = f"{book.entrants[fact.entrant].name} withdrew"
                what += f" after round {round} was paired" if round else ""
            case facts.Reinstated():
                what = f"{book.entrants[fact.entrant].name} was reinstated"
                what += f" after round {round} was paired" if round else ""
            case facts.Replaced():
                what = f"the place of {book.entrants[fact.entrant].name} was opened to a new token"
                what += f" after round {round} was paired" if round else ""
            case facts.Paired():
                round = fact.round
                what = f"round {round} was paired by hand" if fact.by_hand else ""
            case facts.Swapped():
                names = (book.entrants[number].name for number in (fact.first, fact.second))
                what = f"in round {round}, {' and '.join(names)} were swapped by hand"
            case facts.Scored() if fact.how in ("adjudicated", "entered"):
                table = book.table(fact.round, fact.table)
                basis = "and its score sheet is its record" if table.sheet else "without a record"
                basis = "in place of its game's own" if fact.ending else basis
                what = f"the result of {table} was entered by hand, {basis}"
            case facts.Amended():
                table = book.table(fact.round, fact.table)
                when = "the tournament's seal" if finished else "its result"
                when = "its game's seal" if table.game and not finished else when
                places = " ".join(map(str, fact.ranks))
                what = f"a ruling after {when} changed the places of {table} to {places}"
            case facts.Finished():
                finished, what = True, "the organiser ended the tournament" if fact.reason else ""
        if what:
            reason = getattr(fact, "reason", "")
            yield f"{what}: {reason}" if reason else what
    for table in book.tables:
        if absent := [book.entrants[table.entrants[seat - 1]].name for seat in table.unplayed]:
            whom = "them" if table.contest else "anyone"
            yield (
                f"at {table}, {' and '.join(absent)} forfeited or made no move, so the game is not "
                f"rated for {whom}"
            )
