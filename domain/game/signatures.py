"""Ed25519 signatures over lists of plain values. Keys and signatures are hexadecimal."""

import re
import secrets
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from civlog.domain.game.hash_chain import canonical

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

KEY: Final = re.compile(r"[0-9a-f]{64}")
_SIGNATURE: Final = re.compile(r"[0-9a-f]{128}")

WEAK_KEY: Final = "a weak key (of small order, or no valid Ed25519 key)"

Statement = tuple[str | int, ...]
"""Its first word says what is claimed, so that no signature can stand in for another."""


def new_private_key() -> str:
    return secrets.token_hex(32)


@lru_cache(maxsize=16)
def _loaded(private_key: str) -> "Ed25519PrivateKey":
    # Imported late, as most commands never sign.
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))


def public_key(private_key: str) -> str:
    return _loaded(private_key).public_key().public_bytes_raw().hex()


def sign(private_key: str, statement: Statement) -> str:
    return _loaded(private_key).sign(canonical(statement)).hex()


@lru_cache(maxsize=256)
def is_sound_key(key: str) -> bool:
    """Whether it is the one encoding of a point of the curve's prime order, as real keys are.

    OpenSSL doesn't ask, and under a point of small order anyone can sign.
    """
    from nacl.bindings import crypto_core_ed25519_is_valid_point

    return bool(KEY.fullmatch(key)) and crypto_core_ed25519_is_valid_point(bytes.fromhex(key))


def is_signed(key: str, signature: str, statement: Statement) -> bool:
    return is_sound_key(key) and signature_fits(key, signature, statement)


def signature_fits(key: str, signature: str, statement: Statement) -> bool:
    """Under a weak key this proves nothing."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    # `fromhex` skips spaces, with which a seat could swell a record, or fail it in other readers.
    if not (KEY.fullmatch(key) and _SIGNATURE.fullmatch(signature)):
        return False
    try:
        verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        verifier.verify(bytes.fromhex(signature), canonical(statement))
    except (InvalidSignature, ValueError):
        return False
    return True


def seat_statement(game: str, seat: int, basis: str, text: str, entropy: str = "") -> Statement:
    """What a seat signs. `basis` is a hash of the chain, which ties it to one history and use."""
    return "action", game, seat, basis, text, entropy
