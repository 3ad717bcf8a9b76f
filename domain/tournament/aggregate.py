"""The `Tournament` aggregate: its public chain of events, and the seed that it keeps secret."""

from typing import Final, Self
from uuid import NAMESPACE_URL, UUID, uuid5

import msgspec
from eventsourcing.domain import Aggregate

from civlog.domain.game.aggregate import now
from civlog.domain.game.events import Actor, Opening
from civlog.domain.game.hash_chain import canonical, digest
from civlog.domain.tournament import events as facts
from civlog.domain.tournament.rules import check
from civlog.domain.tournament.state import TournamentState

ALL_TOURNAMENTS: Final = "tournaments"
"""The owner whose members are the ids of a store's tournaments."""

decode_event: Final = msgspec.json.Decoder(facts.Event).decode


class Tournament(Aggregate):
    TOPIC = "civlog.tournament"

    class Created(Aggregate.Created):
        TOPIC = "civlog.tournament.created"
        line: str
        salt: str
        seed: str

        @property
        def links(self) -> list[tuple[str, str]]:
            return [(ALL_TOURNAMENTS, _opened(self.line).id)]

    class Continued(Aggregate.Event):
        TOPIC = "civlog.tournament.continued"
        line: str

        def apply(self, aggregate: "Tournament") -> None:
            aggregate.book.fold(decode_event(self.line))

    def __init__(self, line: str, salt: str, seed: str) -> None:
        self.master = Opening(salt, seed)
        self.book = _opened(line)

    @staticmethod
    def id_for(tournament: str) -> UUID:
        return uuid5(NAMESPACE_URL, f"civlog:tournament:{tournament}")

    @classmethod
    def found(
        cls,
        tournament: str,
        terms: facts.Terms,
        master: Opening,
        actor: Actor,
        *,
        seed_chosen: bool = False,
        command: str = "",
    ) -> Self:
        fact = facts.Founded(tournament, terms, digest(master), seed_chosen)
        line, stream = (
            _next_line(TournamentState(fact), fact, actor, command),
            cls.id_for(tournament),
        )
        return cls._create(cls.Created, id=stream, line=line, salt=master.salt, seed=master.text)

    def add(self, fact: facts.Fact, actor: Actor, command: str = "", time: str = "") -> None:
        """Refuses what the regulations do. By default the time is now."""
        self.trigger_event(self.Continued, line=_next_line(self.book, fact, actor, command, time))


def _next_line(
    book: TournamentState, fact: facts.Fact, actor: Actor, command: str, time: str = ""
) -> str:
    check(book, fact)
    event = facts.Event(
        version=book.version + 1, time=time or now(), actor=actor, fact=fact, command=command
    )
    return canonical(msgspec.structs.replace(event, hash=event.hash_after(book.hash))).decode()


def _opened(line: str) -> TournamentState:
    first = decode_event(line)
    assert isinstance(first.fact, facts.Founded)
    book = TournamentState(first.fact)
    book.fold(first)
    return book
