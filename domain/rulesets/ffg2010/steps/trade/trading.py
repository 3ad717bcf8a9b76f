"""Steps 9 to 13: the order of the trade phase."""

from civlog.domain.actions import Menu
from civlog.domain.agenda import Step
from civlog.domain.rulesets.ffg2010 import event_kinds
from civlog.domain.rulesets.ffg2010.box import Moment
from civlog.domain.rulesets.ffg2010.cards.playing import MayUseCards
from civlog.domain.rulesets.ffg2010.steps.trade.deals import DEALT, Deal
from civlog.domain.rulesets.ffg2010.world import World


def begin_trade(game: World) -> None:
    for seat in game.turn_order():
        player = game.player(seat)
        income = player.income
        player.trade += income
        game.tell(
            "{who} collects {income} trade and has {trade}",
            who=player,
            income=income,
            trade=player.trade,
        )
    game.then(*map(UseInTrade, game.turn_order()))
    if not game.deals_off:
        game.then(OpenDeals(), CloseDeals())


class UseInTrade(MayUseCards, frozen=True):
    """Abilities open windows, so they are used in turn: before the deals, and after one."""

    name = "use-in-trade"
    moment = Moment.TRADE

    def is_needed(self, game: World) -> bool:
        return self.might_use_cards(game)

    def options(self, game: World) -> Menu:
        return self.offer_cards(game, Menu()).add("done")

    def on_done(self, game: World) -> str:
        game.tell("{who} uses no further ability", who=game.player(self.seat))
        return event_kinds.ABILITIES_DECLINED


class OpenDeals(Step[World], frozen=True):
    name = "open-deals"

    def run(self, game: World) -> None:
        game.is_dealing = True
        game.together({seat: [Deal(seat)] for seat in game.seats})


class CloseDeals(Step[World], frozen=True):
    name = "close-deals"

    def run(self, game: World) -> None:
        game.is_dealing = False
        game.then(*(UseInTrade(s) for s in game.turn_order() if DEALT in game.player(s).used))
