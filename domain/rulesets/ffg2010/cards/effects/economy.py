"""Effects that add to a seat's production, culture, trade or coins."""

from collections.abc import Iterable

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.cards.effect import Effect
from civlog.domain.rulesets.ffg2010.cards.payment import lying_for
from civlog.domain.rulesets.ffg2010.state.attributes import PUT_DOWN_FOR
from civlog.domain.rulesets.ffg2010.steps.cities.city_actions import SECOND_ACTIONS, idle_cities
from civlog.domain.rulesets.ffg2010.steps.cities.culture import gain_person


class Produce(Effect, frozen=True):
    name = "produce"
    rule = "name one of your cities that has yet to act"

    def aims(self) -> Iterable[Action]:
        return [(city,) for city in idle_cities(self.player)]

    def apply(self, *aim: str) -> None:
        game, (city,) = self.game, aim
        game.boost[city] += self.ability.amount
        game.boosted_by[city] += (self.card,)
        # The payment waits by the city, as it comes back if Writing cancels the action.
        for piece in lying_for(game, game.pending_depth + 1):
            PUT_DOWN_FOR.set(game, piece, city)
        game.tell("{city} gains {n} production for one action", city=city, n=self.ability.amount)


class ActAgain(Effect, frozen=True):
    name = "act-again"
    rule = "in city management it takes no arguments"

    def apply(self, *aim: str) -> None:
        self.player.use(SECOND_ACTIONS)
        self.game.tell("Each of {who}'s cities has a second action", who=self.player)


class Inspire(Effect, frozen=True):
    name = "inspire"
    rule = "it takes no arguments"

    def apply(self, *aim: str) -> None:
        self.player.culture += self.ability.amount
        self.game.tell("{who} gains {n} culture", who=self.player, n=self.ability.amount)


class Caravan(Effect, frozen=True):
    name = "caravan"
    rule = "name the seat of the rival who also gains trade"

    def aims(self) -> Iterable[Action]:
        return [(str(rival.seat),) for rival in self.rivals]

    def apply(self, *aim: str) -> None:
        rival = self.game.player(int(aim[0]))
        for player, trade in ((self.player, self.ability.amount), (rival, self.ability.shared)):
            player.trade += trade
            self.game.tell("{who} gains {n} trade and has {t}", who=player, n=trade, t=player.trade)


class GreatPerson(Effect, frozen=True):
    name = "great-person"
    rule = "it takes no arguments, and needs a great person left in the pile"

    def aims(self) -> Iterable[Action]:
        return [()] * self.game.can_draw("person")

    def apply(self, *aim: str) -> None:
        gain_person(self.player)


class Coin(Effect, frozen=True):
    name = "coin"
    rule = "it takes no arguments, and needs room for another coin on the tech"

    def aims(self) -> Iterable[Action]:
        return [()] * self.player.has_room_for_coin(self.card)

    def apply(self, *aim: str) -> None:
        self.player.add_coin(self.card)
