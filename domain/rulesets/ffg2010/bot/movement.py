"""Movement: each group gets an errand, and moves only if that brings it nearer."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Final

from msgspec import Struct

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.bot import campaign, odds, sites
from civlog.domain.rulesets.ffg2010.bot.plan import Path, Plan
from civlog.domain.rulesets.ffg2010.bot.targets import Targets
from civlog.domain.rulesets.ffg2010.bot.travel import FAR, Roads
from civlog.domain.rulesets.ffg2010.grid import BIT, Area, Square, area, beside, grown, squares
from civlog.domain.rulesets.ffg2010.steps.movement import moving_group
from civlog.domain.rulesets.ffg2010.steps.routes import Map

EXPLORING: Final = 3.0
EXPLORING_FOR_ROOM: Final = 7.0
"""While the seat has a city to come and nowhere to put it."""
LONGEST_ERRAND: Final = 4
LONGEST_GATHERING_TRIP: Final = 3
TURN_OF_WALKING: Final = 0.4

SCOUT: Final = ("scout",)


class Group(Struct, frozen=True):
    square: Square
    faces: tuple[str, ...]


class Choices(Struct):
    """What the prompt lets one group do."""

    moves: dict[Square, Action] = {}
    explorations: dict[Square, Action] = {}


def move(plan: Plan, actions: Sequence[Action]) -> Action:
    square, figures = moving_group(plan.game)
    under_way = Group(square, tuple(sorted(map(plan.game.face, figures))))
    going_on, fresh = Choices(), dict[Group, Choices]()
    may_stop = False
    for action in actions:
        match action:
            case ("move", start, end, *faces):
                fresh.setdefault(Group(start, (*faces,)), Choices()).moves[end] = action
            case ("explore", start, end, *faces):
                fresh.setdefault(Group(start, (*faces,)), Choices()).explorations[end] = action
            case ("continue", end):
                going_on.moves[end] = action
            case ("explore", end):
                going_on.explorations[end] = action
            case ("raze", _):
                return action
            case ("done",):
                may_stop = True

    marshal = Marshal(plan)
    for group, choices in [(under_way, going_on), *fresh.items()]:
        if assault := marshal.assault(group, choices):
            return assault
    if going_on.moves or going_on.explorations:
        if order := marshal.order(under_way, going_on):
            return order
        if not may_stop:
            return marshal.landfall(going_on) or actions[0]
    for group in marshal.marching_order(list(fresh)):
        if order := marshal.order(group, fresh[group]):
            return order
    return ("done",)


class Marshal:
    """Gives the orders of one movement prompt."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.me = plan.me
        self.game = plan.game
        self.map = Map(plan.me)
        self.targets = Targets(plan)

    def marching_order(self, groups: list[Group]) -> Iterator[Group]:
        """Armies go first, since they clear the ground that scouts settle."""
        armies = [group for group in groups if "scout" not in group.faces]
        if campaign.is_at_war(self.plan):
            whole = {group.square: group for group in sorted(armies, key=lambda g: len(g.faces))}
            # The vanguard leaves last, once the others have had their chance to join it.
            vanguard = campaign.vanguard(self.plan)
            yield from sorted(whole.values(), key=lambda group: group.square == vanguard)
        else:
            yield from (group for group in armies if len(group.faces) == 1)
        yield from (group for group in groups if group.faces == SCOUT)

    def assault(self, group: Group, choices: Choices) -> Action | None:
        """An attack on a capital, with every army on the square, if it is likely to win."""
        armies = len(group.faces)
        for city in self.plan.rival_capitals:
            if (
                city.square in choices.moves
                and armies == odds.armies_on(self.me, group.square)
                and self.targets.should_storm(city, armies)
            ):
                return choices.moves[city.square]
        return None

    def landfall(self, choices: Choices) -> Action | None:
        """For a group that has paused on water and has nowhere that it wants to be."""
        quiet = area(choices.moves) & self.me.footing & ~self.map.hostile
        return choices.moves[squares(quiet)[0]] if quiet else None

    def order(self, group: Group, choices: Choices) -> Action | None:
        if "scout" in group.faces:
            return self._scout_order(group, choices)
        if campaign.is_at_war(self.plan):
            return self._war_order(group, choices)
        return self._errand(group, choices)

    # Getting there

    def _roads(self, group: Group, unseen: Area = 0) -> Roads:
        has_scout = "scout" in group.faces
        routes = self.map.routes(group.square, len(group.faces), has_scout)
        clearable = self.game.huts
        if not has_scout:
            clearable |= area(self.targets.prizes(len(group.faces)))
        return Roads(routes, self.me.science.speed, clearable, unseen)

    def _head_for(self, goal: Area, group: Group, choices: Choices, roads: Roads) -> Action | None:
        here = BIT[group.square]
        stay = here & self.me.footing
        best = roads.nearest(goal, area(choices.moves) & (roads.camps | goal) | stay)
        return choices.moves[squares(best)[0]] if best and not best & stay else None

    def _explore(self, group: Group, choices: Choices, roads: Roads) -> Action | None:
        if choices.explorations:
            return next(iter(choices.explorations.values()))
        return self._head_for(self._frontier & roads.camps, group, choices, roads)

    @cached_property
    def _frontier(self) -> Area:
        return beside(self.game.land.face_down) & self.game.land.revealed

    # Scouts

    @cached_property
    def _open_sites(self) -> Area:
        return sites.open_sites(self.plan) if sites.cities_to_come(self.plan) else 0

    @cached_property
    def _settlements(self) -> list[tuple[Square, Square | None]]:
        """Each scout that is to found a city, and its site if it has one."""
        plan, free = self.plan, self._open_sites
        # One that has arrived has the first claim.
        scouts = sorted(plan.figures("scout"), key=lambda square: not BIT[square] & free)
        claims: list[tuple[Square, Square | None]] = []
        for scout in scouts[: sites.cities_to_come(plan)]:
            site = sites.best_site(plan, self._roads(Group(scout, SCOUT)), scout, free)
            claims.append((scout, site))
            if site:
                free &= ~grown(grown(BIT[site]))
        return claims

    def _scout_order(self, group: Group, choices: Choices) -> Action | None:
        roads = self._roads(group)
        claims = [site for scout, site in self._settlements if scout == group.square]
        if claims and (site := claims[-1]):
            return self._head_for(BIT[site], group, choices, roads)
        if claims:
            huts = self.game.huts & roads.stops & area(choices.moves)
            if huts:
                return choices.moves[squares(huts)[0]]
            if self._turns_to_frontier(group, roads) < LONGEST_ERRAND:
                return self._explore(group, choices, roads)
        return self._gather(group, choices, roads)

    def _gather(self, group: Group, choices: Choices, roads: Roads) -> Action | None:
        """The richest square nearby that no city of the seat's has already."""
        plan, icons = self.plan, self.game.structures.icons
        others = plan.figures("scout")
        others.remove(group.square)
        free = roads.camps & ~(self.me.outskirts | area(others) | self.game.huts)
        scores = {
            square: plan.worth(icons[square]) - TURN_OF_WALKING * turns
            for turns, ring in enumerate(
                islice(roads.by_turn(BIT[group.square]), LONGEST_GATHERING_TRIP + 1)
            )
            for square in squares(ring & free & ~self.targets.exposed)
        }
        if not scores:
            return None
        return self._head_for(BIT[max(scores, key=scores.__getitem__)], group, choices, roads)

    # Armies

    def _turns_to_frontier(self, group: Group, roads: Roads) -> int:
        return roads.turns(group.square, self._frontier & roads.camps)

    def _errand(self, group: Group, choices: Choices) -> Action | None:
        """Whichever of the prizes and the unknown pays best for the turns that it takes."""
        plan, roads, here = self.plan, self._roads(group), BIT[group.square]
        prizes = self.targets.prizes(len(group.faces))
        wanted = area(prizes)
        rates = {
            square: prizes[square] / turns
            for turns, ring in enumerate(islice(roads.by_turn(here), LONGEST_ERRAND + 1))
            for square in squares(ring & wanted)
            if turns
        }
        prize = max(rates, key=rates.__getitem__, default=None)
        if self._is_settling(group, roads):
            return None
        turns = self._turns_to_frontier(group, roads)
        cramped = sites.cities_to_come(plan) and not self._open_sites
        exploring = (EXPLORING_FOR_ROOM if cramped else EXPLORING) / (turns + 1)
        curious = sites.cities_to_come(plan) or plan.path in (Path.ECONOMIC, Path.MILITARY)
        if curious and turns < LONGEST_ERRAND and not (prize and rates[prize] >= exploring):
            return self._explore(group, choices, roads)
        return self._head_for(BIT[prize], group, choices, roads) if prize else None

    def _is_settling(self, group: Group, roads: Roads) -> bool:
        """Whether a Republic's army stands on the site of a city that no scout is there for."""
        me = self.me
        return (
            me.government.armies_found_cities
            and len(self.plan.figures("scout")) < me.science.cities - len(me.cities)
            and sites.best_site(self.plan, roads, group.square, self._open_sites) == group.square
        )

    def _war_order(self, group: Group, choices: Choices) -> Action | None:
        plan, armies = self.plan, len(group.faces)
        vanguard = campaign.vanguard(plan) or group.square
        room = self.me.science.stacking - len(self.me.stacks[vanguard])
        roads = self._roads(group, self.game.land.face_down)
        if group.square != vanguard:
            if armies <= room and roads.turns(group.square, BIT[vanguard]) < FAR:
                return self._march(BIT[vanguard], group, choices, roads)
            return self._errand(group, choices)
        if armies < odds.armies_on(self.me, vanguard):
            return None  # Some have just arrived, and the stack moves as one.
        if raid := self.targets.best_raid(armies, area(choices.moves)):
            return choices.moves[raid]
        if room and armies < campaign.stack_wanted(plan) and self._is_followed(vanguard):
            return None
        for city in campaign.objectives(plan, vanguard):
            turns = roads.turns(vanguard, BIT[city.square])
            if turns < FAR:
                in_reach = city.square in choices.moves
                goal = beside(BIT[city.square]) & (roads.camps | roads.through)
                return None if in_reach else self._march(goal, group, choices, roads)
        return self._errand(group, choices)

    def _is_followed(self, vanguard: Square) -> bool:
        """Whether another army is coming that is worth the wait."""
        others = [square for square in self.plan.figures("army") if square != vanguard]
        return any(
            self._roads(Group(square, ("army",))).turns(square, BIT[vanguard]) < LONGEST_ERRAND
            for square in others
        )

    def _march(self, goal: Area, group: Group, choices: Choices, roads: Roads) -> Action | None:
        """Like `_head_for`, turning up the tiles that lie across the way."""
        here = BIT[group.square]
        if ahead := roads.nearest(goal, area(choices.explorations) | here) & ~here:
            return choices.explorations[squares(ahead)[0]]
        return self._head_for(goal, group, choices, roads)
