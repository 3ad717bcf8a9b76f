"""Finds the entrants that a shortened or mistyped name may mean."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from civlog.domain.tournament.entrants import name_key


def may_stand_for(short: str, full: str) -> bool:
    """Each word is one of the full name's, or its initial, and at least one is whole."""
    if name_key(short) == name_key(full):
        return True
    left, initials = _words(full), list[str]()
    for word in (words := _words(short)):
        if word in left:
            left.remove(word)
        else:
            initials.append(word)
    firsts = [word[0] for word in left]
    fit = all(initials.count(letter) <= firsts.count(letter) for letter in initials)
    return fit and len(initials) < len(words)


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name_key(name))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def nearest_names(typed: str, names: Iterable[str], likeness: float) -> list[str]:
    """Up to three, the nearest first. A likeness is from 0 to 1, of whole names or of one word."""
    key = name_key(typed)

    def ratio(name: str) -> float:
        if may_stand_for(typed, name) or may_stand_for(name, typed):
            return 1
        parts = name_key(name), *_words(name)
        return max(difflib.SequenceMatcher(None, key, part).ratio() for part in parts)

    return sorted((name for name in names if ratio(name) >= likeness), key=ratio, reverse=True)[:3]
