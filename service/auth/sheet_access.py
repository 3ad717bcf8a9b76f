"""Who may see a game that was imported from a score sheet, and so its branches."""

from weakref import WeakKeyDictionary

from civlog.service.persistence.side_streams import SheetAccess
from civlog.service.persistence.store import Store
from civlog.service.persistence.tournaments import load, on_cardboard
from civlog.service.persistence.unit_of_work import UnitOfWork

_RECORDED: WeakKeyDictionary[Store, dict[str, SheetAccess]] = WeakKeyDictionary()


def access_to(uow: UnitOfWork, game: str) -> SheetAccess | None:
    """With none, the game is public, and no one has decided that it must be."""
    return uow.latest(SheetAccess, game) or _recorded(uow.store).get(game)


def _recorded(store: Store) -> dict[str, SheetAccess]:
    """Sheets that civlog 0.1.0 recorded have no entry. No more can be added, so it is read once."""
    if store not in _RECORDED:
        _RECORDED[store] = {
            table.sheet: SheetAccess(
                SheetAccess.id_for(table.sheet), 0, book.terms.private, book.id
            )
            for book in sorted(on_cardboard(store), key=lambda book: book.terms.private)
            for table in book.tables
            if table.sheet
        }
    return _RECORDED[store]


def changed_access(
    game: str, old: SheetAccess | None, private: bool, tournament: str
) -> SheetAccess | None:
    """What to commit, if anything."""
    if old and (old.private, old.tournament) == (private, tournament):
        return None
    version = old.originator_version + 1 if old else 1
    return SheetAccess(SheetAccess.id_for(game), version, private, tournament)


def players_of(uow: UnitOfWork, tournament: str) -> set[str]:
    found = load(uow.store, tournament) if tournament else None
    return {each.player for each in found.book.entrants.values() if each.player} if found else set()
