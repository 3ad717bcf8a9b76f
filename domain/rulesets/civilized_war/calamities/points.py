"""Giving up points: exactly if that can be done, and else with the least overshoot."""

from collections.abc import Iterable, Mapping

from civlog.domain.actions import Menu
from civlog.domain.rulesets.civilized_war.steps.asking import NUMBERS

Stakes = Mapping[str, range]
"""The points that each area can give, none aside."""


def most_points(stakes: Stakes) -> int:
    return sum(stake[-1] for stake in stakes.values() if stake)


def _totals(stakes: Iterable[range]) -> int:
    """Bit n is set if some of these add up to n."""
    loose, totals = 0, 1
    for stake in stakes:
        if stake.start == 1:
            loose += len(stake)
        else:
            before = totals
            for points in stake:
                totals |= before << points
    for _ in range(loose):
        totals |= totals << 1
    return totals


def ways_to_give(verb: str, stakes: Stakes, owed: int) -> Menu:
    """Each next step from which the best total is still within reach."""
    menu, stakes = Menu(), {area: stake for area, stake in stakes.items() if stake}
    if owed <= 0 or not stakes:
        return menu
    most = most_points(stakes)
    totals = _totals(stakes.values())
    target = next((total for total in range(owed, most) if totals >> total & 1), most)
    for area, stake in stakes.items():
        if target == most:
            return menu.add(verb, area, NUMBERS[stake[-1]])
        others = _totals(other for name, other in stakes.items() if name != area)
        fitting = [NUMBERS[n] for n in stake if n <= target and others >> (target - n) & 1]
        menu.add_each((verb, area), fitting)
    return menu
