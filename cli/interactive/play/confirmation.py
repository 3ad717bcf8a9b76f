"""At a keyboard, a command that can end the game for good says what it will do, and asks first."""

from prompt_toolkit import PromptSession

from civlog.cli.interactive.play.seat_session import SeatSession
from civlog.cli.output.text import SHORT_ID, note
from civlog.domain.arbitration.state import NO_BOT


def is_meant(seat_session: SeatSession, line: str) -> bool:
    summary, seat = seat_session.summary, seat_session.seat.number
    match seat_session.words.command(line), line.lower().split()[1:]:
        case "resign", []:
            note(f"Seat {seat} will be placed last, for good. `quit` leaves without resigning.")
            return _is_sure("Resign the game?")
        case "bot", [name] if name != NO_BOT and not (summary.clock or summary.tournament):
            if all(other.bot or other.out for other in summary.seats if other.seat != seat):
                note("Only bots will be left. They will play the game to its end, for good.")
            else:
                note(f"The bot will make every move of seat {seat} until you type `bot none`.")
            bots = " ".join(f"--bot {each.seat}={each.bot or name}" for each in summary.seats)
            branch = f"civlog branch {summary.game[:SHORT_ID]} --at {summary.version} {bots}"
            note(f"To have bots play a copy instead: {branch}")
            return _is_sure("Hand your seat to the bot?")
    return True


def _is_sure(question: str) -> bool:
    sure = PromptSession[str](f"{question} [y/N] ").prompt().strip().lower() in ("y", "yes")
    if not sure:
        note("The game goes on.")
    return sure
