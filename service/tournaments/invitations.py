"""Entrants' invitations. They are worked out from the store's secret, and never stored."""

import hmac
from typing import Final

from civlog.domain.errors import BadToken
from civlog.service.access import Caller
from civlog.service.credentials import Mint, read_credential
from civlog.service.tournaments.desk import Desk
from civlog.service.tournaments.loading import load

ENTRY: Final = "entry"
"""The sort of an invitation to a tournament."""


def invitation_of(desk: Desk, entrant: int) -> str:
    book = desk.book
    purpose = entrant, book.entrants[entrant].replacements
    return Mint(desk.store.secret, book.id).credential(ENTRY, book.id, *purpose)


def invited_by(caller: Caller, invitation: str) -> tuple[Desk, int]:
    """The tournament and the entrant, whether or not it has been used."""
    sort, tournament = read_credential(invitation := invitation.strip())
    if sort == ENTRY and (found := load(caller.store, tournament)):
        desk = Desk(caller, found)
        for number in desk.book.entrants:
            if hmac.compare_digest(invitation_of(desk, number), invitation):
                return desk, number
    raise BadToken("that is no invitation to a tournament here")
