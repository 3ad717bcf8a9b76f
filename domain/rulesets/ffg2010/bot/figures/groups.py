"""One group of figures at a movement prompt: what it may do, and how it gets somewhere."""

from msgspec import Struct

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.board.grid import BIT, Area, Square, area, beside, squares
from civlog.domain.rulesets.ffg2010.bot.figures.travel import Roads
from civlog.domain.rulesets.ffg2010.player import Player


class Group(Struct):
    square: Square
    faces: tuple[str, ...]
    moves: dict[Square, Action] = {}
    explorations: dict[Square, Action] = {}

    @property
    def has_scout(self) -> bool:
        return "scout" in self.faces


class March:
    """Each method gives the group's next action, or None if it is best where it is."""

    def __init__(self, me: Player, group: Group, roads: Roads) -> None:
        self.group = group
        self.roads = roads
        self.here = BIT[group.square]
        self.reach = area(group.moves)
        self._stay = self.here & me.footing
        self._frontier = beside(me.game.land.face_down) & me.game.land.revealed & roads.camps

    @property
    def turns_to_frontier(self) -> int:
        return self.roads.turns(self.group.square, self._frontier)

    def head_for(self, goal: Area) -> Action | None:
        best = self.roads.nearest(goal, self.reach & (self.roads.camps | goal) | self._stay)
        return self.group.moves[squares(best)[0]] if best and not best & self._stay else None

    def explore(self) -> Action | None:
        if self.group.explorations:
            return next(iter(self.group.explorations.values()))
        return self.head_for(self._frontier)

    def push_on(self, goal: Area) -> Action | None:
        """Like `head_for`, turning up the tiles that lie across the way."""
        ahead = self.roads.nearest(goal, area(self.group.explorations) | self.here)
        if ahead and not ahead & self.here:
            return self.group.explorations[squares(ahead)[0]]
        return self.head_for(goal)
