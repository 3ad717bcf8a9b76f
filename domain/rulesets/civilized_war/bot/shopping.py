"""Trade cards and civilization cards."""

import random
from collections import Counter
from collections.abc import Collection
from itertools import combinations, product
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.rulesets.civilized_war.advances import places_left, price, total_cost
from civlog.domain.rulesets.civilized_war.cards import WORTH, bundle, faces, sets_in, worth
from civlog.domain.rulesets.civilized_war.nation import Nation
from civlog.domain.rulesets.civilized_war.steps import acquiring
from civlog.domain.rulesets.civilized_war.world import World

_SLACK: Final = 60
"""Kept over the target. The base game has fewer cards, and leaves some of it to the last hand."""
_GAIN_A_ROUND: Final = 70
_USES: Final = {"agriculture": 60, "metalworking": 30, "coinage": 40, "law": 60, "architecture": 20}
_CALAMITY_COST: Final = -25


def is_overfull(game: World, nation: Nation) -> bool:
    """Whether the treasury leaves too little stock for next round's growth and tax."""
    return (
        nation.treasury + 2 * game.box.basics.tax * len(nation.cities) > game.box.basics.tokens - 20
    )


class Shopper:
    def __init__(self, game: World, nation: Nation, generator: random.Random) -> None:
        self._game, self._nation, self._generator = game, nation, generator
        self._hand = faces(game, nation.hand)

    # Civilization cards

    def _keeps_target_in_reach(self, held: Collection[str]) -> bool:
        """Only so many cards may be held, so a cheap one can put the target out of reach."""
        game = self._game
        left = {name: row for name, row in game.box.advances.items() if name not in held}
        costs = sorted((row.cost for row in left.values() if not row.war), reverse=True)
        best = total_cost(game, held) + sum(costs[: places_left(game, held)])
        best += sum(row.cost for row in left.values() if row.war and game.at_war)
        return best >= self._nation.people.target + (_SLACK if game.at_war else -_SLACK // 2)

    def _is_wise(self, held: Collection[str]) -> bool:
        """Once the finish is too far for the rounds left, any card adds to the standing."""
        game = self._game
        rounds_left = game.max_turns - game.turn
        needed = self._nation.people.target - total_cost(game, self._nation.advances)
        return needed > _GAIN_A_ROUND * (rounds_left + 1) or self._keeps_target_in_reach(held)

    def acquire(self, menu: Menu) -> Action:
        game, nation = self._game, self._nation
        held = [*nation.advances, *game.chosen]
        groups = {group for name in held for group in game.box.advances[name].groups}
        is_held_up = nation.space + 1 >= nation.people.epochs[2]
        needs_many = is_held_up and len(held) < game.box.track.iron_advances

        def appeal(name: str) -> int:
            row = game.box.advances[name]
            fresh = len(set(row.groups) - groups) * (len(groups) < game.box.track.bronze_groups)
            size = -price(game, nation, name) if needs_many else row.cost
            return size + _USES.get(name, 0) + 70 * fresh

        names = [a[1] for a in menu if a[0] == "buy" and self._is_wise([*held, a[1]])]
        return ("buy", max(names, key=appeal)) if names else ("done",)

    def pay(self, menu: Menu) -> Action:
        """With whole sets, keeping as much worth in hand as it can."""
        game, nation = self._game, self._nation
        owed, sets = acquiring.owed(game, nation), sets_in(game, nation.hand)
        best = sorted(sets, key=lambda name: -worth({name: sets[name]}))[:8]
        ways = [
            (value + (owed - min(owed, value)) / 4, chosen)
            for picks in product((False, True), repeat=len(best))
            if (chosen := {name: sets[name] for name, p in zip(best, picks, strict=True) if p})
            and (value := worth(chosen)) + nation.treasury >= owed
        ]
        if ("pay",) in menu or not sets:
            return menu[0]
        chosen = min(ways, key=lambda way: way[0])[1] if ways else sets
        name = next(iter(chosen))
        return "spend", name, str(sets[name])

    def discard(self, menu: Menu) -> Action:
        return min(menu, key=lambda action: self._cost_of([action[1]]))

    # Deals

    def _cost_of(self, cards: Collection[str], hand: Collection[str] = ()) -> int:
        held = Counter(hand or self._hand)
        relief = _CALAMITY_COST * sum(card not in WORTH for card in cards)
        return worth(held) - worth(held - Counter(cards)) + relief

    def _cheapest_three(self) -> tuple[int, str] | None:
        """What they cost, and the best commodity among them."""
        threes = [t for t in sorted(set(combinations(self._hand, 3))) if WORTH.keys() & t]
        if not threes:
            return None
        cards = min(threes, key=self._cost_of)
        return self._cost_of(cards), max(cards, key=lambda card: WORTH.get(card, 0))

    def _gain_from(self, giver: int, hand: Collection[str]) -> float:
        """The named card joins its set. The others are taken at a little over their worth."""
        rival, held = self._game.nations[giver], Counter(hand)
        named = rival.named_card
        rest = (rival.stated_worth or 0) - WORTH[named]
        return worth(held + Counter([named])) - worth(held) + 1.6 * rest

    def offer(self, menu: Menu) -> Action:
        cheapest = self._cheapest_three()
        if cheapest is None or (cheapest[0] > 0 and self._game.trade_pass > 1):
            return ("pass",)
        offers = [action for action in menu if action[-1] == cheapest[1]]
        return (
            self._generator.choice(offers) if len(self._hand) > 4 or cheapest[0] < 0 else ("pass",)
        )

    def answer(self, menu: Menu) -> Action:
        cheapest, giver = self._cheapest_three(), self._game.parties[0]
        if cheapest and self._gain_from(giver, self._hand) > cheapest[0]:
            return "counter", cheapest[1]
        return ("decline",)

    def bundle(self, menu: Menu) -> Action:
        sends = [action for action in menu if action[0] == "send"]
        return min(sends, key=lambda action: self._cost_of(action[1:]))

    def conclude(self, menu: Menu) -> Action:
        given = faces(self._game, bundle(self._nation.seat))
        gain = self._gain_from(self._game.parties[1], self._hand)
        return ("accept",) if gain > self._cost_of(given, self._hand + given) else ("decline",)
