"""One request's hold on a tournament: who may see it or run it, retries, and the commit."""

import re
from typing import Final
from uuid import UUID

from eventsourcing.domain import Aggregate
from google.protobuf.message import Message
from msgspec import structs

from civlog.domain.errors import BadToken, Conflict, Forbidden, InvalidInput, NotFound, clipped
from civlog.domain.game import Game
from civlog.domain.tournament.aggregate import ALL_TOURNAMENTS, Tournament
from civlog.domain.tournament.book import Book, Table
from civlog.domain.tournament.events import Event, Fact
from civlog.service.access import Caller
from civlog.service.credentials import Mint
from civlog.service.entries import Entry, Sealed
from civlog.service.keyring import new_seal, seal_if_over
from civlog.service.projections import Listing
from civlog.service.store import Store
from civlog.service.tournaments.loading import load
from civlog.service.tournaments.results import listing_of, score_ended_games

_PREFIX: Final = re.compile(r"[0-9a-f]{1,32}")


def command_of(store: Store, key: str, request: Message) -> str:
    """Only digests are chained, since a key is as secret as the tokens that it gives."""
    if not key:
        return ""
    mint, serialised = Mint(store.secret, key), request.SerializeToString(deterministic=True)
    return f"{mint.derive('command')}-{mint.derive(request.DESCRIPTOR.name, serialised.hex())}"


class Desk:
    def __init__(self, caller: Caller, tournament: Tournament) -> None:
        self.caller, self.store, self.tournament = caller, caller.store, tournament
        self.book: Book = tournament.book
        self.command = ""
        self._unmoved: list[tuple[UUID, int]] = []

    @classmethod
    def open(cls, caller: Caller, name: str) -> "Desk":
        """With every result that is due."""
        prefix, store = name.strip().lower().replace("-", ""), caller.store
        ids = store.recorder.members(ALL_TOURNAMENTS) if _PREFIX.fullmatch(prefix) else []
        loaded = (load(store, known) for known in ids if known.startswith(prefix))
        desks = (each for found in loaded if found and (each := cls(caller, found)).is_visible)
        desk = next(desks, None)
        if desk is None:
            raise NotFound(f"no tournament {clipped(name)}")
        if next(desks, None):
            raise InvalidInput(f"{clipped(name)} begins several tournaments' ids")
        desk.collect_results()
        return desk

    @classmethod
    def of_organiser(cls, caller: Caller, name: str) -> "Desk":
        desk = cls.open(caller, name)
        desk.require_organiser("running a tournament")
        return desk

    @property
    def is_organiser(self) -> bool:
        caller = self.caller
        return caller.operator or (caller.role, caller.of) == ("arbiter", self.book.id)

    @property
    def own_entrant(self) -> int:
        player = self.caller.player
        return next((n for n, e in self.book.entrants.items() if player and e.player == player), 0)

    @property
    def is_visible(self) -> bool:
        return not self.book.terms.private or self.is_organiser or bool(self.own_entrant)

    def require_organiser(self, doing: str) -> None:
        if not self.is_organiser:
            refusal = BadToken if self.caller.role == "public" else Forbidden
            raise refusal(f"{doing} needs the organiser's token or the operator's")

    def earlier(self, key: str, request: Message) -> Event | None:
        """What an earlier try of this request did. If there was none, new events carry its key."""
        self.command = command = command_of(self.store, key, request)
        same = [e for e in self.book.events if command and e.command[:32] == command[:32]]
        if same and same[-1].command != command:
            raise Conflict("the idempotency key was used for a different request")
        return same[-1] if same else None

    def add(self, fact: Fact) -> None:
        self.tournament.add(fact, self.caller.actor, self.command)

    def seat_of(self, table: Table, word: str) -> int:
        entrant = self.book.entrant(word)
        if entrant.number not in table.entrants:
            raise InvalidInput(f"{clipped(entrant.name)} is not at {table}")
        return table.entrants.index(entrant.number) + 1

    def listing(self, table: Table) -> Listing:
        return listing_of(self.store, table)

    def collect_results(self) -> None:
        """In memory only. `commit` stores them."""
        self._unmoved = score_ended_games(self.store, self.tournament)

    def commit_ruling(self, game: Game | None) -> None:
        """A ruling may end its game, and with it a duplicate round."""
        self.commit(game)
        self.collect_results()
        self.commit()

    def commit(self, *others: Aggregate | Entry | None) -> None:
        """All at once, with a seal on each game that has ended."""
        if self.tournament.pending_events or any(others):
            seals = [seal_if_over(self.store, game) for game in others if isinstance(game, Game)]
            self.store.commit(self.tournament, *others, *seals, self._seal(), unmoved=self._unmoved)

    def _seal(self) -> Sealed | None:
        """A ruling after the seal adds to the chain, which is then sealed again."""
        book = self.book
        if not (book.revealed and self.tournament.pending_events):
            return None
        last = self.store.latest(Sealed, book.id)
        sealed = new_seal(self.store, book.id, book.version, book.hash)
        return structs.replace(
            sealed, originator_version=last.originator_version + 1 if last else 1
        )
