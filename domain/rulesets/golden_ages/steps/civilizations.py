"""Revealing the era's civilization, and adopting it or keeping the old one."""

from civlog.domain.actions import Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.golden_ages.box import title
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.steps.effects import apply_now
from civlog.domain.rulesets.golden_ages.world import World


def reveal(player: Player) -> None:
    game = player.game
    if card := player.held(names.civilization_kind(game.era)):
        game.move(card, player.names.revealed)
        game.tell("{who} reveals {card}", who=player, card=title(game.face(card)))


class ChooseCivilization(Question[World], frozen=True):
    name = "choose-civilization"

    def is_needed(self, game: World) -> bool:
        return bool(game.player(self.seat).civilization)

    def run(self, game: World) -> None:
        self.on_adopt(game)

    def options(self, game: World) -> Menu:
        return Menu().add("adopt").add("keep")

    def on_adopt(self, game: World) -> None:
        player = game.player(self.seat)
        for old in game.pieces_in(player.names.civilization):
            game.move(old, names.OUT)
        game.move(game.pieces_in(player.names.revealed)[0], player.names.civilization)
        game.tell("{who} adopts {card}", who=player, card=title(player.civilization))
        apply_now(player, player.civilization)

    def on_keep(self, game: World) -> None:
        player = game.player(self.seat)
        game.move(game.pieces_in(player.names.revealed)[0], names.OUT)
        game.tell("{who} keeps {card}", who=player, card=title(player.civilization))
