"""Who sits where in the next round. It follows from the events and the lot alone.

An audit pairs each round again, so raise `REVISION` with any change to what `pair` gives.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Final

from civlog.domain.errors import IllegalAction
from civlog.domain.tournament.events import Numbers, Paired, Terms
from civlog.domain.tournament.matching import grouped
from civlog.domain.tournament.schedules import perfect_schedule
from civlog.domain.tournament.seeds import by_lot
from civlog.domain.tournament.standings import survivors, tallies
from civlog.domain.tournament.state import TournamentState

REVISION: Final = 1

_Plan = tuple[list[list[int]], list[int]]
"""Tables and byes."""


def meetings(book: TournamentState) -> Counter[frozenset[int]]:
    return Counter(frozenset(two) for t in book.tables for two in combinations(t.entrants, 2))


def main_stage_is_over(book: TournamentState) -> bool:
    terms, played = book.terms, len(book.rounds)
    if terms.format == "knockout" or (played and book.rounds[-1].is_knockout):
        return True
    if not played:
        return False
    if terms.format == "swiss":
        return played >= (terms.rounds or (book.rounds[0].entered - 1).bit_length())
    met = meetings(book)
    all_met = all(met[frozenset(two)] for two in combinations(book.active, 2))
    return all_met or played >= 2 * book.rounds[0].entered


def next_field(book: TournamentState, lot: str) -> tuple[list[int], bool]:
    """Who is to be paired, best first, and whether in a knockout. Too few, once all is played."""
    active = set(book.active)
    if book.rounds and book.rounds[-1].is_knockout:
        return [e for e in survivors(book, book.rounds[-1]) if e in active], True
    rank = {tally.entrant: tally.rank for tally in tallies(book)}
    order = sorted(by_lot(lot, active), key=rank.__getitem__)
    if not main_stage_is_over(book):
        return order, False
    return order if book.terms.format == "knockout" else order[: book.terms.final], True


def is_played_out(book: TournamentState) -> bool:
    return bool(book.rounds) and len(next_field(book, "")[0]) < book.terms.smallest_table


def pair(
    book: TournamentState,
    lot: str,
    duplicate: bool = False,
    tables: Sequence[Numbers] = (),
    byes: Numbers = (),
    reason: str = "",
) -> Paired:
    """`tables` and `byes` are set by hand, and the rest of the field is paired round them."""
    terms, (field, knockout) = book.terms, next_field(book, lot)
    if len(field) < terms.smallest_table:
        if book.rounds:
            raise IllegalAction("no round is left to pair; finish the tournament")
        raise IllegalAction(f"a round needs {terms.smallest_table} entrants, not {len(field)}")
    duplicate, fixed = duplicate or terms.duplicate, set(byes).union(*tables)
    rest = [entrant for entrant in field if entrant not in fixed]
    scheduled = None if knockout or fixed else _scheduled(book, rest, lot, duplicate)
    if knockout:
        found, idle = _bracket(terms, rest)
    else:
        found, idle = scheduled or _searched(book, rest, lot, duplicate)
    if not (scheduled and terms.table_size == 2):
        found = _seated(book, found, by_lot(lot, field))
    seated = (*tables, *map(tuple, found))
    return Paired(
        round=len(book.rounds) + 1,
        lot=lot,
        tables=seated,
        byes=tuple(sorted((*byes, *idle))),
        seeds=tuple(field) if knockout else (),
        duplicate=duplicate and not (knockout and len(set(map(len, seated))) > 1),
        by_hand=bool(fixed),
        reason=reason,
        revision=REVISION,
    )


def table_sizes(terms: Terms, field: int, alike: bool = False) -> list[int]:
    """Tables are full or one short, and leave as few byes as that allows."""
    full = terms.table_size
    if field <= full:
        return [field] if field >= terms.smallest_table else []
    least = full if alike else max(full - 1, terms.smallest_table)
    for seated in range(field, full, -1):
        if (sizes := _spread(seated, full))[-1] >= least:
            return sizes
    return [full]


def _spread(field: int, most: int) -> list[int]:
    count = -(-field // most)
    return [field // count + (table < field % count) for table in range(count)]


def _scheduled(book: TournamentState, field: list[int], lot: str, alike: bool) -> _Plan | None:
    terms = book.terms
    if terms.format != "round-robin" or any(r.swaps or r.paired.by_hand for r in book.rounds):
        return None
    first = book.rounds[0].paired if book.rounds else None
    places = (
        by_lot(first.lot, set(first.byes).union(*first.tables)) if first else by_lot(lot, field)
    )
    schedule = perfect_schedule(len(places), terms.table_size)
    if schedule is None or len(book.rounds) >= len(schedule):
        return None
    present = {place: entrant for place, entrant in enumerate(places) if entrant in field}
    tables = [[present[p] for p in table if p in present] for table in schedule[len(book.rounds)]]
    least = max(map(len, tables)) if alike else 0
    tables = [table for table in tables if len(table) >= max(least, terms.smallest_table)]
    return (tables, sorted(set(field).difference(*tables))) if tables else None


def _searched(book: TournamentState, field: list[int], lot: str, alike: bool) -> _Plan:
    sizes = table_sizes(book.terms, len(field), alike)
    of, met = {tally.entrant: tally for tally in tallies(book)}, meetings(book)
    due_a_bye = sorted(field, key=lambda entrant: (of[entrant].byes, -field.index(entrant)))
    idle = due_a_bye[: len(field) - sum(sizes)]
    twelfths = {entrant: int(12 * tally.points) for entrant, tally in of.items()}
    lean = _leanings(book)

    def cost(a: int, b: int) -> int:
        """Repeats matter most, then points, then that both are owed the same seat."""
        again = met[frozenset((a, b))]
        if book.terms.format == "round-robin":
            return bool(again) * 10**6 + again**2
        clash = max(0, lean[a] * lean[b]) if book.terms.table_size == 2 else 0
        return again**2 * 10**14 + (twelfths[a] - twelfths[b]) ** 2 * 10**5 + clash

    playing = [entrant for entrant in field if entrant not in idle]
    tables = grouped(playing, sizes, cost, lot) if sizes else []
    return sorted(tables, key=lambda table: min(map(field.index, table))), idle


def _bracket(terms: Terms, seeds: list[int]) -> _Plan:
    """The best seeds get the byes, and meet the worst."""
    if terms.table_size == 2 and len(seeds) > 1:
        sizes = [2] * (len(seeds) - 2 ** ((len(seeds) - 1).bit_length() - 1))
    else:
        sizes = table_sizes(terms, len(seeds))
    byes, tables = len(seeds) - sum(sizes), [list[int]() for _ in sizes]
    for index, entrant in enumerate(seeds[byes:]):
        lap, place = divmod(index, len(tables))
        tables[-1 - place if lap % 2 else place].append(entrant)
    return tables, seeds[:byes]


def _leanings(book: TournamentState) -> Counter[int]:
    """How much later than the middle each entrant has sat, in all."""
    lean = Counter[int]()
    for table in book.tables:
        for seat, entrant in enumerate(table.entrants):
            lean[entrant] += 2 * seat + 1 - len(table.entrants)
    return lean


def _seated(
    book: TournamentState, tables: list[list[int]], lot_order: list[int]
) -> list[list[int]]:
    """Each gets the seat that they have had least; then whoever has sat late sits early."""
    had = Counter((e, seat) for table in book.tables for seat, e in enumerate(table.entrants))
    last = {e: seat for table in book.tables for seat, e in enumerate(table.entrants)}
    lean = _leanings(book)

    def cost(order: Numbers) -> tuple[int, int, int]:
        return (
            sum(had[entrant, seat] for seat, entrant in enumerate(order)),
            sum(seat * lean[entrant] for seat, entrant in enumerate(order)),
            sum(last.get(entrant) == seat for seat, entrant in enumerate(order)),
        )

    return [list(min(permutations(sorted(t, key=lot_order.index)), key=cost)) for t in tables]
