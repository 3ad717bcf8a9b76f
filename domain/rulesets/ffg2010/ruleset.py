"""The 2010 game, as the kernel sees it."""

import random
from collections.abc import Mapping
from typing import Any

import msgspec

from civlog.domain.picture import Picture
from civlog.domain.ruleset import Bot, Option, Ruleset
from civlog.domain.rulesets.ffg2010 import picture, zones
from civlog.domain.rulesets.ffg2010.box import BOX
from civlog.domain.rulesets.ffg2010.notation import VERBS
from civlog.domain.rulesets.ffg2010.steps import (
    aftermath,
    battle,
    battlefield,
    culture,
    founding,
    management,
    movement,
    research,
    setup,
    spoils,
    start_of_turn,
    turn,
    victory,
)
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.table import PHASE, Table, Value
from civlog.domain.views import View


class Ffg2010(Ruleset[World]):
    id = "ffg2010"
    title = "Sid Meier's Civilization: The Board Game (2010)"
    revision = 1
    min_players = 2
    max_players = 4
    world = World
    verbs = VERBS
    options = (
        Option("nations", "random", "A nation for each seat, in seat order: rome,china"),
        Option("max_turns", "off", "End after this many turns, and rank the seats by progress"),
    )
    missing = (
        "resource abilities, and healing in battle",
        "playing culture events",
        "the effects of wonders",
        "the powers of nations",
        "deals",
        "the FAQ's variant of the spoils",
    )
    steps = (
        setup.PlaceCapital,
        setup.PlaceBonus,
        setup.Deploy,
        setup.SetDial,
        turn.BeginTurn,
        turn.TradePhase,
        turn.CityPhase,
        turn.MovementPhase,
        turn.ResearchPhase,
        start_of_turn.StartTurn,
        start_of_turn.SendSquare,
        founding.StepAside,
        management.ManageCities,
        culture.PlacePerson,
        culture.Discard,
        movement.MoveFigures,
        battle.Muster,
        battle.PlayUnit,
        aftermath.EndBattle,
        spoils.LootFigures,
        spoils.LootCity,
        research.ChooseTech,
        research.RevealTechs,
    )

    def set_up(self, game: World, options: Mapping[str, str]) -> None:
        setup.set_up(game, options)

    def after_step(self, game: World) -> None:
        victory.check_economic_victory(game)
        culture.enforce_hand_limits(game)

    def components(self) -> Any:
        return msgspec.to_builtins(BOX)

    def picture(self, view: View) -> Picture:
        return picture.draw(view)

    def heuristic(self, seat: int, generator: random.Random) -> Bot:
        from civlog.domain.rulesets.ffg2010.bot.heuristic import HeuristicBot

        return HeuristicBot(seat, generator)

    def may_hold(self, table: Table, zone: str, face: str) -> bool:
        if face in BOX.wonders:
            return zone == zones.deck(f"wonder-{BOX.wonders[face].age}")
        if (unit := battlefield.unit_type(face)) in BOX.units:
            return zone == zones.deck(unit) or not zone.startswith(zones.deck(""))
        return face != "great-person" or not zone.startswith("tokens/")

    def guess_counter(self, table: Table, name: str, generator: random.Random) -> Value | None:
        game = World(table)
        player = next(p for p in map(game.player, game.seats) if p.names.research == name)
        if game.word(PHASE) != "research" or player.seat in table.prompts or table.result:
            return None
        techs = research.affordable_techs(player)
        return generator.choice([*techs, research.NOTHING]) if techs else None


RULESET = Ffg2010()
