"""Who may send an action or a ruling now, and with what proof. The audit asks the same."""

from civlog.domain.arbitration.state import Conduct
from civlog.domain.engine.lobby import check_entropy
from civlog.domain.errors import BadSignature, IllegalAction, InvalidInput, NotYourTurn
from civlog.domain.game.events import SEAT_READY, Event, SeedSource
from civlog.domain.game.signatures import seat_statement, signature_fits
from civlog.domain.table import Table


def check_sender(
    event: Event, game: str, source: SeedSource, conduct: Conduct, table: Table
) -> None:
    """`conduct` and `table` are as they stood before the event."""
    seat = event.seat or 0
    if event.entropy:
        if not (conduct.commitment and event.kind == SEAT_READY and source == "server"):
            raise InvalidInput("entropy goes with 'ready', in a game whose seed is the server's")
        check_entropy(event.entropy, conduct.commitment)
    by_referee = bool(event.prompt) and _check_play(event, seat, conduct, table)
    if seat in conduct.keys and not by_referee:
        signed = event.signed
        if signed is None:
            raise BadSignature(f"seat {seat} signs all that it does, and this is not signed")
        text = signed.text or event.action or event.ruling
        statement = seat_statement(game, seat, conduct.bases[seat], text, event.entropy)
        # A stored game may have a weak key. None is taken anew, and the audit points it out.
        if not signature_fits(conduct.keys[seat], signed.signature, statement):
            raise BadSignature(f"the signature is not seat {seat}'s for this action at this point")
    elif event.signed:
        raise BadSignature("no key is registered for this signature")


def _check_play(event: Event, seat: int, conduct: Conduct, table: Table) -> bool:
    """Returns whether the referee made the move, and had the right to."""
    if conduct.paused:
        raise NotYourTurn("the game is paused")
    if conduct.is_unattended(seat):
        if event.actor != "bot":
            why = "is out of the game" if seat in conduct.out else "is played by a bot"
            raise NotYourTurn(f"seat {seat} {why}")
        return True
    late = conduct.is_late(seat, table.prompts, event.time)
    if event.actor == "clock":
        if not (late and conduct.clock and conduct.clock.on_timeout == "move"):
            raise IllegalAction(f"the clock may not move for seat {seat} now")
        return True
    if late:
        raise NotYourTurn(f"seat {seat} has run out of time")
    return False
