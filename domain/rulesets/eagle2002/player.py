"""The counters of one seat."""

from collections.abc import Iterable

from civlog.domain.declarations.counters import Counter, Holder
from civlog.domain.declarations.values import Number, Words


class Player(Holder):
    gold = Counter("gold", Number())
    improvements = Counter("improvements", Words(lambda game: game.box.improvements))
    final_score = Counter("score", Number())
    pick = Counter("pick", Words())
    """Its secret choice for this round of a battle: a unit, and perhaps an aircraft."""

    def gain_improvement(self, name: str) -> None:
        self.set_improvements((*self.improvements, name))

    def set_improvements(self, names: Iterable[str]) -> None:
        self.improvements = tuple(sorted(set(names)))
