"""An action, chosen a word at a time, so that any menu fits one fixed space of numbers."""

import zlib
from collections import Counter
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.forms import Form

WORDS: Final = 4096
END: Final = ""
"""Plays the action as it stands, where it could also go on. Its number is 0."""


def numbered(words: set[str]) -> dict[int, str]:
    """A word has its hash, or the next free number where two that are on offer collide."""
    if len(words) >= WORDS:
        raise ValueError(f"{len(words)} words could come next, and the space has {WORDS - 1}")
    numbers = {0: END} if END in words else {}
    for word in sorted(words - {END}):
        number = zlib.crc32(word.encode()) % (WORDS - 1) + 1
        while number in numbers:
            number = number % (WORDS - 1) + 1
        numbers[number] = word
    return numbers


class Spelling:
    """In a form, a word such as `give trade` adds one of that item."""

    def __init__(self, menu: Menu) -> None:
        self.words: Action = ()
        self._listed = list(menu)
        self._forms = [form for form in menu.forms if any(b.limits for b in form.baskets)]
        self.options = numbered(self._following())

    def choose(self, number: int) -> Action | None:
        """The action, once it is whole. A later word that has no alternative comes by itself."""
        word = self.options[number]
        while word != END:
            at, self.words = len(self.words), (*self.words, word)
            self._listed = [action for action in self._listed if action[at : at + 1] == (word,)]
            if len(following := self._following()) > 1:
                self.options = numbered(following)
                return None
            (word,) = following
        if self.words in self._listed:
            return self.words
        form = next(form for form in self._forms if self._items(form))
        chosen = self._items(form)
        goods = {
            basket.keyword: {item: chosen[f"{basket.keyword} {item}"] for item in basket.limits}
            for basket in form.baskets
        }
        return form.fill(promise=False, **goods)

    def _items(self, form: Form) -> Counter[str]:
        head, rest = self.words[: len(form.head)], self.words[len(form.head) :]
        return Counter(rest if head == form.head else ())

    def _following(self) -> set[str]:
        words, at = self.words, len(self.words)
        found = {action[at] if len(action) > at else END for action in self._listed}
        for form in self._forms:
            if at < len(form.head):
                found.update(form.head[at : at + 1] if form.head[:at] == words else ())
            elif words[: len(form.head)] == form.head:
                chosen = self._items(form)
                limits = {f"{b.keyword} {i}": n for b in form.baskets for i, n in b.limits.items()}
                # Otherwise the words are those of a listed action with the same head.
                if chosen.keys() <= limits.keys():
                    found.update(word for word, most in limits.items() if chosen[word] < most)
                    found.update([END] if chosen else ())
        return found
