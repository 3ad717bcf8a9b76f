"""A view as named numbers. It is given no table, so it can't tell a secret."""

from collections.abc import Iterator

from civlog.domain.actions import Action
from civlog.domain.table import Value
from civlog.domain.views import View


def _valued(name: str, value: Value) -> Iterator[tuple[str, int]]:
    if isinstance(value, int):
        yield name, value
    else:
        yield from ((f"{name}={word}", 1) for word in value.split())


def features(view: View, seat: int, words: Action) -> Iterator[tuple[str, int]]:
    """Those with the same name add up. `words` are what the seat has of its next action."""
    yield f"seat={seat}", 1
    for asked, prompt in view.prompts.items():
        yield f"asked/{asked}={prompt.question}", 1
    for at, word in enumerate(words):
        # A form's items count up, wherever they come.
        yield f"word={word}" if " " in word else f"word/{at}={word}", 1
    for name, value in view.counters.items():
        yield from _valued(name, value)
    for zone, pieces in view.zones.items():
        for piece in pieces:
            name = f"{zone}:{piece.kind}:{piece.face}"
            yield name, 1
            for attribute, value in piece.attrs.items():
                # By value, since such a number may be an owner, which must not add up.
                yield f"{name}.{attribute}={value}", 1
