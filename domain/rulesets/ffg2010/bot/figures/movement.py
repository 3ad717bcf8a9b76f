"""Movement: each group is asked for its next step, and the phase ends when none has one."""

from collections.abc import Sequence

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.board.grid import Square, area, squares
from civlog.domain.rulesets.ffg2010.bot.cards.stakes import worthwhile_card
from civlog.domain.rulesets.ffg2010.bot.figures.groups import Group
from civlog.domain.rulesets.ffg2010.bot.figures.scouts import Scouts
from civlog.domain.rulesets.ffg2010.bot.military.armies import Armies
from civlog.domain.rulesets.ffg2010.bot.military.espionage import infiltration
from civlog.domain.rulesets.ffg2010.bot.plan import Plan
from civlog.domain.rulesets.ffg2010.steps.figures.groups import moving_group
from civlog.domain.rulesets.ffg2010.steps.figures.routes import Map


def _groups(plan: Plan, actions: Sequence[Action]) -> tuple[Group, list[Group]]:
    """The group that is under way, and those that could set out."""
    square, figures = moving_group(plan.game)
    under_way = Group(square, tuple(map(plan.game.face, figures)))
    fresh: dict[tuple[Square, Action], Group] = {}
    for action in actions:
        verb = action[0]
        if verb not in ("move", "continue", "explore"):
            continue
        group, end = under_way, action[1]
        if faces := action[3:]:
            key, end = (action[1], faces), action[2]
            group = fresh.get(key) or fresh.setdefault(key, Group(*key))
        (group.explorations if verb == "explore" else group.moves)[end] = action
    return under_way, list(fresh.values())


def _landfall(plan: Plan, terrain: Map, group: Group) -> Action | None:
    """For a group that has paused on water and has nowhere that it wants to be."""
    quiet = area(group.moves) & plan.me.footing & ~terrain.hostile
    return group.moves[squares(quiet)[0]] if quiet else None


def move(plan: Plan, actions: Sequence[Action]) -> Action:
    options, terrain = list(actions), Map(plan.me)
    armies, scouts = Armies(plan, terrain), Scouts(plan, terrain)
    under_way, fresh = _groups(plan, options)

    def order(group: Group) -> Action | None:
        return (scouts if group.has_scout else armies).order(group)

    if assault := next(filter(None, map(armies.assault, [under_way, *fresh])), None):
        return assault
    if special := infiltration(plan, options, under_way) or worthwhile_card(plan, options):
        return special
    if (under_way.moves or under_way.explorations) and (onward := order(under_way)):
        return onward
    if ("done",) not in options:
        return _landfall(plan, terrain, under_way) or options[0]
    if razing := next((action for action in options if action[0] == "raze"), None):
        return razing
    # Armies go first, since they clear the ground that scouts settle.
    queue = armies.marching_order([group for group in fresh if not group.has_scout])
    queue += [group for group in fresh if group.faces == ("scout",)]
    return next(filter(None, map(order, queue)), ("done",))
