"""Steps: the plain data on the agenda, and the behaviour that a ruleset gives them.

A step's name and arguments are stored in games, so they are part of a rules revision. They
must hold public facts only: a secret lives in a covered piece or a private counter.
"""

import sys
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, structs

from civlog.domain.actions import Action, Menu
from civlog.domain.table import StoredStep

_World = TypeVar("_World")


@lru_cache(maxsize=1024)
def _handler_name(verb: str) -> str:
    return sys.intern("on_" + verb.replace("-", "_"))


class Step(Struct, Generic[_World], frozen=True):
    """Something that happens by itself."""

    name: ClassVar[str]

    def run(self, game: _World) -> None:
        raise NotImplementedError

    def stored(self) -> StoredStep:
        return (self.name, *structs.astuple(self))


class Question(Step[_World], frozen=True):
    """A step at which a seat chooses an action.

    The action `verb a b` calls `on_verb(game, "a", "b")`, which returns the event's kind. A
    hyphen in the verb becomes an underscore.
    """

    secret: ClassVar[bool] = False
    """Whether only the seat may know its answer."""

    seat: int

    def is_needed(self, game: _World) -> bool:
        """Whether to ask at all. This must depend only on what is public."""
        return True

    def run(self, game: _World) -> None:
        """What happens in its place when the question isn't needed."""

    def options(self, game: _World) -> Menu:
        """Every legal answer: the one source of legality."""
        raise NotImplementedError

    def tidy(self, action: Action) -> Action:
        """The canonical spelling of an action that can be written in several ways."""
        return action

    def why_not(self, game: _World, action: Action) -> str | None:
        """The rule that an action breaks, given that it isn't among the options."""
        return None

    def answer(self, game: _World, action: Action) -> str:
        handler: Any = getattr(self, _handler_name(action[0]))
        kind: str = handler(game, *action[1:])
        return kind
