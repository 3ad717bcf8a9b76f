"""Steps 77 to 80: what follows when a seat gains a tech, by research or any other way."""

from collections.abc import Iterable

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.ffg2010 import event_kinds
from civlog.domain.rulesets.ffg2010.box import Power, one, title
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.steps.cities.structures import structures_in
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.text import listed


def learn(player: Player, name: str) -> None:
    game, names = player.game, player.names
    tech = game.box.techs[name]
    game.move(game.take(names.unlearned, name), names.pyramid)
    game.tell("{who} learns {tech}", who=player, tech=title(name))
    if tech.government:
        player.new_governments += (tech.government,)
    if tech.building and (basic := game.box.buildings[tech.building].upgrades):
        for structure in structures_in(game, player.outskirts):
            if game.face(structure) == basic:
                game.flip(structure, tech.building)
                game.tell("A {old} becomes {new}", old=title(basic), new=one(title(tech.building)))
    if tech.rank and player.can(Power.REARM):
        if game.can_draw(tech.rank[0]):
            card = game.draw_from(tech.rank[0], names.forces)
            game.tell("{who} gains a free {unit} unit", who=player, unit=tech.rank[0])
            game.tell("The card is {card}", (player.seat,), card=game.face(card))
        game.then(TakeResource(player.seat))


def techs_to_copy(player: Player, teachers: Iterable[int], top_level: int = 0) -> list[str]:
    """What those seats know, and this one has a place for."""
    game = player.game
    known = frozenset[str]().union(*(game.sciences[seat].known for seat in teachers))
    return [
        tech
        for tech in player.science.learnable
        if tech in known and (not top_level or game.box.techs[tech].level <= top_level)
    ]


class TakeResource(Question[World], frozen=True):
    """Germany's power."""

    name = "take-resource"

    def is_needed(self, game: World) -> bool:
        return bool(game.pieces_in(zones.MARKET))

    def options(self, game: World) -> Menu:
        return Menu().add_each(("take",), game.faces_in(zones.MARKET))

    def why_not(self, game: World, action: Action) -> str | None:
        return f"first take a resource from the market: {listed(game.faces_in(zones.MARKET))}"

    def on_take(self, game: World, resource: str) -> None:
        player = game.player(self.seat)
        game.move(game.take(zones.MARKET, resource), player.names.tokens)
        game.tell("{who} takes {resource} from the market", who=player, resource=resource)


class CopyTech(Question[World], frozen=True):
    name = "learn-tech"
    teacher: int
    """The seat to learn from, or 0 for any rival, in which case the seat may decline."""
    top_level: int = 0

    def _techs(self, game: World) -> list[str]:
        teachers = [self.teacher] if self.teacher else game.rivals_of(self.seat)
        return techs_to_copy(game.player(self.seat), teachers, self.top_level)

    def is_needed(self, game: World) -> bool:
        return bool(self._techs(game))

    def options(self, game: World) -> Menu:
        menu = Menu().add_each(("learn",), self._techs(game))
        return menu if self.teacher else menu.add("pass")

    def tidy(self, action: Action) -> Action:
        names_tech = action[0] == "learn" and len(action) > 2
        return (action[0], "-".join(action[1:])) if names_tech else action

    def why_not(self, game: World, action: Action) -> str | None:
        return f"first learn a rival's tech that fits the pyramid: {listed(self._techs(game))}"

    def on_learn(self, game: World, tech: str) -> None:
        learn(game.player(self.seat), tech)

    def on_pass(self, game: World) -> str:
        game.tell("{who} learns nothing", who=game.player(self.seat))
        return event_kinds.TECH_DECLINED
