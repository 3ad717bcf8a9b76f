"""Commands for keys and receipts, and the signing and keeping that other commands do."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from civlog.cli.arguments import GameArgument
from civlog.cli.commands.import_export import read_file
from civlog.cli.io import updates
from civlog.cli.io.output_files import ForceOption, write_file
from civlog.cli.output.text import SHORT_ID, note, say, say_columns
from civlog.cli.session import Session
from civlog.domain.errors import InvalidInput, NotFound
from civlog.domain.game.signatures import KEY, new_private_key
from civlog.domain.text import clipped, decoded
from civlog.replay.audit.receipts import Receipt, write_receipts
from civlog.service.client.receipts import ReceiptFolder, Submission, checked_receipt
from civlog.v1 import referee_pb2 as pb

SignOption = Annotated[
    str,
    typer.Option(
        "--sign", metavar="FILE", envvar="CIVLOG_SIGN", help="The seat's private key, if it signs."
    ),
]


def read_private_key(name: str, *, creating: bool = False) -> str:
    if not name:
        return ""
    path = Path(os.path.expanduser(name))
    if creating and not path.exists():
        write_file(name, f"{new_private_key()}\n".encode(), private=True)
        note(f"Made a new private key in {path}. Keep it: only the arbiter can do without it.")
    key = decoded(read_file(name, 1000)).strip().lower()
    if not KEY.fullmatch(key):
        raise InvalidInput(f"{name} is no private key: that is 64 hexadecimal digits")
    return key


def keep_receipt(
    request: Submission, reply: pb.SubmitActionResponse | pb.SubmitRulingResponse
) -> dict[str, object]:
    return keep(checked_receipt(request, reply))


def keep(receipt: Receipt) -> dict[str, object]:
    """Returns it as JSON. The action is stored by now, so a full disk is only a warning."""
    box = ReceiptFolder()
    try:
        box.keep(receipt)
    except OSError as error:
        note(f"warning: can't keep the receipt in {box.folder}: {error.strerror}")
    return _as_json(receipt)


def _as_json(receipt: Receipt) -> dict[str, object]:
    return dict(msgspec.to_builtins(receipt))


def receipts(
    session: Session,
    game: GameArgument,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="For `audit --receipt`.")
    ] = "",
    force: ForceOption = False,
) -> None:
    """List the receipts that this machine has kept of a game. Needs no store or server."""
    box, prefix = ReceiptFolder(), game.strip().lower().replace("-", "")
    games = [kept for kept in box.games() if kept.startswith(prefix)]
    if not games:
        raise NotFound(f"no receipt of a game {clipped(game)} is kept in {box.folder}")
    if len(games) > 1:
        raise InvalidInput(f"{clipped(game)} begins several games' ids: {', '.join(games[:5])}")
    kept = box.of(games[0])
    if output == "-":
        typer.echo(write_receipts(kept), nl=False)
        return
    if output:
        data = write_receipts(kept)
        write_file(output, data, is_update=updates.receipts, force=force, private=True)

    def for_people() -> None:
        if output:
            say(f"Wrote {len(kept)} receipts of {games[0][:SHORT_ID]} to {output}")
        else:
            rows = [(r.version, r.seat or "", r.hash[:16], r.key[:16], r.action) for r in kept]
            say_columns(("VERSION", "SEAT", "HASH", "KEY", "ACTION"), rows)

    session.emit(list(map(_as_json, kept)), for_people)


def keys(
    session: Session,
    rotate: Annotated[bool, typer.Option("--rotate", help="Sign with a new key.")] = False,
) -> None:
    """List the referee's public keys, oldest first. Publish one for players to pin."""
    with session.client(creating=True) as client:
        if rotate:
            listed = client.call(pb.RotateKeyRequest(), pb.RotateKeyResponse).keys
        else:
            listed = client.call(pb.ListKeysRequest(), pb.ListKeysResponse).keys
    rows = [{"key": k.key, "since": k.since or None, "current": k == listed[-1]} for k in listed]
    lines = [
        (row["key"], row["since"] or "nothing signed yet", "in use" if row["current"] else "")
        for row in rows
    ]
    session.emit(rows, lambda: say_columns(("KEY", "SINCE", ""), lines))
