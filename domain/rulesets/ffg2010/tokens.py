"""What a seat holds and can pay, give or lose: resource tokens and event cards, by name."""

from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World


def name_of(game: World, piece: str) -> str:
    """As its holder names it: `iron` from the market, `hut-spy`, `ruin-2`."""
    kind, face = game.kind(piece), game.face(piece)
    return f"{kind}-{face}" if kind in game.box.tokens else face


def back_of(game: World, piece: str) -> str:
    """As a rival would point at it: `iron`, `hut`, `event-2`."""
    return game.face(piece) if game.kind(piece) == "resource" else game.kind(piece)


def holdings(player: Player) -> tuple[str, ...]:
    game = player.game
    return game.pieces_in(player.names.tokens) + game.pieces_in(player.names.events)


def pieces_named(player: Player, name: str) -> list[str]:
    return [piece for piece in holdings(player) if name_of(player.game, piece) == name]


def hand_for(player: Player, piece: str) -> str:
    is_card = player.game.kind(piece).startswith("event")
    return player.names.events if is_card else player.names.tokens
