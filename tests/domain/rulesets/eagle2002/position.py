"""Positions for tests, written as scenarios and played with loaded dice."""

import random

import pytest

from civlog.domain.actions import read_action, write_action
from civlog.domain.documents.reading import document_of
from civlog.domain.engine.randomness import FastLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import IllegalAction
from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from civlog.domain.scenario.header import Header
from civlog.domain.scenario.position import Opening, laid_out
from civlog.domain.views import view


class Dice(FastLuck):
    def __init__(self, loaded=()):
        super().__init__(random.Random(0))
        self.loaded = list(loaded)

    def roll(self, stream, number, sides):
        return self.loaded.pop(0) if self.loaded else super().roll(stream, number, sides)


class Position:
    def __init__(self, table, dice):
        self.dice, self.table = dice, table
        self.engine = Engine(RULESET, table, dice, recording=True)
        self.game, self.story = self.engine.game, []

    @property
    def asked(self):
        return {seat: prompt.question for seat, prompt in self.table.prompts.items()}

    def act(self, *lines, seat=None, dice=()):
        self.dice.loaded += dice
        for line in lines:
            outcome = self.engine.act(seat or min(self.table.prompts), read_action(line))
            self.story += [told.text for told in outcome.story]
        return self

    def legal(self, verb="", seat=None):
        menu = self.engine.legal(seat or min(self.table.prompts))
        return [line for line in map(write_action, menu) if line.startswith(verb)]

    def refuses(self, line, reason, seat=None):
        with pytest.raises(IllegalAction, match=reason):
            self.act(line, seat=seat)

    def units(self, seat, space):
        return [unit.name for unit in self.game.stack(seat, space).units]

    def settlements(self, seat):
        return {region: s.size for region, s in self.game.realms[seat].items()}

    def end_turn(self):
        turn = self.game.turn
        while self.game.turn == turn and not self.table.result:
            self.act("done")
        return self

    def bot(self, seat=None):
        seat = seat or min(self.table.prompts)
        bot = RULESET.heuristic(seat, random.Random(0))
        return write_action(bot.choose(view(self.table, seat), self.engine.legal(seat)))


def stage(*seats, options=None, dice=(), **position):
    """A scenario's keys, with a table for each seat. Unnamed regions have no marker."""
    settings = RULESET.settings(len(seats), options or {})
    position = {
        "other_markers": "none",
        "seat": {str(n): s for n, s in enumerate(seats, 1)},
    } | position
    luck = Dice(dice)
    table = laid_out(Header(RULESET, len(seats), settings), document_of(position, "test"), luck)
    Opening(RULESET, table, luck).run_on()
    return Position(table, luck)


def advanced(*seats, options=None, **position):
    """Each seat has a village far from the others, unless it is given settlements."""
    homes = ("greenland", "madagascar", "zealand", "iceland")
    seats = [{"settlements": home} | seat for home, seat in zip(homes, seats, strict=False)]
    return stage(*seats, options={"rules": "advanced"} | (options or {}), **position)
