"""Which victory to play for, and what that makes each icon worth."""

import math
from enum import StrEnum
from functools import cached_property
from typing import Final

from msgspec import Struct

from civlog.domain.rulesets.ffg2010.board.grid import Square
from civlog.domain.rulesets.ffg2010.bot.figures.travel import FAR, steps_between
from civlog.domain.rulesets.ffg2010.bot.military import odds
from civlog.domain.rulesets.ffg2010.box import Icons
from civlog.domain.rulesets.ffg2010.player import City, Player
from civlog.domain.rulesets.ffg2010.science import row_of


class Path(StrEnum):
    CULTURE = "culture"
    TECH = "tech"
    ECONOMIC = "economic"
    MILITARY = "military"


class Weights(Struct, frozen=True):
    """The worth of one icon for one turn. Every score in the bot is in this unit."""

    trade: float
    production: float
    culture: float
    coins: float
    combat: float


WEIGHTS: Final = {
    Path.CULTURE: Weights(trade=1.1, production=0.8, culture=2.0, coins=0.4, combat=0.1),
    Path.TECH: Weights(trade=1.8, production=0.9, culture=0.5, coins=1.2, combat=0.1),
    Path.ECONOMIC: Weights(trade=1.2, production=0.9, culture=0.6, coins=5.0, combat=0.15),
    Path.MILITARY: Weights(trade=0.9, production=1.2, culture=0.15, coins=0.6, combat=0.9),
}
WINNING: Final = 1000.0
"""The score of anything that ends the game in the seat's favour."""

TALENTS: Final = {
    "america": Path.ECONOMIC,
    "china": Path.CULTURE,
    "egypt": Path.TECH,
    "germany": Path.MILITARY,
    "rome": Path.CULTURE,
    "russia": Path.MILITARY,
}
LOTS: Final = {Path.CULTURE: 2, Path.TECH: 3, Path.ECONOMIC: 1, Path.MILITARY: 2}
"""A preference is drawn from these and one more for the nation's talent. The slower victories
have more, so that all four are seen about as often."""

HOME_STRETCH: Final = {Path.CULTURE: 6, Path.TECH: 6, Path.ECONOMIC: 6, Path.MILITARY: 3}
"""Estimates beyond this many turns are too rough to change path for."""
CLEARLY_NEARER: Final = 3
PATIENCE: Final = 22
"""From this turn on, the nearest peaceful victory is pursued however far it is."""
LONGEST_HORIZON: Final = 8
SHARE_AT_THE_ARTS: Final = 0.5
"""Culture icons pay only on the turns that their city gives to the arts."""
LAST_TURN_HORIZON: Final = 0.1
COIN_HORIZON: Final = 3
"""A coin counts toward the win however late it comes."""
COINS_PER_TURN: Final = 0.7
COINS_PER_SELLER: Final = 0.3
"""More each turn, for a tech that still has a coin to sell."""
ARMING_PER_TURN: Final = 2.5
"""How fast a seat that arms gains on a garrison."""
WARNING_TURNS: Final = 2
CLOSE: Final = 3
"""A seat that is this many turns from a peaceful victory is about to win."""

# The share of a rival's loss that the bot counts as its own gain.
ENMITY_IF_CLOSE: Final = 1.5
ENMITY_FOR_LEADER: Final = 0.7
ENMITY_OTHERWISE: Final = 0.25


def preferred_path(nation: str, roll: float) -> Path:
    """`roll` is in [0, 1)."""
    lots = [
        path for path, count in LOTS.items() for _ in range(count + (path == TALENTS.get(nation)))
    ]
    return lots[int(roll * len(lots))]


class Plan:
    """A seat's reading of the position, made afresh for each decision."""

    def __init__(self, me: Player, preferred: Path | None = None) -> None:
        """A rival's preference is unknown, and is taken to be its nearest peaceful victory."""
        self.me = me
        self.game = me.game
        self.rivals = [self.game.player(seat) for seat in self.game.seats if seat != me.seat]
        self._preferred = preferred
        self._readings: dict[int, Plan] = {}

    @cached_property
    def coins(self) -> int:
        return self.me.coins

    @cached_property
    def income(self) -> int:
        return self.me.income

    @cached_property
    def capital(self) -> City:
        return next(city for city in self.me.cities if city.capital)

    @cached_property
    def rival_capitals(self) -> list[City]:
        return [city for rival in self.rivals for city in rival.cities if city.capital]

    def figures(self, face: str) -> list[Square]:
        """Where each of the seat's armies or scouts stands."""
        stacks = self.me.stacks.items()
        return [square for square, stack in stacks for f in stack if self.game.face(f) == face]

    # How far each victory is

    @cached_property
    def track_price(self) -> Icons:
        """Of all the steps that are left."""
        track = self.game.box.track
        bands = [track.band_of(step + 1)[1] for step in range(self.me.track, track.length)]
        return Icons(trade=sum(b.trade for b in bands), culture=sum(b.culture for b in bands))

    @cached_property
    def turns_of_arts(self) -> float:
        arts = sum(map(self.me.arts_of, self.me.cities))
        return (self.track_price.culture - self.me.culture) / max(arts, 1)

    @cached_property
    def turns_of_tolls(self) -> float:
        """To earn the trade that the rest of the culture track costs."""
        return (self.track_price.trade - self.me.trade) / max(self.income, 1)

    @cached_property
    def pyramid_gaps(self) -> dict[int, int]:
        """How many techs each row lacks of the smallest pyramid that wins."""
        box, first = self.game.box, self.me.nation.tech
        top = len(box.basics.research_costs)
        rows = [row_of(box, tech, first) for tech in self.me.science.known]
        return {row: max(0, top + 1 - row - rows.count(row)) for row in range(1, top + 1)}

    def _turns_of_research(self) -> float:
        costs, income = self.game.box.basics.research_costs, max(self.income, 1)
        return sum(
            gap * max(1, math.ceil((costs[row - 1] - self.coins) / income))
            for row, gap in self.pyramid_gaps.items()
        )

    def _turns_of_saving(self) -> float:
        me, basics = self.me, self.game.box.basics
        missing = basics.coins_to_win - self.coins
        sellers = sum(map(me.has_room_for_coin, me.science.coin_sellers))
        return missing / (COINS_PER_TURN + COINS_PER_SELLER * sellers)

    def _turns_of_war(self) -> float:
        me, armies = self.me, self.figures("army")
        if not armies or not me.government.attacks_cities:
            return FAR
        host = odds.field_host(me, max(map(armies.count, armies)))
        return min(
            min(steps_between(army, city.square) for army in armies) / me.science.speed
            + max(0, odds.SPREAD - odds.lead(host, odds.garrison(city, me))) / ARMING_PER_TURN
            for city in self.rival_capitals
        )

    @cached_property
    def _turns_in_peace(self) -> dict[Path, float]:
        return {
            Path.CULTURE: max(self.turns_of_arts, self.turns_of_tolls),
            Path.TECH: self._turns_of_research(),
            Path.ECONOMIC: self._turns_of_saving(),
        }

    @cached_property
    def turns_to_win(self) -> dict[Path, float]:
        return self._turns_in_peace | {Path.MILITARY: self._turns_of_war()}

    @cached_property
    def turns_to_peaceful_win(self) -> float:
        return min(self._turns_in_peace.values())

    @property
    def is_close(self) -> bool:
        return self.turns_to_peaceful_win <= CLOSE

    @cached_property
    def path(self) -> Path:
        if self._preferred and not self.game.turn:
            return self._preferred
        turns = self.turns_to_win
        nearest = min(self._turns_in_peace, key=turns.__getitem__)
        if self.game.turn >= PATIENCE:
            return nearest
        preferred = self._preferred or nearest
        to_beat = turns[preferred] - CLEARLY_NEARER
        nearer = [path for path in Path if turns[path] <= min(HOME_STRETCH[path], to_beat)]
        return min(nearer, key=turns.__getitem__, default=preferred)

    # The rivals

    def reading(self, seat: int) -> "Plan":
        """The position as that seat would read it, from what this one can see."""
        if seat == self.me.seat:
            return self
        if seat not in self._readings:
            self._readings[seat] = Plan(self.game.player(seat))
        return self._readings[seat]

    @cached_property
    def leader(self) -> "Plan":
        """The rival that is nearest to a peaceful victory."""
        readings = (self.reading(rival.seat) for rival in self.rivals)
        return min(readings, key=lambda rival: rival.turns_to_peaceful_win)

    @cached_property
    def enmity(self) -> dict[int, float]:
        ranked = {rival.seat: ENMITY_OTHERWISE for rival in self.rivals}
        ranked[self.leader.me.seat] = ENMITY_FOR_LEADER
        return ranked | {seat: ENMITY_IF_CLOSE for seat in ranked if self.reading(seat).is_close}

    @cached_property
    def is_losing_the_race(self) -> bool:
        leader = self.leader
        return leader.is_close and leader.turns_to_peaceful_win < self.turns_to_peaceful_win

    # What things are worth

    @cached_property
    def weights(self) -> Weights:
        return WEIGHTS[self.path]

    @cached_property
    def horizon(self) -> float:
        """For how many turns an investment is expected to pay."""
        if not self.game.turn or self.path == Path.MILITARY:
            return LONGEST_HORIZON
        turns = self.turns_to_win[self.path]
        if self.path == Path.CULTURE:
            turns *= SHARE_AT_THE_ARTS
        shortest = COIN_HORIZON if self.path == Path.ECONOMIC else LAST_TURN_HORIZON
        return min(LONGEST_HORIZON, max(turns - 1, shortest))

    def worth(self, icons: Icons) -> float:
        weights = self.weights
        return (
            weights.trade * icons.trade
            + weights.production * icons.production
            + weights.culture * icons.culture
            + weights.coins * icons.coins
            + weights.combat * icons.combat
        )

    def wins_with(self, coins: int) -> bool:
        return coins > 0 and self.coins + coins >= self.game.box.basics.coins_to_win

    @cached_property
    def danger(self) -> float:
        """The best chance that any rival stack near the capital has of taking it."""
        worst = 0.0
        for rival in self.rivals:
            reach = rival.science.speed * WARNING_TURNS
            for square in rival.stacks:
                near = steps_between(square, self.capital.square) <= reach
                if near and (armies := odds.armies_on(rival, square)):
                    host = odds.field_host(rival, armies)
                    worst = max(worst, odds.chance(host, odds.garrison(self.capital, rival)))
        return worst
