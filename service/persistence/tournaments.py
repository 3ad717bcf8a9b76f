"""Reads tournaments from the store."""

from collections.abc import Iterator
from contextlib import suppress

from eventsourcing.application import AggregateNotFoundError

from civlog.domain.tournament.aggregate import ALL_TOURNAMENTS, Tournament
from civlog.domain.tournament.state import TournamentState
from civlog.service.persistence.store import Store


def load(store: Store, tournament: str, version: int | None = None) -> Tournament | None:
    with suppress(AggregateNotFoundError):
        found: Tournament = store.repository.get(Tournament.id_for(tournament), version=version)
        return found
    return None


def on_cardboard(store: Store) -> Iterator[TournamentState]:
    """Of the others, only the first event is read."""
    for tournament in store.recorder.members(ALL_TOURNAMENTS):
        founded = load(store, tournament, 1)
        if founded and founded.book.terms.cardboard and (found := load(store, tournament)):
            yield found.book
