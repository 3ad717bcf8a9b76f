"""The referee's signing keys, and its seals on games that have ended."""

import hmac

from msgspec import structs

from civlog.domain.game.aggregate import Game, now
from civlog.domain.game.signatures import WEAK_KEY, is_sound_key, new_private_key, public_key
from civlog.replay.audit.receipts import Seal, Succession
from civlog.service.persistence.side_streams import KeyMade, Sealed
from civlog.service.persistence.unit_of_work import UnitOfWork


def first_key(uow: UnitOfWork) -> KeyMade:
    """It follows from the store's secret, so it can be listed before it is stored."""
    private = hmac.digest(uow.secret, b"first signing key", "sha256").hex()
    return KeyMade(KeyMade.id_for(""), 1, private, public_key(private), now())


def next_key(last: KeyMade) -> KeyMade:
    private, number = new_private_key(), last.originator_version + 1
    succession = Succession.between(last.private_key, private)
    return KeyMade(KeyMade.id_for(""), number, private, public_key(private), now(), succession)


def current_key(uow: UnitOfWork) -> KeyMade:
    """The first key is stored when it first signs."""
    if not (key := uow.latest(KeyMade, "")):
        uow.add(key := first_key(uow))
    return key


def new_seal(uow: UnitOfWork, subject: str, version: int, last_hash: str) -> Sealed:
    seal = Seal.on(current_key(uow).private_key, subject, version, last_hash)
    return Sealed(Sealed.id_for(subject), 1, seal)


def seal_if_over(uow: UnitOfWork, game: Game) -> Sealed | None:
    """To be committed with the game's pending events."""
    if game.table.result is None:
        return None
    return new_seal(uow, game.id.hex, game.version, game.head.hash)


def stored_seal(uow: UnitOfWork, subject: str) -> Seal | None:
    """One of our own comes with every change of key, so that any of our keys can check it."""
    sealed = uow.latest(Sealed, subject)
    keys = uow.entries(KeyMade, "") if sealed else []
    if sealed and any(made.key == sealed.seal.key for made in keys):
        successions = tuple(made.succession for made in keys if made.succession)
        return structs.replace(sealed.seal, successions=successions)
    return sealed.seal if sealed and is_sound_key(sealed.seal.key) else None


def seal_remarks(uow: UnitOfWork, subject: str) -> list[str]:
    """An imported game may have been stored with a seal that `stored_seal` leaves out."""
    sealed = uow.latest(Sealed, subject)
    if sealed is None or is_sound_key(sealed.seal.key):
        return []
    return [f"the seal that it was imported with proves nothing: it is by {WEAK_KEY}"]
