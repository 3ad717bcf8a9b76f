"""A position as one viewer knows it, in a form that can be sent to a worker."""

import random
from typing import Any

from msgspec import Struct

from civlog.domain.engine.registry import load_ruleset
from civlog.domain.errors import RulesUnavailable
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import rules_of, upgraded
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import TURN, Table
from civlog.domain.visibility.audience import Viewer
from civlog.domain.visibility.determinization import Remembered, sample_table


class Position(Struct, frozen=True):
    ruleset_id: str
    revision: int
    table: Table
    """The true one. Read it only for what the viewer may know: use `imagined` for the rest."""
    viewer: Viewer
    remembered: tuple[Remembered, ...] = ()
    out: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: Game, viewer: Viewer, remembered: tuple[Remembered, ...] = ()) -> "Position":
        ruleset, table = rules_of(game), upgraded(game).table.copy()
        table.memo.clear()
        return cls(ruleset.id, ruleset.revision, table, viewer, remembered, game.conduct.out)

    @property
    def ruleset(self) -> Ruleset[Any]:
        ruleset = load_ruleset(self.ruleset_id)
        if ruleset.revision != self.revision:
            raise RulesUnavailable(
                f"a worker has revision {ruleset.revision} of {ruleset.id}, not {self.revision}"
            )
        return ruleset

    @property
    def turn(self) -> int:
        return turn_of(self.table)

    def imagined(self, seed: str) -> Table:
        """A whole table that agrees with all that the viewer knows."""
        generator = random.Random(f"sample/{seed}")
        return sample_table(self.ruleset, self.table, self.viewer, generator, self.remembered)


def turn_of(table: Table) -> int:
    return int(table.counters.get(TURN, 0))
