"""Steps 1 to 3: the order of the phases and of the seats."""

from civlog.domain.agenda import Step
from civlog.domain.declarations.options import MAX_TURNS
from civlog.domain.rulesets.ffg2010.steps.management import ManageCities
from civlog.domain.rulesets.ffg2010.steps.movement import MoveFigures
from civlog.domain.rulesets.ffg2010.steps.research import ChooseTech, RevealTechs
from civlog.domain.rulesets.ffg2010.steps.start_of_turn import StartTurn
from civlog.domain.rulesets.ffg2010.steps.trading import begin_trade
from civlog.domain.rulesets.ffg2010.steps.victory import end_on_time
from civlog.domain.rulesets.ffg2010.steps.wonders import FreeFigure, WonderGifts
from civlog.domain.rulesets.ffg2010.world import FIRST_PLAYER, LOCKED, World
from civlog.domain.table import PHASE, TURN


class BeginTurn(Step[World], frozen=True):
    name = "begin-turn"

    def run(self, game: World) -> None:
        if game.turn and game.turn == game.number(MAX_TURNS):
            end_on_time(game)
            return
        if game.turn:
            game.set(FIRST_PLAYER, game.left_of(game.number(FIRST_PLAYER)))
        game.add(TURN, 1)
        game.set(PHASE, "start-of-turn")
        order = game.turn_order()
        game.tell("Turn {turn} begins, led by {who}", turn=game.turn, who=game.player(order[0]))
        for seat in order:
            game.set(game.player(seat).names.used, None)
            game.set(game.player(seat).names.acted, None)
        game.set(LOCKED, None)
        for city in game.cities.values():
            game.set_attribute(city.marker, "gathers", None)
        for seat in order:
            game.then(WonderGifts(seat), StartTurn(seat), FreeFigure(seat))
        game.then(TradePhase(), CityPhase(), MovementPhase(), ResearchPhase(), self)


class TradePhase(Step[World], frozen=True):
    name = "trade-phase"

    def run(self, game: World) -> None:
        game.set(PHASE, "trade")
        begin_trade(game)


class CityPhase(Step[World], frozen=True):
    name = "city-phase"

    def run(self, game: World) -> None:
        game.set(PHASE, "city-management")
        game.then(*map(ManageCities, game.turn_order()))


class MovementPhase(Step[World], frozen=True):
    name = "movement-phase"

    def run(self, game: World) -> None:
        game.set(PHASE, "movement")
        game.then(*map(MoveFigures, game.turn_order()))


class ResearchPhase(Step[World], frozen=True):
    name = "research-phase"

    def run(self, game: World) -> None:
        game.set(PHASE, "research")
        game.together({seat: [ChooseTech(seat)] for seat in game.seats})
        game.then(RevealTechs())
