"""Positions for tests, written as scenarios and played with loaded dice."""

from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from civlog.domain.scenario.position import Opening
from tests.domain.rulesets.harness import Dice, Harness, numbered, scenario_table


class Position(Harness):
    def __init__(self, table, dice):
        super().__init__(RULESET, table, dice)

    def units(self, seat, space):
        return [unit.name for unit in self.game.stack(seat, space).units]

    def settlements(self, seat):
        return {region: s.size for region, s in self.game.realms[seat].items()}

    def end_turn(self):
        turn = self.game.turn
        while self.game.turn == turn and not self.table.result:
            self.act("done")
        return self


def stage(*seats, options=None, dice=(), **position):
    """A scenario's keys, with a table for each seat. Unnamed regions have no marker."""
    luck = Dice(dice)
    position = {"other_markers": "none", "seat": numbered(seats)} | position
    table = scenario_table(RULESET, len(seats), options, position, luck)
    Opening(RULESET, table, luck).run_on()
    return Position(table, luck)


def advanced(*seats, options=None, **position):
    """Each seat has a village far from the others, unless it is given settlements."""
    homes = ("greenland", "madagascar", "zealand", "iceland")
    seats = [{"settlements": home} | seat for home, seat in zip(homes, seats, strict=False)]
    return stage(*seats, options={"rules": "advanced"} | (options or {}), **position)
