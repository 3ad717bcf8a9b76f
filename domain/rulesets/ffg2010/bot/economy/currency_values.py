"""What trade, culture and coins are worth to a seat now, as against each turn."""

from typing import Final

from civlog.domain.rulesets.ffg2010.bot.plan import WINNING, Path, Plan
from civlog.domain.rulesets.ffg2010.box import Power
from civlog.domain.rulesets.ffg2010.steps.cities.culture import next_step_price
from civlog.domain.rulesets.ffg2010.steps.research import research_cost

COIN: Final = 3.5
"""Times the path's weight for a coin."""
A_TURN_OF_RESEARCH: Final = 3
"""In trade: a seat learns one tech a turn, so a turn without one is lost for good."""
SAVED_SHARE: Final = 0.6
"""Of trade that buys nothing yet, and stays on the dial."""
SURPLUS_SHARE: Final = 0.15
"""Of trade beyond a tech's cost, which can only rush production before research takes it."""


def coin_worth(plan: Plan) -> float:
    return WINNING if plan.wins_with(1) else COIN * plan.weights.coins


def step_worth(plan: Plan) -> float:
    """Of a free step on the culture track."""
    if plan.me.track + 1 == plan.game.box.track.length:
        return WINNING
    price = next_step_price(plan.me)
    return plan.weights.culture * (price.culture + price.trade / 2)


def coin_price(plan: Plan, currency: str) -> int:
    """What the economic path can still buy a coin for in this currency, or 0."""
    if plan.path == Path.ECONOMIC:
        for tech in plan.me.science.coin_sellers:
            asked, amount = plan.game.box.techs[tech].coin_price or ("", 0)
            if asked == currency and plan.me.has_room_for_coin(tech):
                return amount
    return 0


def research_costs(plan: Plan) -> list[int]:
    """Of each level that is open to the seat, cheapest first."""
    techs = plan.game.box.techs
    samples = {techs[name].level: name for name in plan.me.science.learnable}
    return [research_cost(plan.me, name) for name in samples.values()]


def _trade_worth(plan: Plan, trade: int) -> float:
    me, weight, worth = plan.me, plan.weights.trade, 0.0
    if plan.path == Path.CULTURE and next_step_price(me).trade:
        return weight * trade
    if 0 < (price := coin_price(plan, "trade")) <= trade:
        worth, trade = coin_worth(plan), trade - price
    affordable = [cost for cost in research_costs(plan) if cost <= trade]
    if not affordable:
        return worth + weight * SAVED_SHARE * trade
    cost = affordable[-1]
    return worth + weight * (cost + A_TURN_OF_RESEARCH + SURPLUS_SHARE * (trade - cost))


def _buys_victory(plan: Plan, trade: int, culture: int) -> bool:
    me, track = plan.me, plan.track_price
    if culture >= track.culture and trade >= track.trade:
        return True
    # The list is by level, so the tech that wins comes last.
    return any(
        Power.VICTORY in plan.game.box.techs[tech].powers and trade >= research_cost(me, tech)
        for tech in me.science.learnable[-1:]
    )


def _dials_worth(plan: Plan, trade: int, culture: int) -> float:
    trade = min(trade, plan.game.box.basics.max_trade)
    worth = _trade_worth(plan, trade) + plan.weights.culture * culture
    if 0 < coin_price(plan, "culture") <= culture:
        worth += coin_worth(plan) / 2
    return worth + WINNING * _buys_victory(plan, trade, culture)


def dials_gain(plan: Plan, trade: int = 0, culture: int = 0) -> float:
    """Of adding these amounts to what the seat has. They may be negative."""
    had = plan.me.trade, plan.me.culture
    return _dials_worth(plan, had[0] + trade, had[1] + culture) - _dials_worth(plan, *had)
