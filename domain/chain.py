"""The hash chain, and the salted digests that bind texts to it."""

import hashlib
import hmac
import secrets
from typing import Final

import msgspec

from civlog.domain.events import Event, Opening

GENESIS: Final = "0" * 64

canonical: Final = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785 JSON, given what the format allows: no floats, safe integers, ASCII keys."""


def salted(text: str) -> Opening:
    return Opening(secrets.token_hex(16), text)


def digest(opening: Opening) -> str:
    return hashlib.sha256(canonical(["sealed", opening.salt, opening.text])).hexdigest()


def nonce(seed: Opening, game: str, version: int) -> bytes:
    """Keeps a hash from confirming a guess at a secret move. The salt covers a weak seed."""
    key = canonical([seed.salt, seed.text])
    return hmac.digest(key, canonical(["nonce", game, version]), "sha256")


def event_hash(previous: str, seed: Opening, game: str, event: Event) -> str:
    body = canonical(msgspec.structs.replace(event, hash="", opened={}))
    prefix = bytes.fromhex(previous) + nonce(seed, game, event.version)
    return hashlib.sha256(prefix + body).hexdigest()
