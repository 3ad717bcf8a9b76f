"""Options whose value is a file: the command line takes its name, and sends its text."""

import codecs

from civlog.cli.files import read_file
from civlog.domain.errors import InvalidInput
from civlog.domain.options import MAX_OPTION_BYTES
from civlog.service.client import Client
from civlog.v1 import referee_pb2 as pb


def read_file_options(client: Client, request: pb.CreateGameRequest) -> None:
    """Put each file's text in place of its name. The referee says which options are files."""
    if not request.options:
        return
    describe = pb.DescribeRulesetRequest(ruleset=request.ruleset)
    options = client.call(describe, pb.DescribeRulesetResponse).ruleset.options
    defaults = {option.name: option.default_value for option in options if option.is_file}
    for given, value in list(request.options.items()):
        name = given.strip().lower().replace("-", "_")
        if name in defaults and value.strip() != defaults[name]:
            try:
                request.options[given] = _text_of(value)
            except InvalidInput as error:
                raise InvalidInput(f"--option {name}: {error}") from None


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8-sig"


def _text_of(path: str) -> str:
    if not path.strip():
        raise InvalidInput("name a file")
    data = read_file(path, MAX_OPTION_BYTES)
    if len(data) > MAX_OPTION_BYTES:
        raise InvalidInput(f"{path} is larger than {MAX_OPTION_BYTES // 2**10} KiB")
    not_text = InvalidInput(f"{path} is not text in UTF-8 or UTF-16")
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    if not text.strip():
        raise InvalidInput(f"{path} is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")
