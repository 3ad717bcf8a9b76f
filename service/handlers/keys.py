"""The RPCs that list and rotate the referee's signing keys."""

from civlog.domain.errors import InvalidInput
from civlog.replay.audit.receipts import MAX_KEYS
from civlog.service.auth.caller import Caller
from civlog.service.persistence.side_streams import KeyMade
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.service.play.signing_keys import current_key, first_key, next_key
from civlog.v1 import referee_pb2 as pb


def _listed(uow: UnitOfWork) -> list[pb.SigningKey]:
    stored = [pb.SigningKey(key=made.key, since=made.time) for made in uow.entries(KeyMade, "")]
    return stored or [pb.SigningKey(key=first_key(uow).key)]


def list_keys(caller: Caller, request: pb.ListKeysRequest) -> pb.ListKeysResponse:
    return pb.ListKeysResponse(keys=_listed(caller.uow))


def rotate_key(caller: Caller, request: pb.RotateKeyRequest) -> pb.RotateKeyResponse:
    last = current_key(caller.uow)
    if last.originator_version >= MAX_KEYS:
        raise InvalidInput(f"a store has at most {MAX_KEYS} keys")
    caller.uow.add(next_key(last))
    return pb.RotateKeyResponse(keys=_listed(caller.uow))
