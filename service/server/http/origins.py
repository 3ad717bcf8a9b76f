"""Which pages may call the web port."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

from civlog.domain.errors import InvalidInput
from civlog.domain.text import clipped
from civlog.service.server.limits.addresses import is_loopback

_USUAL_PORTS: Final = {"http": 80, "https": 443}


def read_origin(url: str) -> str:
    """As a browser writes it: in lower case and ASCII, with no path and no default port."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme in _USUAL_PORTS and name and not set(name) & set("*, "):
            host = f"[{name}]" if ":" in name else name
            is_usual = port in (None, _USUAL_PORTS[parts.scheme])
            return f"{parts.scheme}://{host}" + ("" if is_usual else f":{port}")
    except ValueError:
        pass
    raise InvalidInput(
        f"an origin is one site's address, such as https://civ.example.org; not {clipped(url)}"
    )


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


@dataclass(frozen=True)
class Origins:
    public: Collection[str] = ()
    """Where browsers find this server, if a proxy stands in front of it."""
    others: Collection[str] = ()
    """Other sites whose pages may call it."""

    def refusal(self, listening_on: str, host: str, origin: str | None) -> str:
        """Why a request with these headers is refused, if it is."""
        name = _name_in(f"//{host}")
        # Any site can point its own name at 127.0.0.1, and would then be of the same origin.
        is_known = is_loopback(name) or name in map(_name_in, self.public)
        if is_loopback(listening_on) and not is_known:
            return "this server does not answer to that name; `civlog serve --origin` gives it one"
        if origin not in (None, f"http://{host}", f"https://{host}", *self.public, *self.others):
            return (
                "a page of that origin may not call this server; `civlog serve --origin` names "
                "its own behind a proxy, and `--allow-origin` another site's"
            )
        return ""
