"""How stored games descend from one another."""

from collections.abc import Iterator, Sequence

from civlog.domain.errors import Conflict
from civlog.domain.game.events import Event
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.unit_of_work import UnitOfWork


def _sources(uow: UnitOfWork, listing: Listing) -> Iterator[str]:
    """An imported branch's parent may be missing, so every game in its history counts."""
    if listing.fork:
        yield listing.origin.game
        for fork in uow.store.recorder.forks(listing.game, listing.fork.version + 1):
            yield from (fork.parent, fork.game)
    elif listing.origin.start == "position" or listing.tournament:
        seating = uow.seating(listing.game)
        yield from filter(None, (seating.source, *seating.embargo) if seating else ())


def ancestors(uow: UnitOfWork, listing: Listing) -> Iterator[Listing]:
    """Each stored game whose secrets this one may hold, its duplicate round's included."""
    seen, waiting = {listing.game}, [listing]
    while waiting:
        for game in _sources(uow, waiting.pop()):
            if game not in seen:
                seen.add(game)
                if ancestor := uow.listing(game):
                    yield ancestor
                    waiting.append(ancestor)


def check_shared_history(uow: UnitOfWork, game: str, events: Sequence[Event]) -> None:
    """A record must agree with the stored part of its game, its ancestors and its branches."""
    shares, owner = [(game, len(events))], ""
    for event in events:
        if event.fork:
            shares += [(owner, event.fork.version), (event.fork.parent, event.fork.version)]
        if start := event.origin or event.fork:
            owner = start.game
    shares += [
        (child.game, min(child.fork.version, len(events)))
        for child in uow.store.recorder.children(game)
        if child.fork
    ]
    for relative, version in dict.fromkeys(shares):
        if listing := uow.listing(relative):
            shared = min(listing.version, version)
            if uow.game(listing, shared).head.hash != events[shared - 1].hash:
                raise Conflict(f"the store holds a different history for the game {relative[:8]}")
