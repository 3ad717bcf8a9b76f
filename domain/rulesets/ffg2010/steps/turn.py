"""Steps 1 to 3: the order of the phases and of the seats."""

from civlog.domain.agenda import Step
from civlog.domain.rulesets.ffg2010.state.attributes import GATHERS
from civlog.domain.rulesets.ffg2010.steps.cities.management import ManageCities
from civlog.domain.rulesets.ffg2010.steps.figures.movement import MoveFigures
from civlog.domain.rulesets.ffg2010.steps.research import ChooseTech, RevealTechs
from civlog.domain.rulesets.ffg2010.steps.start_of_turn import StartTurn
from civlog.domain.rulesets.ffg2010.steps.trade.trading import begin_trade
from civlog.domain.rulesets.ffg2010.steps.victory import end_on_time
from civlog.domain.rulesets.ffg2010.steps.wonders import FreeFigure, WonderGifts
from civlog.domain.rulesets.ffg2010.world import World


class BeginTurn(Step[World], frozen=True):
    name = "begin-turn"

    def run(self, game: World) -> None:
        if game.turn and game.turn == game.max_turns:
            end_on_time(game)
            return
        if game.turn:
            game.first_player = game.left_of(game.first_player)
        game.turn += 1
        game.phase = "start-of-turn"
        order = game.turn_order()
        game.tell("Turn {turn} begins, led by {who}", turn=game.turn, who=game.player(order[0]))
        for seat in order:
            player = game.player(seat)
            del player.used, player.acted
        del game.locked_squares
        for city in game.cities.values():
            GATHERS.remove(game, city.marker)
        for seat in order:
            game.then(WonderGifts(seat), StartTurn(seat), FreeFigure(seat))
        game.then(TradePhase(), CityPhase(), MovementPhase(), ResearchPhase(), self)


class TradePhase(Step[World], frozen=True):
    name = "trade-phase"

    def run(self, game: World) -> None:
        game.phase = "trade"
        begin_trade(game)


class CityPhase(Step[World], frozen=True):
    name = "city-phase"

    def run(self, game: World) -> None:
        game.phase = "city-management"
        game.then(*map(ManageCities, game.turn_order()))


class MovementPhase(Step[World], frozen=True):
    name = "movement-phase"

    def run(self, game: World) -> None:
        game.phase = "movement"
        game.then(*map(MoveFigures, game.turn_order()))


class ResearchPhase(Step[World], frozen=True):
    name = "research-phase"

    def run(self, game: World) -> None:
        game.phase = "research"
        game.together({seat: [ChooseTech(seat)] for seat in game.seats})
        game.then(RevealTechs())
