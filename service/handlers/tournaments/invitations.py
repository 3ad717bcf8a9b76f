"""Entrants' invitations. They are worked out from the store's secret, and never stored."""

import hmac
from typing import Final

from civlog.domain.errors import BadToken
from civlog.service.auth.caller import Caller
from civlog.service.auth.tokens import TokenFactory, read_credential
from civlog.service.handlers.tournaments.context import TournamentContext
from civlog.service.persistence.tournaments import load

ENTRY: Final = "entry"
"""The sort of an invitation to a tournament."""


def invitation_of(context: TournamentContext, entrant: int) -> str:
    book = context.book
    purpose = entrant, book.entrants[entrant].replacements
    return TokenFactory(context.uow.secret, book.id).credential(ENTRY, book.id, *purpose)


def invited_by(caller: Caller, invitation: str) -> tuple[TournamentContext, int]:
    """The tournament and the entrant, whether or not it has been used."""
    sort, tournament = read_credential(invitation := invitation.strip())
    if sort == ENTRY and (found := load(caller.uow.store, tournament)):
        context = TournamentContext(caller, found)
        for number in context.book.entrants:
            if hmac.compare_digest(invitation_of(context, number), invitation):
                return context, number
    raise BadToken("that is no invitation to a tournament here")
