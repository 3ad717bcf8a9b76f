"""Inflates and parses a request, within its size limit. Nothing large is done on the event loop."""

import asyncio
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, NamedTuple
from weakref import WeakValueDictionary

from google.protobuf.message import Message

from civlog.domain.errors import InvalidInput
from civlog.service.client.base import MAX_MESSAGE_BYTES
from civlog.service.server.limits.rate_limits import MAX_REQUEST_BYTES, Limits

SMALL_BYTES: Final = 2048
"""Any move is smaller. The worst JSON of this size takes a few milliseconds to parse."""

_GZIP_OR_ZLIB: Final = 32 + zlib.MAX_WBITS


class TooLarge(InvalidInput):
    def __init__(self, most: int) -> None:
        super().__init__(f"a request has at most {most:,} bytes, as sent and once inflated")


def inflate(data: bytes, most: int) -> bytes:
    """Stops as soon as the result is too large. Raises `zlib.error` if it is not compressed."""
    inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
    inflated = inflater.decompress(data, most + 1)
    if len(inflated) > most:
        raise TooLarge(most)
    if not inflater.eof or inflater.unused_data:
        raise zlib.error("it is not one whole compressed stream")
    return inflated


class Body(NamedTuple):
    """A request as it arrived."""

    data: bytes
    parse: Callable[[bytes], Message]
    unpack: Callable[[bytes, int], bytes] = lambda data, most: data

    def decode(self, most: int) -> tuple[Message, int]:
        """The request, and its size once inflated."""
        if len(self.data) > most:
            raise TooLarge(most)
        try:
            data = self.unpack(self.data, most)
        except zlib.error as error:
            raise InvalidInput(f"the request can't be inflated: {error}") from None
        return self.parse(data), len(data)


class Decoder:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        # One thread, so that strangers' large requests together take one share of the interpreter.
        self._thread = ThreadPoolExecutor(1, "decoder")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def decode(self, body: Body, peer: str, *, is_operator: bool) -> Message:
        try:
            return body.decode(SMALL_BYTES)[0]
        except TooLarge:
            pass
        if is_operator:
            return (await asyncio.to_thread(body.decode, MAX_MESSAGE_BYTES))[0]
        if len(body.data) > MAX_REQUEST_BYTES:
            raise TooLarge(MAX_REQUEST_BYTES)
        loop, size = asyncio.get_running_loop(), MAX_REQUEST_BYTES
        # One at a time for each address, since its size is known only once it is inflated.
        async with self._turns.setdefault(peer, asyncio.Lock()):
            self._limits.admit_large(peer)
            try:
                request, size = await loop.run_in_executor(self._thread, body.decode, size)
            finally:
                self._limits.count_large(peer, size)
        return request
