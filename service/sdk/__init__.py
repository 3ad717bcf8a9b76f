"""The Python client: a `Referee` has `Game`s, a game has `Seat`s, and a seat answers `Turn`s."""

from civlog.service.sdk.asynchronous import AsyncGame, AsyncReferee, AsyncSeat, connect_async
from civlog.service.sdk.blocking import Game, Referee, Seat, connect
from civlog.service.sdk.operations import FairnessWarning
from civlog.service.sdk.turn import Turn

__all__ = [
    "AsyncGame",
    "AsyncReferee",
    "AsyncSeat",
    "FairnessWarning",
    "Game",
    "Referee",
    "Seat",
    "Turn",
    "connect",
    "connect_async",
]
