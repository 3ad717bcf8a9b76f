"""Steps 36 and 39: a seat moves its figures, one group at a time."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.ffg2010.box import Power, title
from civlog.domain.rulesets.ffg2010.grid import BIT, Square, Squares, beside, broken_limit
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.steps.encounters import arrive
from civlog.domain.rulesets.ffg2010.steps.exploration import explore
from civlog.domain.rulesets.ffg2010.steps.routes import Map, Routes
from civlog.domain.rulesets.ffg2010.steps.structures import remove_structure
from civlog.domain.rulesets.ffg2010.world import World

# The figures that moved last, and the movement that they have left.
GROUP: Final = "moving/figures"
POINTS: Final = "moving/points"


@cache
def _groups(faces: tuple[str, ...]) -> list[Action]:
    return [
        ("army",) * armies + ("scout",) * scouts
        for armies in range(faces.count("army") + 1)
        for scouts in range(faces.count("scout") + 1)
        if armies or scouts
    ]


def unmoved(player: Player) -> dict[Square, list[str]]:
    pieces, turn = player.game.table.pieces, player.game.turn
    return {
        square: fresh
        for square, stack in player.stacks.items()
        if (fresh := [figure for figure in stack if pieces[figure].attrs.get("moved") != turn])
    }


def moving_group(game: World) -> tuple[Square, list[str]]:
    """Where the group that moved last stands, less any figures that fell in its battle."""
    where = game.table.where
    group = [figure for figure in game.word(GROUP).split() if where[figure] in BIT]
    return where[group[0]] if group else "", group


def _routes_of(game: World, terrain: Map, square: Square, group: Sequence[str]) -> Routes:
    return terrain.routes(square, len(group), any(game.face(f) == "scout" for f in group))


def _can_raze(player: Player) -> bool:
    if not player.can(Power.RAZE) or Power.RAZE in player.used:
        return False
    game = player.game
    square, group = moving_group(game)
    structure = game.structures.at.get(square)
    return (
        structure is not None
        and game.kind(structure) == "building"
        and not player.outskirts & BIT[square]
        and any(game.face(figure) == "army" for figure in group)
    )


class MoveFigures(Question[World], frozen=True):
    name = "move"

    def is_needed(self, game: World) -> bool:
        player = game.player(self.seat)
        return bool(game.number(POINTS) or unmoved(player)) or _can_raze(player)

    def run(self, game: World) -> None:
        game.set(GROUP, None)
        game.set(POINTS, None)

    def options(self, game: World) -> Menu:
        player, menu = game.player(self.seat), Menu()
        terrain, face_down, speed = Map(player), game.land.face_down, player.science.speed
        square, group = moving_group(game)
        if points := game.number(POINTS):
            routes = _routes_of(game, terrain, square, group)
            menu.add_each(("continue",), Squares(routes.destinations(square, points)))
            if (edge := beside(BIT[square]) & face_down) and routes.can_explore(square, points):
                menu.add_each(("explore",), Squares(edge))
            if not routes.stops & BIT[square]:
                return menu
        if _can_raze(player):
            menu.add("raze", square)
        for square, figures in unmoved(player).items():
            edge = beside(BIT[square]) & face_down
            for faces in _groups(tuple([game.face(figure) for figure in figures])):
                routes = terrain.routes(square, len(faces), faces[-1] == "scout")
                menu.add_each(("move", square), Squares(routes.destinations(square, speed)), faces)
                if edge:
                    menu.add_each(("explore", square), Squares(edge), faces)
        return menu.add("done")

    def tidy(self, action: Action) -> Action:
        return (*action[:3], *sorted(action[3:])) if len(action) > 4 else action

    def why_not(self, game: World, action: Action) -> str | None:
        player = game.player(self.seat)
        here, group = moving_group(game)
        points = game.number(POINTS)
        goes_on = action[0] in ("continue", "explore") and len(action) == 2
        if points and not goes_on and not player.footing & BIT[here]:
            return f"the group on {here} can't stop on water, and must continue"
        match action:
            case ("move" | "explore", start, end, *faces) if faces:
                fresh = tuple(game.face(figure) for figure in unmoved(player).get(start, ()))
                if (*faces,) not in _groups(fresh):
                    return f"{player}'s unmoved figures on {start!r}: {' '.join(fresh) or 'none'}"
                size, has_scout, points = len(faces), "scout" in faces, player.science.speed
            case ("move", *_):
                return "name two squares and then each figure, as in 'move c3 c4 army scout'"
            case ("raze", *_):
                return "with Combustion, once a turn, an army razes a rival's building it stops on"
            case ("continue" | "explore", end):
                if not points:
                    return "no group has movement left; start one with 'move' or 'explore'"
                start, size = here, len(group)
                has_scout = any(game.face(figure) == "scout" for figure in group)
            case _:
                return None
        if action[0] == "explore":
            edge = beside(BIT[start]) & game.land.face_down
            return (
                broken_limit([(edge, f"name a face-down square beside {start}")], end)
                or "the group needs the movement that it has left to get off the water"
            )
        if start == end:
            return "it is there already"
        return (
            broken_limit(Map(player).limits(size, has_scout), end)
            or f"no open route of {points} orthogonal steps leads from {start} to {end}"
        )

    def _take_up(self, game: World, square: Square, faces: Sequence[str]) -> None:
        """A new group starts, and the last one's move is over."""
        player = game.player(self.seat)
        fresh = unmoved(player)[square]
        group: list[str] = []
        for face in faces:
            group.append(next(f for f in fresh if game.face(f) == face and f not in group))
            game.set_attribute(group[-1], "moved", game.turn)
        game.set(GROUP, " ".join(group))

    def _go(self, game: World, end: Square, points: int) -> str:
        player = game.player(self.seat)
        start, group = moving_group(game)
        routes = _routes_of(game, Map(player), start, group)
        left = 0 if routes.hostile & BIT[end] else points - routes.distance(start, end, points)
        game.set(POINTS, left or None)
        what = " and ".join([game.face(figure) for figure in group])
        game.tell("{who} moves {what} from {a} to {b}", who=player, what=what, a=start, b=end)
        arrive(player, group, end)
        game.then(self)
        return "FiguresMoved"

    def on_move(self, game: World, start: Square, end: Square, *faces: str) -> str:
        self._take_up(game, start, faces)
        return self._go(game, end, game.player(self.seat).science.speed)

    def on_continue(self, game: World, end: Square) -> str:
        return self._go(game, end, game.number(POINTS))

    def on_explore(self, game: World, *words: str) -> str:
        player = game.player(self.seat)
        if len(words) == 1:
            target, points = words[0], game.number(POINTS)
        else:
            self._take_up(game, words[0], words[2:])
            target, points = words[1], player.science.speed
        game.set(POINTS, points - 1 or None)
        explore(player, moving_group(game)[0], target)
        game.then(self)
        return "TileExplored"

    def on_raze(self, game: World, square: Square) -> str:
        player, building = game.player(self.seat), game.structures.at[square]
        player.use(Power.RAZE)
        game.set(POINTS, None)
        what = title(game.face(building))
        game.tell("{who} razes the {what} on {square}", who=player, what=what, square=square)
        remove_structure(game, building)
        game.then(self)
        return "BuildingRazed"

    def on_done(self, game: World) -> str:
        game.tell("{who} ends its movement", who=game.player(self.seat))
        self.run(game)
        return "MovementEnded"
