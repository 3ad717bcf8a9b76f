"""The part of an audit that holds a record against signatures: its seal, and players' receipts."""

from collections.abc import Iterator

from msgspec import Struct, structs

from civlog.domain.game.signatures import WEAK_KEY, is_sound_key
from civlog.replay.audit.findings import Fault, Finding
from civlog.replay.audit.receipts import Receipt, same_referee
from civlog.replay.formats.record import Record


class Evidence(Struct, frozen=True):
    """What the auditor brings from outside the record."""

    keys: tuple[str, ...] = ()
    """The referee's, as learnt from a source that the auditor trusts."""
    receipts: tuple[Receipt, ...] = ()
    finished: bool = False
    """The game is known to be over."""


def check_seal(
    record: Record, is_over: bool, evidence: Evidence, notes: list[str]
) -> Finding | None:
    header, last = record.header, len(record.events)
    if not is_over:
        if header.seal or evidence.keys or evidence.finished:
            detail = "the record stops before the game's end, so no seal vouches for it"
            return Finding(last + 1, Fault.UNFINISHED, detail)
        notes.append("the game is not over, so it has no seal, and could have been cut short")
    elif header.seal is None:
        if evidence.keys:
            return Finding(last, Fault.SIGNATURE, "the record has no seal")
        notes.append("the record has no seal, so anyone could have written it")
    elif not is_sound_key(header.seal.key):
        return Finding(last, Fault.SIGNATURE, f"the seal proves nothing: it is by {WEAK_KEY}")
    elif not header.seal.covers(header.game, last, header.hash):
        return Finding(last, Fault.SIGNATURE, "the seal is not a signature of this history")
    elif not evidence.keys:
        notes.append(f"its seal's key was not pinned, so it could be anyone's: {header.seal.key}")
    elif header.seal.key not in same_referee(evidence.keys, header.seal.successions):
        detail = f"it is sealed with a key that is not the pinned referee's: {header.seal.key}"
        return Finding(last, Fault.SIGNATURE, detail)
    return None


def check_receipts(record: Record, evidence: Evidence, notes: list[str]) -> Finding | None:
    """A receipt's hash covers all that came before, so the first to fail is reported."""
    game, seal = record.header.game, record.header.seal
    own = sorted((r for r in evidence.receipts if r.game == game), key=lambda r: r.version)
    known = evidence.keys or ((seal.key,) if seal else ())
    referee = same_referee(known, seal.successions if seal else ()) if own else set()
    finding = next(_broken(record, own, referee, bool(evidence.keys)), None)
    if own and not finding:
        notes.append(f"{len(own)} receipts agree with it, up to version {own[-1].version}")
    elif not own:
        notes.append("no receipt of this game was given, so its referee could have rewritten it")
    return finding


def _broken(
    record: Record, receipts: list[Receipt], referee: set[str], pinned: bool
) -> Iterator[Finding]:
    events, agreed = record.events, 0
    for receipt in receipts:
        version, seat = receipt.version, receipt.seat
        what = f"the receipt for '{receipt.action[:60]}' at version {version}"
        foreign = receipt.key not in referee
        by_stranger = f"{what} is signed by another referee, with the key {receipt.key}"
        # Anyone can sign a receipt, so it accuses only the holder of its key.
        whose = f", under the unpinned key {receipt.key}" if foreign else ""
        if not (version and receipt.holds):
            yield Finding(version, Fault.SIGNATURE, f"{what} has a false signature", seat)
        elif pinned and foreign:
            yield Finding(version, Fault.SIGNATURE, by_stranger, seat)
        elif version > len(events):
            detail = f"the record is cut short: the referee signed {what}{whose}"
            yield Finding(len(events) + 1, Fault.RECEIPT, detail, seat)
        elif Receipt.unsigned(receipt.game, events[version - 1]) != structs.replace(
            receipt, key="", signature=""
        ):
            detail = f"history was rewritten after version {agreed}: it differs from {what}{whose}"
            yield Finding(version, Fault.RECEIPT, detail, seat)
        elif referee and foreign:
            yield Finding(version, Fault.SIGNATURE, by_stranger, seat)
        agreed = version
