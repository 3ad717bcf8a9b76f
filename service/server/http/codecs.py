"""Connect's codecs and its gzip, put off: Connect would run them on the event loop, at any size."""

import asyncio
import gzip
from functools import partial
from typing import Any, Final

from connectrpc.codec import Codec
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from google.protobuf.json_format import ParseError
from google.protobuf.message import DecodeError, Message

from civlog.domain.errors import InvalidInput
from civlog.service.server.limits.decoding import Body, inflate

_LARGE_REPLY_BYTES: Final = 2**13

_pack: Final = partial(gzip.compress, compresslevel=6)


class _Compressed(bytes):
    """A request that is still to be inflated."""


class _Encoded(bytes):
    """A reply, which may have been compressed already."""

    packed: bytes | None = None


class LateGzip:
    def name(self) -> str:
        return "gzip"

    def compress(self, data: Any) -> bytes:
        return (isinstance(data, _Encoded) and data.packed) or _pack(data)

    def decompress(self, data: Any, read_max_bytes: int | None = None) -> bytes:
        return _Compressed(data)


class LateCodec:
    """It hands the handler a `Body`, and takes back what `encoded` gave."""

    def __init__(self, codec: Codec[Any, Any]) -> None:
        self._codec = codec

    def name(self) -> str:
        return self._codec.name()

    def decode(self, data: bytes | bytearray, message_class: Any) -> Any:
        parse = partial(self._parse, message_class)
        if isinstance(data, _Compressed):
            return Body(data, parse, inflate)
        return Body(bytes(data), parse)

    def encode(self, message: bytes) -> bytes:
        return message

    def _parse(self, kind: type[Message], data: bytes) -> Message:
        try:
            request: Message = self._codec.decode(data, kind)
        except (DecodeError, ParseError, ValueError) as error:
            raise InvalidInput(f"that is no {kind.__name__}: {error}") from None
        return request

    async def encoded(self, reply: Message, *, may_compress: bool) -> bytes:
        def whole() -> bytes:
            data = _Encoded(self._codec.encode(reply))
            data.packed = _pack(data) if may_compress else None
            return data

        if reply.ByteSize() < _LARGE_REPLY_BYTES:
            return self._codec.encode(reply)
        return await asyncio.to_thread(whole)


BINARY: Final = LateCodec(google_protobuf_binary_codec())
# A misspelt field is better refused than ignored.
JSON: Final = LateCodec(google_protobuf_json_codec(ignore_unknown_fields=False))
