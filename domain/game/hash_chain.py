"""The hash chain, and the salted digests that bind texts to it."""

import hashlib
import hmac
import secrets
from typing import Final

import msgspec
from msgspec import Struct

from civlog.domain.game.events import NONCE, SEED, Event, Opening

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
    entropy: tuple[tuple[int, str], ...] = ()
    """What seats have added to the seed."""

    @property
    def luck_key(self) -> str:
        if not self.entropy:
            return self.seed.text
        return hashlib.sha256(canonical(["luck", self.seed.text, sorted(self.entropy)])).hexdigest()

    def stirred(self, seat: int, entropy: str) -> "Head":
        added = (*self.entropy, (seat, entropy)) if entropy else self.entropy
        return Head(self.game, self.seed, self.hash, self.nonce_key, added)

    def after(self, event: Event) -> "Head":
        start = event.origin or event.fork
        if start is None:
            head = Head(self.game, self.seed, event.hash, self.nonce_key, self.entropy)
            return head.stirred(event.seat or 0, event.entropy) if event.entropy else head
        if SEED in event.opened:
            return Head(start.game, event.opened[SEED], event.hash)
        nonce_key = event.opened.get(NONCE, self.nonce_key)
        return Head(start.game, self.seed, event.hash, nonce_key, self.entropy)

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
