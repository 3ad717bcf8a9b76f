"""The bot itself: it reads the position afresh, and plays the answer that is worth the most."""

import random
from collections.abc import Callable
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.rulesets.golden_ages.board.grid import XY, Square, within
from civlog.domain.rulesets.golden_ages.bot import actions
from civlog.domain.rulesets.golden_ages.bot.outlook import Outlook
from civlog.domain.rulesets.golden_ages.counts import yield_of
from civlog.domain.rulesets.golden_ages.steps.founding import takings
from civlog.domain.rulesets.golden_ages.steps.structures import has_free_wonder
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.views import View

_FREE_WONDER: Final = 4.0


def _civilization(outlook: Outlook, action: Action) -> float:
    me, cards = outlook.me, outlook.box.civilizations
    if action == ("keep",):
        return outlook.powers(cards[me.civilization].powers) + _FREE_WONDER * has_free_wonder(me)
    card = cards[outlook.game.faces(me.names.revealed)[0]]
    return outlook.powers(card.powers) + outlook.effect(card.now)


def _prospects(outlook: Outlook, home: Square) -> float:
    """The best squares that colonists could reach from a capital there."""
    game, me = outlook.game, outlook.me
    worths = [
        sum(gold for gold, _ in takings(me, square)) * outlook.gold
        + outlook.holding(square) * (not me.holds(square))
        + game.is_site(square)
        for square in within(home, min(me.powers.range, 2))
        if square != home
    ]
    return sum(sorted(worths)[-len(me.colonists) :])


def _placement(outlook: Outlook, action: Action) -> float:
    return max(_prospects(outlook, square) for square in action[1:])


def _capital(outlook: Outlook, action: Action) -> float:
    home = action[-1] if action[-1] in XY else outlook.me.capital
    return _prospects(outlook, home)


def _turn(outlook: Outlook, action: Action) -> float:
    return actions.WORTH[action[0]](outlook, *action[1:])


def _city(outlook: Outlook, action: Action) -> float:
    return outlook.city(action[1], int(action[2])) if action[0] == "found" else 0


def _discard(outlook: Outlook, action: Action) -> float:
    game = outlook.game
    owned = game.pieces_in(outlook.me.names.buildings)
    return -min(actions.owned_building(outlook, c) for c in owned if game.face(c) == action[1])


def _judgement(outlook: Outlook, action: Action) -> float:
    card, me = outlook.box.judgements[action[1]], outlook.me
    return yield_of(me, card) - sum(yield_of(r, card) for r in me.rivals) / len(me.rivals)


ANSWERS: Final[dict[str, Callable[[Outlook, Action], float]]] = {
    "choose-civilization": _civilization,
    "place-tile": _placement,
    "settle-capital": _capital,
    "take-turn": _turn,
    "found-city": _city,
    "take-cube": lambda outlook, action: -outlook.cube(action[1]),
    "discard-building": _discard,
    "buy-another": lambda outlook, action: _turn(outlook, action) if action[1:] else 0,
    "choose-technology": lambda outlook, action: outlook.tech(action[1]),
    "leap": lambda outlook, action: outlook.tech(action[1], with_now=False),
    "choose-judgement": _judgement,
}


class HeuristicBot:
    """Remembers nothing. Its generator only chooses among equals."""

    def __init__(self, seat: int, generator: random.Random) -> None:
        self._seat = seat
        self._generator = generator

    def choose(self, view: View, actions: Menu) -> Action:
        outlook = Outlook(World(view.as_table()).player(self._seat))
        worth = ANSWERS[view.prompts[self._seat].question]
        worths = {action: round(worth(outlook, action), 6) for action in actions}
        best = max(worths.values())
        return self._generator.choice([action for action in worths if worths[action] == best])
