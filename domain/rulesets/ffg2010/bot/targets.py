"""What is worth an army's while, given the odds."""

from functools import cached_property
from typing import Final

from civlog.domain.rulesets.ffg2010.bot import campaign, odds, sites
from civlog.domain.rulesets.ffg2010.bot.plan import Plan
from civlog.domain.rulesets.ffg2010.box import Power
from civlog.domain.rulesets.ffg2010.grid import BIT, Area, Square, area, grown, squares
from civlog.domain.rulesets.ffg2010.player import City

GOOD_ODDS: Final = 0.75
FAIR_ODDS: Final = 0.5
"""Enough against a village, for a seat that has nowhere else to settle."""
STORMING_ODDS: Final = 0.7
"""Lower, since the prize is the game."""

HUT: Final = 3.0
VILLAGE: Final = 3.0
CLEARING_A_SITE: Final = 6.0
COIN_FOR_VICTORY: Final = 1.5
"""Times the path's weight for a coin."""
SCOUTS: Final = 3.0
INTRUDER: Final = 8.0
BESIEGER: Final = 20.0
"""Added to an intruder's worth when the capital is sure to fall."""
CITY: Final = 15.0
RAID: Final = 8.0
"""The least for which a stack breaks off its march."""


class Targets:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.me = plan.me
        self.game = plan.game
        self._prizes: dict[int, dict[Square, float]] = {}

    def should_storm(self, capital: City, armies: int) -> bool:
        host = odds.field_host(self.me, armies)
        return odds.chance(host, odds.garrison(capital, self.me)) >= STORMING_ODDS

    def prizes(self, armies: int) -> dict[Square, float]:
        """What a group of this size would gladly enter, and what each square is worth."""
        if armies not in self._prizes:
            self._prizes[armies] = self._tokens(armies) | self._rivals(armies)
        return self._prizes[armies]

    def best_raid(self, armies: int, reach: Area) -> Square | None:
        prizes = self.prizes(armies)
        raids = [
            square for square, worth in prizes.items() if worth >= RAID and BIT[square] & reach
        ]
        return max(raids, key=prizes.__getitem__, default=None)

    @cached_property
    def fleeting(self) -> Area:
        """Rival figures that will have moved on by next turn, and that do no harm meanwhile."""
        return self.me.enemies & ~self._borders

    @cached_property
    def _borders(self) -> Area:
        return grown(self.me.outskirts)

    @cached_property
    def _glory(self) -> float:
        """The worth of any battle won."""
        me, techs = self.me, self.game.box.techs
        earns = any(
            Power.COIN_FOR_VICTORY in techs[tech].powers and me.has_room_for_coin(tech)
            for tech in me.science.known
        )
        return COIN_FOR_VICTORY * self.plan.weights.coins if earns else 0

    def _tokens(self, armies: int) -> dict[Square, float]:
        game = self.game
        prizes = dict.fromkeys(squares(game.huts), HUT)
        chance = odds.chance(odds.field_host(self.me, armies), odds.barbarians(game.box))
        if chance >= (FAIR_ODDS if sites.is_cramped(self.plan) else GOOD_ODDS):
            prizes |= dict.fromkeys(squares(game.villages), VILLAGE + self._glory)
        if sites.cities_to_come(self.plan) and not campaign.is_at_war(self.plan):
            for square in squares(sites.tokens_in_the_way(self.plan) & area(prizes)):
                prizes[square] += CLEARING_A_SITE
        return prizes

    def _rivals(self, armies: int) -> dict[Square, float]:
        me, prizes = self.me, {}
        host = odds.field_host(me, armies)
        for rival in self.plan.rivals:
            for square in rival.stacks:
                defenders = odds.armies_on(rival, square)
                if defenders and odds.chance(host, odds.field_host(rival, defenders)) < GOOD_ODDS:
                    continue
                prizes[square] = self._glory if defenders else SCOUTS
                if BIT[square] & self._borders:
                    prizes[square] += INTRUDER + BESIEGER * self.plan.danger
            for city in rival.cities:
                if not city.capital and odds.chance(host, odds.garrison(city, me)) >= GOOD_ODDS:
                    prizes[city.square] = CITY + self._glory
        return {square: worth for square, worth in prizes.items() if worth}
