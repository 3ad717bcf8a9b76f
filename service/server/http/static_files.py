"""The browser client's files."""

import gzip
import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Final

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, PathLike, StaticFiles
from starlette.types import Scope

# Not from `mimetypes`, which on some machines calls a script plain text.
_TYPES: Final = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class BrowserClient(StaticFiles):
    """Each file is compressed once, since anyone may ask for it, and is tagged by its content."""

    def __init__(self) -> None:
        super().__init__(packages=[("civlog.service", "static")], html=True)

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        path, asked = Path(full_path), Headers(scope=scope)
        body, packed, tag = _load(path)
        headers = {"etag": f"W/{tag}", "cache-control": "no-cache", "vary": "accept-encoding"}
        if self.is_not_modified(Headers({"etag": tag}), asked):
            return NotModifiedResponse(Headers(headers))
        if "gzip" in asked.get("accept-encoding", ""):
            body, headers["content-encoding"] = packed, "gzip"
        return Response(body, status_code, headers, _TYPES.get(path.suffix))


@cache
def _load(path: Path) -> tuple[bytes, bytes, str]:
    body = path.read_bytes()
    return body, gzip.compress(body, 6), f'"{hashlib.sha256(body).hexdigest()[:20]}"'
