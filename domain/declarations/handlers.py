"""A question's `on_verb` methods, and the check that they agree with a ruleset's verbs."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any, Final

from msgspec import Struct

from civlog.domain.declarations.verbs import Verb

_PREFIX: Final = "on_"
_NUMBERS: Final = (int, int | None, "int", "int | None")


class Handler(Struct, frozen=True):
    name: str
    word: str
    method: Any
    """As its class holds it, not yet bound."""
    fewest: int
    named: int
    """How many words it has a parameter of their own for."""
    takes_rest: bool
    numbers: tuple[int, ...]
    """The positions of the words that it takes as `int`."""
    returns_kind: bool

    def takes(self, count: float) -> bool:
        return self.fewest <= count and (self.takes_rest or count <= self.named)

    def fits(self, verb: Verb) -> bool:
        """It may serve only some of a verb's lengths, since its question may offer only those."""
        fewest, most = verb.lengths
        typed = verb.arguments[: self.named]
        return (
            self.named <= most
            and self.takes(max(fewest, self.fewest))
            and self.numbers == tuple(at for at, each in enumerate(typed) if each.is_number)
        )


def handlers_of(question: type) -> dict[str, Handler]:
    """By verb, including those that it inherits."""
    found = {}
    for name in dir(question):
        if name.startswith(_PREFIX) and inspect.isroutine(getattr(question, name)):
            handler = _handler(question, name)
            found[handler.word] = handler
    return found


def _handler(question: type, name: str) -> Handler:
    method = inspect.getattr_static(question, name)
    signature = inspect.signature(method.__get__(object(), question))
    parameters = list(signature.parameters.values())
    named = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD][1:]
    return Handler(
        name=f"{question.__name__}.{name}",
        word=name.removeprefix(_PREFIX).replace("_", "-"),
        method=method,
        fewest=sum(each.default is each.empty for each in named),
        named=len(named),
        takes_rest=any(each.kind is each.VAR_POSITIONAL for each in parameters),
        numbers=tuple(at for at, each in enumerate(named) if each.annotation in _NUMBERS),
        returns_kind=signature.return_annotation not in (None, "None"),
    )


def event_kinds(verbs: Iterable[Verb]) -> dict[str, tuple[str, ...]]:
    """For the word of each typed verb, all that its usages may record."""
    kinds: dict[str, tuple[str, ...]] = {}
    for verb in verbs:
        if verb.events:
            kinds[verb.word] = tuple(dict.fromkeys((*kinds.get(verb.word, ()), *verb.events)))
    return kinds


def check_handlers(verbs: Sequence[Verb], handlers: Sequence[Handler]) -> None:
    """Raise `TypeError` where a typed verb and its handlers disagree.

    Once every verb is typed, a handler with no verb is refused too.
    """
    typed, kinds = [verb for verb in verbs if verb.events], event_kinds(verbs)
    for handler in handlers:
        usages = [verb for verb in typed if verb.word == handler.word]
        if not usages:
            if typed and len(typed) == len(verbs):
                raise TypeError(f"{handler.name} handles no verb of its ruleset")
        elif not any(map(handler.fits, usages)):
            raise TypeError(
                f"{handler.name} does not fit '{usages[0].usage}': it needs a parameter for each "
                "word, of type int for a number or a seat and str for any other"
            )
        elif len(kinds[handler.word]) > 1 and not handler.returns_kind:
            raise TypeError(f"{handler.name} must return one of {', '.join(kinds[handler.word])}")
    for verb in typed:
        own = [each for each in handlers if each.word == verb.word and each.fits(verb)]
        if not all(any(each.takes(count) for each in own) for count in verb.lengths):
            raise TypeError(f"no question handles all of '{verb.usage}'")
