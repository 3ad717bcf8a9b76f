"""All of a tournament's luck, from its master seed and its entrants' entropy."""

import hashlib
import hmac
from collections.abc import Iterable

from civlog.domain.game.hash_chain import canonical
from civlog.domain.tournament.state import Table, TournamentState


def _derived(master: str, entropy: list[tuple[int, str]], *name: str | int) -> str:
    return hmac.digest(master.encode(), canonical([*name, sorted(entropy)]), "sha256").hex()


def table_seed(master: str, book: TournamentState, table: Table) -> str:
    """One game's seed tells nothing of another's, so each can be shown when its game ends."""
    place = table.round, table.deal, 0 if table.duplicate else table.number
    return _derived(master, book.entropy[: table.stirs], "table", *place)


def round_lot(master: str, entropy: list[tuple[int, str]], round: int) -> str:
    return _derived(master, entropy, "lot", round)


def drawn(lot: str, *name: int) -> int:
    """48 bits. Not from `random`, whose results may change with Python's version."""
    return int.from_bytes(hashlib.sha256(canonical([lot, *name])).digest()[:6])


def by_lot(lot: str, entrants: Iterable[int], attempt: int = 0) -> list[int]:
    return sorted(entrants, key=lambda entrant: drawn(lot, attempt, entrant))
