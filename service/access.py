"""Who is calling, which games they may see, and through whose eyes."""

import re
from typing import Final

from civlog.domain.audience import OMNISCIENT, SPECTATOR, Viewer
from civlog.domain.errors import (
    BadToken,
    Forbidden,
    InvalidInput,
    NotFound,
    VersionOutOfRange,
    clipped,
)
from civlog.domain.events import Actor
from civlog.service.credentials import TOKEN, checked_seat, game_of
from civlog.service.lineage import ancestors
from civlog.service.projections import Listing
from civlog.service.seating import hashed
from civlog.service.store import Store

_PREFIX = re.compile(r"[0-9a-f]{1,32}")
_NAMED_VIEWERS: Final = {"spectator": SPECTATOR, "all": OMNISCIENT}


def viewer_name(viewer: Viewer) -> str:
    return next((name for name, named in _NAMED_VIEWERS.items() if named == viewer), str(viewer))


def checked_version(listing: Listing, version: int | None) -> int:
    if version is not None and not 1 <= version <= listing.version:
        raise VersionOutOfRange(
            f"there is no version {version}: game {listing.game[:8]} has 1 to {listing.version}"
        )
    return version or listing.version


class Caller:
    """The operator, one seat of one game, or a member of the public."""

    def __init__(self, store: Store, *, operator: bool = False, game: str = "", seat: int = 0):
        self.store = store
        self.operator = operator
        self._game = game
        self._seat = seat

    @classmethod
    def holding(cls, store: Store, token: str) -> "Caller":
        game = game_of(token, TOKEN)
        seating = store.seating(game) if game else None
        if not (game and seating and hashed(token) in seating.tokens):
            raise BadToken("the token is neither a seat's nor the operator's")
        return cls(store, game=game, seat=seating.tokens[hashed(token)])

    @property
    def actor(self) -> Actor:
        return "operator" if self.operator else "player"

    def seat_in(self, listing: Listing) -> int:
        return self._seat if listing.game == self._game else 0

    def _has_live_ancestor(self, listing: Listing) -> bool:
        """Such a branch holds a live game's secrets, and its draws may foretell that game's."""
        return any(ancestor.result is None for ancestor in ancestors(self.store, listing))

    def may_see(self, listing: Listing) -> bool:
        return self.operator or bool(self.seat_in(listing)) or not self._has_live_ancestor(listing)

    def sees_all(self, listing: Listing) -> bool:
        return self.operator or not (listing.result is None or self._has_live_ancestor(listing))

    def require_all(self, listing: Listing, doing: str) -> None:
        if not self.sees_all(listing):
            raise Forbidden(f"only the operator may {doing} while a game's secrets are in play")

    def find(self, name: str) -> Listing:
        prefix = name.strip().lower().replace("-", "")
        found = self.store.recorder.with_prefix(prefix, 100) if _PREFIX.fullmatch(prefix) else []
        found = [listing for listing in found if self.may_see(listing)]
        if not found:
            raise NotFound(f"no game {clipped(name)}")
        if len(found) > 1:
            some = ", ".join(listing.game[: len(prefix) + 6] for listing in found[:5])
            raise InvalidInput(f"{clipped(name)} begins several games' ids, such as {some}")
        return found[0]

    def viewer(self, listing: Listing, asked: str = "") -> Viewer:
        word = asked.strip().lower()
        if not word:
            return OMNISCIENT if self.sees_all(listing) else self.seat_in(listing) or SPECTATOR
        if re.fullmatch(r"[0-9]{1,9}", word):
            viewer = checked_seat(int(word), listing.origin.players)
        elif word in _NAMED_VIEWERS:
            viewer = _NAMED_VIEWERS[word]
        else:
            raise InvalidInput(
                f"a viewer is a seat's number, spectator or all; not {clipped(asked)}"
            )
        if viewer not in (SPECTATOR, self.seat_in(listing)) and not self.sees_all(listing):
            needs = "the operator's" if viewer == OMNISCIENT else f"seat {viewer}'s"
            raise Forbidden(f"that view of a live game needs {needs} token")
        return viewer

    def require_seat(self, listing: Listing, seat: int) -> None:
        checked_seat(seat, listing.origin.players)
        if self.operator or self.seat_in(listing) == seat:
            return
        if not self._game:
            raise BadToken(f"acting for seat {seat} needs its token")
        whose = f"seat {self._seat}'s" if self.seat_in(listing) else "for another game"
        raise Forbidden(f"the token is {whose}, so it can't act for seat {seat} here")
