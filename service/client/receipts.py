"""A client's side of the proof: its entropy, its signature, and the receipts that it keeps."""

import os
from pathlib import Path

from civlog.domain.arbitration.commands import read_ruling
from civlog.domain.arbitration.table_edit_spelling import is_spelling_of
from civlog.domain.engine.lobby import new_entropy
from civlog.domain.errors import BadSignature
from civlog.domain.game.signatures import seat_statement, sign
from civlog.domain.notation import read_action, write_action
from civlog.replay.audit.receipts import Receipt, read_receipts, write_receipts
from civlog.service.wire.from_proto import receipt_of
from civlog.v1 import referee_pb2 as pb

Submission = pb.SubmitActionRequest | pb.SubmitRulingRequest


def add_proof(request: Submission, game: pb.GameSummary, private_key: str = "") -> None:
    """Add the entropy that a `ready` may carry, and the signature that the seat may owe."""
    entropy = ""
    if isinstance(request, pb.SubmitRulingRequest):
        text = read_ruling(request.ruling)
    else:
        text = write_action(read_action(request.action))
        if game.commitment and game.takes_entropy:
            entropy = request.entropy = request.entropy or new_entropy(game.commitment)
    basis = next((status.basis for status in game.seats if status.seat == request.seat), "")
    if basis and private_key:
        statement = seat_statement(game.game, request.seat, basis, text, entropy)
        request.signature = sign(private_key, statement)


def checked_receipt(
    request: Submission, reply: pb.SubmitActionResponse | pb.SubmitRulingResponse
) -> Receipt:
    """A receipt that proves nothing is worth knowing about at once, and not at the audit."""
    receipt, event = receipt_of(reply.receipt), reply.event
    due = reply.game.game, event.version, event.hash, request.seat
    fits = (receipt.game, receipt.version, receipt.hash, receipt.seat) == due
    # Else a referee could show one move, and chain and sign another.
    if isinstance(request, pb.SubmitRulingRequest):
        fits = fits and is_spelling_of(receipt.action, read_ruling(request.ruling))
    else:
        fits = fits and write_action((receipt.action,), event.promise) == event.action
        fits = fits and (reply.repeated or receipt.entropy == request.entropy)
    if not (fits and receipt.holds):
        raise BadSignature(f"version {event.version} is stored, but its receipt is not valid")
    return receipt


class ReceiptFolder:
    """A folder with a file for each game. A receipt may name a secret action, so it is private."""

    def __init__(self, folder: Path | None = None) -> None:
        data = Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))
        self.folder = folder or Path(os.environ.get("CIVLOG_RECEIPTS") or data / "civlog/receipts")

    def keep(self, receipt: Receipt) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
        with open(os.open(self.folder / f"{receipt.game}.jsonl", flags, 0o600), "wb") as file:
            file.write(write_receipts([receipt]))

    def games(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.jsonl"))

    def of(self, game: str) -> list[Receipt]:
        receipts = read_receipts((self.folder / f"{game}.jsonl").read_bytes())
        return sorted(dict.fromkeys(receipts), key=lambda receipt: receipt.version)
