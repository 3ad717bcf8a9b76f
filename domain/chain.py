"""The hash chain, and the salted digests that bind texts to it."""

import hashlib
import hmac
import secrets
from typing import Final

import msgspec
from msgspec import Struct

from civlog.domain.events import NONCE, SEED, Event, Opening

canonical: Final = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785 JSON, given what the format allows: no floats, safe integers, ASCII keys."""


def salted(text: str) -> Opening:
    return Opening(secrets.token_hex(16), text)


def digest(opening: Opening) -> str:
    return hashlib.sha256(canonical(["sealed", opening.salt, opening.text])).hexdigest()


def nonce(secret: Opening, game: str, version: int) -> bytes:
    """Keeps a hash from confirming a guess at a secret move. The salt covers a weak seed."""
    key = canonical([secret.salt, secret.text])
    return hmac.digest(key, canonical(["nonce", game, version]), "sha256")


class Head(Struct, frozen=True):
    """The end of a chain: all that is needed to hash the next event."""

    game: str
    seed: Opening
    hash: str
    nonce_key: Opening | None = None
    """Stands in for the seed where that is a parent's, and so may be public."""

    def after(self, event: Event) -> "Head":
        start = event.origin or event.fork
        if start is None:
            return Head(self.game, self.seed, event.hash, self.nonce_key)
        if SEED in event.opened:
            return Head(start.game, event.opened[SEED], event.hash)
        return Head(start.game, self.seed, event.hash, event.opened.get(NONCE, self.nonce_key))

    def hash_of(self, event: Event) -> str:
        own = self.after(event)
        body = canonical(msgspec.structs.replace(event, hash="", opened={}))
        prefix = bytes.fromhex(self.hash) + nonce(
            own.nonce_key or own.seed, own.game, event.version
        )
        return hashlib.sha256(prefix + body).hexdigest()

    def link(self, event: Event, **unopened: str) -> Event:
        """The event with its texts sealed and its hash set. `unopened` adds bare digests."""
        sealed = unopened | {name: digest(opening) for name, opening in event.opened.items()}
        event = msgspec.structs.replace(event, sealed=sealed)
        return msgspec.structs.replace(event, hash=self.hash_of(event))


GENESIS: Final = Head("", Opening("", ""), "0" * 64)
