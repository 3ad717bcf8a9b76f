"""Steps 70 to 80: every seat picks a tech in secret, and all are revealed together."""

from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question, Step
from civlog.domain.rulesets.ffg2010.box import Power, one, title
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.steps.structures import structures_in
from civlog.domain.rulesets.ffg2010.steps.victory import declare_victory
from civlog.domain.rulesets.ffg2010.world import World

NOTHING: Final = "nothing"


def research_cost(game: World, tech: str) -> int:
    return game.box.basics.research_costs[game.box.techs[tech].level - 1]


def affordable_techs(player: Player) -> list[str]:
    box, trade = player.game.box, player.trade
    levels = sum([cost <= trade for cost in box.basics.research_costs])
    return [tech for tech in player.science.learnable if box.techs[tech].level <= levels]


def learn(player: Player, name: str) -> None:
    game, names = player.game, player.names
    tech = game.box.techs[name]
    game.move(game.take(names.unlearned, name), names.pyramid)
    game.tell("{who} learns {tech}", who=player, tech=title(name))
    if tech.government:
        fresh = [*game.word(names.new_governments).split(), tech.government]
        game.set(names.new_governments, " ".join(fresh))
    if tech.building and (basic := game.box.buildings[tech.building].upgrades):
        for structure in structures_in(game, player.outskirts):
            if game.face(structure) == basic:
                game.flip(structure, tech.building)
                game.tell("A {old} becomes {new}", old=title(basic), new=one(title(tech.building)))


class ChooseTech(Question[World], frozen=True):
    name = "research"
    secret = True

    def is_needed(self, game: World) -> bool:
        return bool(affordable_techs(game.player(self.seat)))

    def options(self, game: World) -> Menu:
        return Menu().add_each(("research",), affordable_techs(game.player(self.seat))).add("pass")

    def tidy(self, action: Action) -> Action:
        return (action[0], "-".join(action[1:])) if len(action) > 2 else action

    def why_not(self, game: World, action: Action) -> str | None:
        player = game.player(self.seat)
        match action:
            case ("research", tech) if tech in player.science.known:
                return f"{player} knows {title(tech)} already"
            case ("research", tech) if tech in player.science.learnable:
                cost = research_cost(game, tech)
                return f"{title(tech)} needs {cost} trade; {player} has {player.trade}"
            case ("research", tech) if tech in game.box.techs:
                below = game.box.techs[tech].level - 1
                return f"{title(tech)} needs a free place above two techs of row {below}"
        return None

    def on_research(self, game: World, tech: str) -> str:
        self._choose(game, tech)
        return "TechChosen"

    def on_pass(self, game: World) -> str:
        self._choose(game, NOTHING)
        return "ResearchDeclined"

    def _choose(self, game: World, choice: str) -> None:
        player = game.player(self.seat)
        game.set(player.names.research, choice)
        game.tell("{who} has made its choice", who=player)
        game.tell("The choice is {choice}", (self.seat,), choice=title(choice))


class RevealTechs(Step[World], frozen=True):
    name = "reveal-techs"

    def run(self, game: World) -> None:
        winners = []
        for seat in game.turn_order():
            player = game.player(seat)
            choice = game.word(player.names.research)
            game.set(player.names.research, None)
            if choice == NOTHING:
                game.tell("{who} researches nothing", who=player)
            elif choice:
                learn(player, choice)
                player.trade = min(player.trade, player.coins)
                if player.can(Power.VICTORY):
                    winners.append(seat)
        if winners:
            declare_victory(game, "tech", winners)
