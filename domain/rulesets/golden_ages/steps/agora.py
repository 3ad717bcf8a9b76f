"""Actions 2 and 3: the builder and the artist, who go to the agora."""

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Choice
from civlog.domain.rulesets.golden_ages.board.grid import Square
from civlog.domain.rulesets.golden_ages.box import title
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import USED
from civlog.domain.rulesets.golden_ages.world import World


def send_to_agora(player: Player, square: Square, posture: str = names.STANDING) -> None:
    game, powers, colonist = player.game, player.powers, player.colonist(square, posture)
    game.move(colonist, names.AGORA)
    game.flip(colonist, names.LYING)
    game.tell("{who} sends a colonist from {square} to the agora", who=player, square=square)
    player.earn(powers.agora_gold, "the agora")
    if powers.agora_points:
        player.score(powers.agora_points, "the agora")


def make_art(player: Player, square: Square) -> None:
    send_to_agora(player, square)
    player.score(player.game.box.basics.artist, "its artist")


def build(player: Player, building: str, square: Square) -> None:
    """`square` is empty for a seat whose builder uses no colonist."""
    if square:
        send_to_agora(player, square)
    if len(player.game.pieces_in(player.names.buildings)) < player.powers.spaces:
        _erect(player, building)
    else:
        player.game.then(DiscardBuilding(player.seat, building))


def _erect(player: Player, building: str) -> None:
    game = player.game
    game.move(game.take(names.BUILDINGS, building), player.names.buildings)
    game.tell("{who} builds the {building}", who=player, building=title(building))


class DiscardBuilding(Choice[World], frozen=True):
    name = "discard-building"
    new: str

    def _owned(self, game: World) -> list[str]:
        return game.faces_in(game.player(self.seat).names.buildings)

    def choices(self, game: World) -> Menu:
        return Menu().add_each(("discard",), self._owned(game))

    def why_not(self, game: World, action: Action) -> str | None:
        rule = f"every space is full, so one of these must go: {', '.join(self._owned(game))}"
        return rule if action[0] == "discard" else None

    def on_discard(self, game: World, building: str) -> None:
        player = game.player(self.seat)
        copies = [c for c in game.pieces_in(player.names.buildings) if game.face(c) == building]
        card = max(copies, key=lambda copy: USED.of(game, copy))
        USED.set(game, card, False)
        game.move(card, names.OUT)
        game.tell("{who} discards its {building}", who=player, building=title(building))
        _erect(player, self.new)
