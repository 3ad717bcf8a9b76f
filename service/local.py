"""A client that calls the referee in this process, on a local store."""

import secrets
from pathlib import Path

from google.protobuf.message import Message

from civlog.domain.errors import CivlogError
from civlog.service.client import Client, Reply, rpc_name
from civlog.service.referee import Referee
from civlog.service.store import Store


class LocalClient(Client):
    """Whoever can open the store is its operator, unless they choose to show a seat's token."""

    def __init__(self, path: Path, token: str = "") -> None:
        operator = secrets.token_hex(32)
        self.referee = Referee(Store(path), operator)
        self._token = token or operator

    def call(self, request: Message, reply: type[Reply], token: str | None = None) -> Reply:
        token = self._token if token is None else token
        try:
            answer = self.referee.handle(rpc_name(request), request, token)
        except CivlogError:
            raise
        except Exception as error:
            raise CivlogError(f"the referee failed: {error!r}") from error
        assert isinstance(answer, reply)
        return answer

    def close(self) -> None:
        self.referee.store.close()
