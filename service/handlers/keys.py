"""The referee's signing keys, and the RPCs that list and rotate them."""

import hmac
from contextlib import suppress

from msgspec import structs

from civlog.domain.errors import InvalidInput
from civlog.domain.game.aggregate import Game, now
from civlog.domain.game.signatures import WEAK_KEY, is_sound_key, new_private_key, public_key
from civlog.replay.audit.receipts import MAX_KEYS, Seal, Succession
from civlog.service.auth.caller import Caller
from civlog.service.persistence.side_streams import KeyMade, Sealed
from civlog.service.persistence.store import Store, WriteConflict
from civlog.v1 import referee_pb2 as pb


def _first_key(store: Store) -> KeyMade:
    """It follows from the store's secret, so it can be listed before it is stored."""
    private = hmac.digest(store.secret, b"first signing key", "sha256").hex()
    return KeyMade(KeyMade.id_for(""), 1, private, public_key(private), now())


def _next_key(last: KeyMade) -> KeyMade:
    private, number = new_private_key(), last.originator_version + 1
    succession = Succession.between(last.private_key, private)
    return KeyMade(KeyMade.id_for(""), number, private, public_key(private), now(), succession)


def current_key(store: Store) -> KeyMade:
    """The first key is stored when it first signs."""
    while not (key := store.latest(KeyMade, "")):
        with suppress(WriteConflict):
            store.commit(_first_key(store))
    return key


def new_seal(store: Store, subject: str, version: int, last_hash: str) -> Sealed:
    seal = Seal.on(current_key(store).private_key, subject, version, last_hash)
    return Sealed(Sealed.id_for(subject), 1, seal)


def seal_if_over(store: Store, game: Game) -> Sealed | None:
    """To be committed with the game's pending events."""
    if game.table.result is None:
        return None
    return new_seal(store, game.id.hex, game.version, game.head.hash)


def stored_seal(store: Store, subject: str) -> Seal | None:
    """One of our own comes with every change of key, so that any of our keys can check it."""
    sealed = store.latest(Sealed, subject)
    keys = store.entries(KeyMade, "") if sealed else []
    if sealed and any(made.key == sealed.seal.key for made in keys):
        successions = tuple(made.succession for made in keys if made.succession)
        return structs.replace(sealed.seal, successions=successions)
    return sealed.seal if sealed and is_sound_key(sealed.seal.key) else None


def seal_remarks(store: Store, subject: str) -> list[str]:
    """An imported game may have been stored with a seal that `stored_seal` leaves out."""
    sealed = store.latest(Sealed, subject)
    if sealed is None or is_sound_key(sealed.seal.key):
        return []
    return [f"the seal that it was imported with proves nothing: it is by {WEAK_KEY}"]


def _listed(store: Store) -> list[pb.SigningKey]:
    keys = store.entries(KeyMade, "") or [_first_key(store)]
    return [pb.SigningKey(key=made.key, since=made.time) for made in keys]


def list_keys(caller: Caller, request: pb.ListKeysRequest) -> pb.ListKeysResponse:
    return pb.ListKeysResponse(keys=_listed(caller.store))


def rotate_key(caller: Caller, request: pb.RotateKeyRequest) -> pb.RotateKeyResponse:
    last = current_key(caller.store)
    if last.originator_version >= MAX_KEYS:
        raise InvalidInput(f"a store has at most {MAX_KEYS} keys")
    caller.store.commit(_next_key(last))
    return pb.RotateKeyResponse(keys=_listed(caller.store))
