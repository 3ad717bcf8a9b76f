"""Positions for tests, written as scenarios and played with loaded dice.

Seats are in A.S.T. order: with two, Babylon and Egypt; with three, Assyria comes first.
"""

import random

import pytest

from civlog.domain.actions import read_action, write_action
from civlog.domain.documents.reading import document_of
from civlog.domain.engine.randomness import FastLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import IllegalAction
from civlog.domain.rulesets.civilized_war.battle.field import Battle
from civlog.domain.rulesets.civilized_war.cards import faces
from civlog.domain.rulesets.civilized_war.ruleset import RULESET
from civlog.domain.rulesets.civilized_war.steps.asking import Choice
from civlog.domain.rulesets.civilized_war.steps.round import BeginPhase
from civlog.domain.scenario.header import Header
from civlog.domain.scenario.position import Opening, laid_out
from civlog.domain.views import view

STOPPED = {1: "stop"}


class Stop(Choice, frozen=True):
    """Stands in for the next phase, so that a test sees what one phase did."""

    name = "stop"

    def is_needed(self, game):
        return True


class Halting(type(RULESET)):
    steps = (*RULESET.steps, Stop)


class Dice(FastLuck):
    """A roll that the test didn't load is a 6, which always fails."""

    def __init__(self, loaded=()):
        super().__init__(random.Random(0))
        self.loaded = list(loaded)

    def roll(self, stream, number, sides):
        return self.loaded.pop(0) if self.loaded else sides


class Position:
    def __init__(self, table, dice):
        self.dice, self.table, self.story = dice, table, []
        self.engine = Engine(Halting(), table, dice, recording=True)
        self.game = self.engine.game

    def __getitem__(self, seat):
        return self.game.nations[seat]

    @property
    def asked(self):
        return {seat: prompt.question for seat, prompt in self.table.prompts.items()}

    def act(self, *lines, dice=()):
        self.dice.loaded += dice
        for line in lines:
            self.outcome = self.engine.act(min(self.table.prompts), read_action(line))
            self.story += [told.text for told in self.outcome.story]
        return self

    def legal(self, start=""):
        lines = map(write_action, self.engine.legal(min(self.table.prompts)))
        return sorted(line for line in lines if line.startswith(start))

    def ends(self, start):
        """What may follow these words."""
        return [line.removeprefix(start + " ") for line in self.legal(start + " ")]

    def refuses(self, line, reason):
        with pytest.raises(IllegalAction, match=reason):
            self.act(line)

    def play_on(self):
        """With the first action of each menu, to the end of the phase."""
        while self.asked not in (STOPPED, {}):
            self.act(write_action(self.engine.legal(min(self.table.prompts))[0]))
        return self

    def hand(self, seat):
        return faces(self.game, f"hand/{seat}")

    def points(self, seat):
        return self[seat].tokens.total() + 5 * len(self[seat].cities)

    @property
    def field(self):
        return {space: f"{f.seat} {f.name}" for space, f in Battle(self.game).field.items()}

    def bot(self):
        seat = min(self.table.prompts)
        bot = RULESET.heuristic(seat, random.Random(0))
        return write_action(bot.choose(view(self.table, seat), self.engine.legal(seat)))


def stage(phase, *seats, players=2, options=None, dice=(), then=None, **position):
    """Play stops when the phase ends or, with `then`, at the first question of a later one."""
    players = max(players, len(seats))
    header = Header(RULESET, players, RULESET.settings(players, options or {}))
    position |= {"phase": phase, "seat": {str(n): seat for n, seat in enumerate(seats, 1)}}
    luck = Dice(dice)
    table = laid_out(header, document_of(position, "test"), luck)
    following, *rest = table.agenda[0]
    assert following[0] == BeginPhase.name
    table.agenda[0] = (following if then else Stop(1).stored(), *rest)
    Opening(Halting(), table, luck).run_on()
    return Position(table, luck)


def base_game(phase, *seats, **position):
    return stage(phase, *seats, options={"war": "off"}, **position)


def battle(field, *, attacker=None, defender=None, reserves=((), ()), area="tyre", **keys):
    """A battle under way between seats 1 and 2, whose armies are the field and the reserves."""
    seats = [dict(attacker or {}), dict(defender or {})]
    for number, (seat, reserve) in enumerate(zip(seats, reserves, strict=True), 1):
        units = [text.split()[1] for text in field.values() if text.startswith(str(number))]
        army = [unit for unit in units if unit not in ("citizen", "crew")] + list(reserve)
        seat["armies"] = seat.get("armies", {}) | {area: army}
        if "general" in army:
            seat.setdefault("cities", [["ur", "susa"], ["thebes", "tanis"]][number - 1])
    table = {"area": area, "attacker": 1, "defender": 2, "field": field} | keys
    return stage("naval-battles" if keys.get("naval") else "battles", *seats, battle=table)


def siege(field, *, defender=None, **keys):
    return battle(field, defender={"cities": ["tyre"]} | (defender or {}), **keys)
