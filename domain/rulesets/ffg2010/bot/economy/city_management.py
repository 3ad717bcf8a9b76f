"""City management: the order in which cards, purchases and the cities' actions come."""

from collections.abc import Sequence

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.bot.cards.plays import CARD_VERBS, Play, best_play
from civlog.domain.rulesets.ffg2010.bot.cards.stakes import play_worth
from civlog.domain.rulesets.ffg2010.bot.economy.city_actions import Governor
from civlog.domain.rulesets.ffg2010.bot.plan import Plan
from civlog.domain.rulesets.ffg2010.steps.cities.city_actions import idle_cities
from civlog.domain.rulesets.ffg2010.steps.cities.production import FREE


def _by_city(options: Sequence[Action]) -> dict[str, list[Action]]:
    cities: dict[str, list[Action]] = {}
    for action in options:
        if action[0] in ("build", "arts", "harvest"):
            cities.setdefault(action[1], []).append(action)
    return cities


def _free_building(governor: Governor, cities: dict[str, list[Action]]) -> Action | None:
    """Egypt's goes to the city that could do least without it."""
    gains: dict[Action, float] = {}
    for actions in cities.values():
        if free := [action for action in actions if action[-1] == FREE]:
            paid = max(governor.score(action) for action in actions if action[-1] != FREE)
            best = max(free, key=governor.score)
            gains[best] = governor.score(best) - paid
    return max(
        (action for action in gains if gains[action] > 0), key=gains.__getitem__, default=None
    )


def manage(plan: Plan, actions: Sequence[Action]) -> Action:
    governor, options = Governor(plan), list(actions)
    cities, idle = _by_city(options), idle_cities(plan.me)

    # Engineering's second item is lost unless it comes at once.
    for city in cities:
        if city not in idle and governor.score(second := max(cities[city], key=governor.score)) > 0:
            return second

    def card_worth(play: Play) -> float:
        if play.ability.effect != "produce":
            return play_worth(plan, play)
        boosted = governor.best_build(play.aim[0], play.ability.amount)
        return boosted - max(map(governor.score, cities[play.aim[0]]))

    # Cards come before the culture track, whose draws could crowd them out.
    if card := best_play(plan, options, card_worth):
        return card
    for city in idle:
        if plan.game.boost[city]:
            return max(cities[city], key=governor.score)
    for action in options:
        if action[0] == "invest" and governor.should_invest(action[1]):
            return action
    if ("advance",) in options and governor.should_advance():
        return ("advance",)
    paid = (action for action in options if action[0] not in CARD_VERBS and action[-1] != FREE)
    return _free_building(governor, cities) or max(paid, key=governor.score)


def free_figure(plan: Plan, actions: Sequence[Action]) -> Action:
    """Even a figure with nothing to do guards its square."""
    governor = Governor(plan)
    figures = [action for action in actions if action[0] == "deploy"]
    return max(figures, key=lambda action: governor.figure_worth(*action[1:]))
