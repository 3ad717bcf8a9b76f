"""The services of the protos. An RPC's name is unique among them, and names its two messages."""

from typing import Final, NamedTuple

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from civlog.v1 import analysis_pb2, referee_pb2, tournament_pb2

_FILES: Final = (referee_pb2.DESCRIPTOR, analysis_pb2.DESCRIPTOR, tournament_pb2.DESCRIPTOR)
SERVICES: Final = [service for file in _FILES for service in file.services_by_name.values()]


class Method(NamedTuple):
    name: str
    service: str
    request: type[Message]
    response: type[Message]
    streams: bool

    @classmethod
    def of(cls, method: MethodDescriptor) -> "Method":
        request, response = map(GetMessageClass, (method.input_type, method.output_type))
        service = method.containing_service.full_name
        return cls(method.name, service, request, response, method.server_streaming)

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"


METHODS: Final = {m.name: Method.of(m) for service in SERVICES for m in service.methods}


def method_for(request: Message) -> Method:
    return METHODS[request.DESCRIPTOR.name.removesuffix("Request")]
