"""One request's hold on a tournament: who may see it or run it, retries, and the commit."""

import re
from typing import Final

from eventsourcing.domain import Aggregate
from google.protobuf.message import Message
from msgspec import structs

from civlog.domain.errors import BadToken, Conflict, Forbidden, InvalidInput, NotFound
from civlog.domain.game.aggregate import Game
from civlog.domain.text import clipped
from civlog.domain.tournament.aggregate import ALL_TOURNAMENTS, Tournament
from civlog.domain.tournament.events import Event, Fact
from civlog.domain.tournament.state import Table, TournamentState
from civlog.service.auth.caller import Caller
from civlog.service.auth.tokens import TokenFactory
from civlog.service.handlers.tournaments.results import listing_of, score_ended_games
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.side_streams import Sealed, SideEvent
from civlog.service.persistence.tournaments import load
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.service.play.signing_keys import new_seal, seal_if_over

_PREFIX: Final = re.compile(r"[0-9a-f]{1,32}")


def command_of(uow: UnitOfWork, key: str, request: Message) -> str:
    """Only digests are chained, since a key is as secret as the tokens that it gives."""
    if not key:
        return ""
    tokens, serialised = (
        TokenFactory(uow.secret, key),
        request.SerializeToString(deterministic=True),
    )
    return f"{tokens.derive('command')}-{tokens.derive(request.DESCRIPTOR.name, serialised.hex())}"


class TournamentContext:
    def __init__(self, caller: Caller, tournament: Tournament) -> None:
        self.caller, self.uow, self.tournament = caller, caller.uow, tournament
        self.book: TournamentState = tournament.book
        self.command = ""

    @classmethod
    def open(cls, caller: Caller, name: str) -> "TournamentContext":
        """With every result that is due."""
        prefix, uow = name.strip().lower().replace("-", ""), caller.uow
        ids = uow.store.recorder.members(ALL_TOURNAMENTS) if _PREFIX.fullmatch(prefix) else []
        loaded = (load(uow.store, known) for known in ids if known.startswith(prefix))
        contexts = (each for found in loaded if found and (each := cls(caller, found)).is_visible)
        context = next(contexts, None)
        if context is None:
            raise NotFound(f"no tournament {clipped(name)}")
        if next(contexts, None):
            raise InvalidInput(f"{clipped(name)} begins several tournaments' ids")
        context.collect_results()
        return context

    @classmethod
    def of_organiser(cls, caller: Caller, name: str) -> "TournamentContext":
        context = cls.open(caller, name)
        context.require_organiser("running a tournament")
        return context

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
        self.command = command = command_of(self.uow, key, request)
        same = [e for e in self.book.events if command and e.command[:32] == command[:32]]
        if same and same[-1].command != command:
            raise Conflict("the idempotency key was used for a different request")
        return same[-1] if same else None

    def add(self, fact: Fact) -> None:
        self.tournament.add(fact, self.caller.actor, self.command)

    def seat_of(self, table: Table, word: str) -> int:
        entrant = self.book.entrant(word, table)
        if entrant.number not in table.entrants:
            raise InvalidInput(f"{clipped(entrant.name)} is not at {table}")
        return table.entrants.index(entrant.number) + 1

    def listing(self, table: Table) -> Listing:
        return listing_of(self.uow, table)

    def collect_results(self) -> None:
        """They are stored only if the request goes on to `save`."""
        score_ended_games(self.uow, self.tournament)

    def save_ruling(self, game: Game | None) -> None:
        """A ruling may end its game, and with it a duplicate round."""
        self.save(game)
        self.collect_results()
        self.save()

    def save(self, *others: Aggregate | SideEvent | None) -> None:
        """All at once, with a seal on each game that has ended."""
        if self.tournament.pending_events or any(others):
            seals = [seal_if_over(self.uow, game) for game in others if isinstance(game, Game)]
            self.uow.add(self.tournament, *others, *seals, self._seal())

    def _seal(self) -> Sealed | None:
        """A ruling after the seal adds to the chain, which is then sealed again."""
        book = self.book
        if not (book.revealed and self.tournament.pending_events):
            return None
        last = self.uow.latest(Sealed, book.id)
        sealed = new_seal(self.uow, book.id, book.version, book.hash)
        return structs.replace(
            sealed, originator_version=last.originator_version + 1 if last else 1
        )
