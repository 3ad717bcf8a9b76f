"""What a referee signs: a receipt for each action, a seal on each finished game, its next key."""

from collections.abc import Iterable, Sequence
from typing import Final

import msgspec
from msgspec import Struct, structs

from civlog.domain.documents.text import unfenced
from civlog.domain.errors import InvalidInput
from civlog.domain.game.changes import Natural
from civlog.domain.game.events import Event, GameId
from civlog.domain.game.signatures import (
    KEY,
    WEAK_KEY,
    Statement,
    is_signed,
    is_sound_key,
    public_key,
    sign,
)
from civlog.domain.text import clipped, decoded

MAX_RECEIPT_BYTES: Final = 16 * 2**20
MAX_KEYS: Final = 1000


class _Signed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Succession(_Signed, frozen=True):
    """Two keys' word that they are one referee's."""

    old: str
    new: str
    by_old: str
    by_new: str

    @classmethod
    def between(cls, old_private: str, new_private: str) -> "Succession":
        old, new = public_key(old_private), public_key(new_private)
        statement = "succession", old, new
        return cls(old, new, sign(old_private, statement), sign(new_private, statement))

    @property
    def holds(self) -> bool:
        statement = "succession", self.old, self.new
        signatures = (self.old, self.by_old), (self.new, self.by_new)
        return all(is_signed(key, signature, statement) for key, signature in signatures)


def same_referee(keys: Iterable[str], successions: Sequence[Succession]) -> set[str]:
    """These keys, and those that came before or after them."""
    family, links = set(keys), [{s.old, s.new} for s in successions[:MAX_KEYS] if s.holds]
    while joined := [link for link in links if len(link & family) == 1 < len(link)]:
        family.update(*joined)
    return family


class Seal(_Signed, frozen=True):
    key: str
    signature: str
    successions: tuple[Succession, ...] = ()

    @classmethod
    def on(cls, private_key: str, subject: str, version: int, last_hash: str) -> "Seal":
        return cls(
            public_key(private_key), sign(private_key, ("seal", subject, version, last_hash))
        )

    def covers(self, subject: str, version: int, last_hash: str) -> bool:
        return is_signed(self.key, self.signature, ("seal", subject, version, last_hash))


class Receipt(_Signed, frozen=True):
    game: GameId
    version: Natural
    hash: str
    seat: Natural
    """0 for the arbiter."""
    prompt: str
    action: str
    """Or the ruling."""
    entropy: str = ""
    key: str = ""
    signature: str = ""

    @classmethod
    def unsigned(cls, game: str, event: Event) -> "Receipt":
        text, seat = event.action or event.ruling, event.seat or 0
        return cls(game, event.version, event.hash, seat, event.prompt, text, event.entropy)

    @property
    def statement(self) -> Statement:
        return "receipt", *structs.astuple(self)[:-2]

    def signed(self, private_key: str, key: str) -> "Receipt":
        return structs.replace(self, key=key, signature=sign(private_key, self.statement))

    @property
    def holds(self) -> bool:
        return is_signed(self.key, self.signature, self.statement)


def write_receipts(receipts: Iterable[Receipt]) -> bytes:
    return b"".join(msgspec.json.encode(receipt) + b"\n" for receipt in receipts)


class _Holder(Struct):
    receipt: Receipt


def read_receipts(data: bytes) -> list[Receipt]:
    """A receipt a line, a JSON list of them, or what `act --json` printed."""
    if len(data) > MAX_RECEIPT_BYTES:
        raise InvalidInput(f"a file of receipts has at most {MAX_RECEIPT_BYTES // 2**20} MiB")
    text = unfenced(decoded(data)).rstrip().removesuffix("\x1a")
    try:
        msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        parts = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    else:
        parts = [(1, text)]
    receipts = []
    for number, part in parts:
        try:
            value = msgspec.json.decode(part)
            for item in value if isinstance(value, list) else [value]:
                held = isinstance(item, dict) and "receipt" in item
                receipts.append(
                    msgspec.convert(item, _Holder).receipt
                    if held
                    else msgspec.convert(item, Receipt)
                )
        except (msgspec.DecodeError, RecursionError) as error:
            raise InvalidInput(f"line {number} is no receipt: {str(error)[:200]}") from None
    if not receipts:
        raise InvalidInput("the file holds no receipt")
    return receipts


def read_key(text: str) -> str:
    key = "".join(text.split()).lower()
    if not KEY.fullmatch(key):
        raise InvalidInput(f"a key is 64 hexadecimal digits, not {clipped(text)}")
    if not is_sound_key(key):
        raise InvalidInput(f"{key} is {WEAK_KEY}, so it is no referee's")
    return key
