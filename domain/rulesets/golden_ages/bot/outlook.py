"""What gold, holdings and cards are worth to one seat, in points at the end of the game."""

from functools import cached_property
from typing import Final

from msgspec import structs

from civlog.domain.rulesets.golden_ages.board.grid import Square
from civlog.domain.rulesets.golden_ages.box import ERAS, Card, Effect, Powers
from civlog.domain.rulesets.golden_ages.counts import COUNTS, yield_of
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.science import science_of
from civlog.domain.rulesets.golden_ages.state import names

_GOLD: Final = (0.7, 0.6, 0.5, 0.36)
"""By era. Early gold buys what earns more."""

_TIMES_AN_ERA: Final = {
    "game": 0.6,
    "wheat": 0.7,
    "rock": 0.7,
    "gem": 0.7,
    "cube": 2.0,
    "city_gold": 1.7,
    "seam_gold": 0.3,
    "contact_gold": 1.2,
    "agora_gold": 1.8,
    "attack_discount": 0.7,
    "attack_gold": 0.8,
    "war_gold": 0.8,
    "toll": 0.2,
    "tech_discount": 2.0,
}
"""How often each power pays its gold."""

_POINTS_AN_ERA: Final = {
    "spaces": 0.6,
    "large_cities": 1.4,
    "tireless": 5.0,
    "agora_points": 1.6,
    "builds_alone": 1.5,
    "picks_glory": 0.5,
    "strikes": 1.0,
    "collects_attacks": 2.0,
    "buys_several": 0.5,
}
_RANGE: Final = (0.0, 0.0, 1.2, 1.9, 2.4)
_FREE_TECH: Final = 3.5
_SPARE_COLONIST: Final = 3.0


class Outlook:
    def __init__(self, me: Player) -> None:
        self.me = me
        self.game = me.game
        self.box = me.game.box
        self.gold = _GOLD[me.game.era - 1]
        self._weights: dict[str, float] = {}

    @cached_property
    def eras_left(self) -> float:
        """This one counts for as much as the seat has colonists left to use."""
        standing = len(self.me.colonist_squares(names.STANDING))
        now = standing / len(self.me.colonists) if self.game.phase == names.ACTIONS else 1
        return ERAS - self.game.era + now

    def one_more(self, count: str) -> float:
        """By the Judgements that may come, and the seat's future technology."""
        if count not in self._weights:
            self._weights[count] = self._judged(count) + self._raced(count)
        return self._weights[count]

    @cached_property
    def judgements(self) -> dict[str, float]:
        """The chance that each is yet to be scored."""
        game = self.game
        chosen, others = game.faces(names.CHOSEN_JUDGEMENT), game.faces(names.JUDGEMENTS)
        chance = (ERAS - game.era + 1 - len(chosen)) / max(len(others), 1)
        return dict.fromkeys(others, chance) | dict.fromkeys(chosen, 1.0)

    def _judged(self, count: str) -> float:
        cards = [(self.box.judgements[name], odd) for name, odd in self.judgements.items()]
        return sum(card.amount / card.every * odd for card, odd in cards if card.per == count)

    def _raced(self, count: str) -> float:
        future = self.me.held(names.FUTURE)
        if not future or self.box.futures[self.game.face(future)] != count:
            return 0
        lead = COUNTS[count](self.me) - max(map(COUNTS[count], self.me.rivals))
        return self.box.basics.future_points / (3 + 2 * abs(lead))

    def holding(self, square: Square) -> float:
        symbols = self.game.symbols(square)
        return sum(self.one_more(symbol) + self.one_more("resource") + 0.2 for symbol in symbols)

    def city(self, square: Square, cubes: int) -> float:
        """Less what the cities are worth that must give up their cubes."""
        powers, fresh = self.me.powers, min(cubes, self.me.reserve)
        gold = (cubes * powers.cube + powers.city_gold) * self.gold
        lasting = 0.4 * self.holding(square) * (self.game.era < ERAS)
        spared = min(map(self.cube, self.me.cities), default=0) * (cubes - fresh)
        return gold + fresh * (self.one_more("cube") + 0.3) + lasting - 0.6 * spared

    def cube(self, square: Square) -> float:
        return self.holding(square) if self.game.cities[square].cubes == 1 else 0

    def powers(self, powers: Powers) -> float:
        """For one era."""
        values = structs.asdict(powers)
        gold = sum(values[name] * times for name, times in _TIMES_AN_ERA.items())
        points = sum(values[name] * each for name, each in _POINTS_AN_ERA.items())
        return gold * self.gold + points + _RANGE[min(powers.range, len(_RANGE) - 1)]

    def tech(self, name: str, *, with_now: bool = True) -> float:
        tech, me = self.box.techs[name], self.me
        after = science_of(self.box, " ".join([*me.developed, name])).powers
        gain = (self.powers(after) - self.powers(me.science.powers)) * self.eras_left
        opens_way = 0.5 * tech.level * (not tech.now.does) * min(self.eras_left, 1.5)
        now = yield_of(me, tech.now) * with_now
        return tech.points + now + gain + opens_way + 0.2 * tech.cubes + self.one_more("technology")

    def effect(self, effect: Effect) -> float:
        me = self.me
        match effect.does:
            case "gold":
                return yield_of(me, effect) * self.gold
            case "points":
                return yield_of(me, effect)
            case "grant" if effect.tech in me.science.known:
                return effect.amount * self.gold
            case "grant" if effect.tech in me.science.within_reach:
                return self.tech(effect.tech)
            case "free-techs":
                return sum(sorted(map(self.tech, me.science.within_reach))[::-1][: effect.amount])
            case "invent":
                return max(map(self.tech, me.science.within_reach), default=0)
            case "leap":
                return 2 * _FREE_TECH
            case "discount":
                return 0.8 * effect.amount * self.gold
            case "wake" | "pilgrimage":
                return _SPARE_COLONIST
        return 0

    def lasting(self, card: Card, *, used: bool = False) -> float:
        """Of a building or wonder, from here to the end."""
        uses = ERAS - self.game.era + (not used)
        passive = self.powers(card.powers) * self.eras_left
        return (
            uses * self.effect(card.use) + passive + self.effect(card.end) + 2 * bool(card.end.does)
        )

    def spending(self, gold: int) -> float:
        return gold * (self.gold + 0.3 * self.one_more("gold"))
