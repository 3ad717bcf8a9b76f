"""Makes and reads tokens and invitations."""

import hmac
import re
import secrets
from collections.abc import Sequence
from typing import Any, Final

from civlog.domain.errors import InvalidInput
from civlog.domain.game.hash_chain import canonical
from civlog.service.persistence.seat_assignments import NO_SEAT, SeatAssignments, hashed
from civlog.v1 import referee_pb2 as pb

TOKEN: Final = "seat"
INVITATION: Final = "invite"
PLAYER: Final = "player"
ARBITER: Final = "arbiter"
HOST: Final = "host"

_KEY = re.compile(r"[A-Za-z0-9._:-]{1,64}")
_CREDENTIAL = re.compile(r"([a-z]+)_([0-9a-f]{32})_[0-9a-f]{32}")
_SHORTEST_SECRET_KEY: Final = 16


def checked_key(key: str, shortest: int = 1) -> str:
    if key and not (_KEY.fullmatch(key) and len(key) >= shortest):
        raise InvalidInput(f"an idempotency key is {shortest} to 64 of A-Z a-z 0-9 . _ : -")
    return key


def read_credential(credential: str) -> tuple[str, str]:
    """Its sort, and the id of what it opens. Both are empty if it is nothing of ours."""
    found = _CREDENTIAL.fullmatch(credential)
    return (found[1], found[2]) if found else ("", "")


class TokenFactory:
    """Ids and secrets that a retry with the same key gets again, though none is stored."""

    def __init__(self, store_secret: bytes, key: str = "") -> None:
        self._secret = store_secret
        self._key = checked_key(key, _SHORTEST_SECRET_KEY) or secrets.token_hex(32)

    def derive(self, *purpose: str | int) -> str:
        return hmac.digest(self._secret, canonical([self._key, *purpose]), "sha256")[:16].hex()

    def credential(self, sort: str, game: str, *purpose: str | int) -> str:
        return f"{sort}_{game}_{self.derive(sort, game, *purpose)}"

    def seats(self, game: str, players: int, claimed: Sequence[int]) -> list[pb.SeatAccess]:
        for seat in claimed:
            checked_seat(seat, players)
        return [
            pb.SeatAccess(seat=seat, token=self.credential(TOKEN, game, seat))
            if seat in claimed
            else pb.SeatAccess(seat=seat, invitation=self.credential(INVITATION, game, seat))
            for seat in range(1, players + 1)
        ]


def checked_seat(seat: int, players: int) -> int:
    if not 1 <= seat <= players:
        raise InvalidInput(f"there is no seat {seat}: this game has seats 1 to {players}")
    return seat


def assignments_for(
    game: str, seats: Sequence[pb.SeatAccess], arbiter: str = "", **terms: Any
) -> SeatAssignments:
    tokens = {hashed(access.token): access.seat for access in seats if access.token}
    invitations = {hashed(access.invitation): access.seat for access in seats if access.invitation}
    if arbiter:
        tokens[hashed(arbiter)] = NO_SEAT
    return SeatAssignments.open(game, tokens, invitations, **terms)
