"""Who holds a game's seats: an aggregate beside the game, so that no record carries it."""

import hashlib
from uuid import NAMESPACE_URL, UUID, uuid5

from eventsourcing.domain import Aggregate


def hashed(secret: str) -> str:
    """Tokens and invitations are long and random, so a plain hash keeps them safe."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


class Seating(Aggregate):
    TOPIC = "civlog.seating"

    class Created(Aggregate.Created):
        TOPIC = "civlog.seating.created"
        tokens: dict[str, int]
        invitations: dict[str, int]
        request: str
        reply: str
        source: str = ""

    class Claimed(Aggregate.Event):
        TOPIC = "civlog.seating.claimed"
        seat: int
        token: str

        def apply(self, aggregate: "Seating") -> None:
            aggregate.tokens = {**aggregate.tokens, self.token: self.seat}

    def __init__(
        self,
        tokens: dict[str, int],
        invitations: dict[str, int],
        request: str,
        reply: str,
        source: str = "",
    ) -> None:
        """Seats by the hashes of their secrets; and, to answer a retry, the fingerprint of the
        request that made the game, with the part of its reply that can't be worked out again.
        `source` is the game whose secrets a seat's sampled branch holds."""
        self.tokens = tokens
        self.invitations = invitations
        self.request = request
        self.reply = reply
        self.source = source

    @staticmethod
    def id_for(game: str) -> UUID:
        return uuid5(NAMESPACE_URL, f"civlog:seating:{game}")

    @classmethod
    def open(
        cls,
        game: str,
        tokens: dict[str, int],
        invitations: dict[str, int],
        request: str,
        reply: str,
        source: str,
    ) -> "Seating":
        return cls._create(
            cls.Created,
            id=cls.id_for(game),
            tokens=tokens,
            invitations=invitations,
            request=request,
            reply=reply,
            source=source,
        )

    def claim(self, seat: int, token_hash: str) -> None:
        self.trigger_event(self.Claimed, seat=seat, token=token_hash)
