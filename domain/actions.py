"""An action is a verb and its arguments; a menu is the legal actions of one prompt."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Final, overload

from civlog.domain.errors import InvalidInput

Action = tuple[str, ...]

MAX_ACTION_LENGTH: Final = 500

# What word processors and chat programs make of a typed line.
_TYPOGRAPHY: Final = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, ord("_")], "-") | dict.fromkeys(
    [ord(","), 0x200B, 0xFEFF], " "
)


def read_action(text: str) -> Action:
    """Forgiving about case, spacing, commas and kinds of dash."""
    if len(text) > MAX_ACTION_LENGTH:
        raise InvalidInput(f"an action has at most {MAX_ACTION_LENGTH} characters")
    words = tuple(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).lower().split())
    if not words:
        raise InvalidInput("the action is empty")
    return words


def write_action(action: Action) -> str:
    return " ".join(action)


class Menu(Sequence[Action]):
    """Actions in a fixed order. Those that differ in one word are only built on demand."""

    __slots__ = ("_rows", "_size")

    def __init__(self) -> None:
        self._rows: list[tuple[Action, Sequence[str], Action, int]] = []
        self._size = 0

    def add(self, *words: str) -> "Menu":
        self._rows.append((words[:-1], words[-1:], (), 1))
        self._size += 1
        return self

    def add_each(self, head: Action, choices: Sequence[str], tail: Action = ()) -> "Menu":
        """Add `head + (choice,) + tail` for each choice."""
        if size := len(choices):
            self._rows.append((head, choices, tail, size))
            self._size += size
        return self

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Action]:
        for head, choices, tail, _ in self._rows:
            for choice in choices:
                yield (*head, choice, *tail)

    def __contains__(self, action: object) -> bool:
        if isinstance(action, tuple):
            for head, choices, tail, _ in self._rows:
                at = len(head)
                if (
                    action[:at] == head
                    and action[at + 1 :] == tail
                    and len(action) > at
                    and action[at] in choices
                ):
                    return True
        return False

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        for head, choices, tail, size in self._rows:
            if index < size:
                return (*head, choices[index], *tail)
            index -= size
        raise IndexError("menu index out of range")
