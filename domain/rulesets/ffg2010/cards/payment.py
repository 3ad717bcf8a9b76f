"""Paying resources. What is put down lies in play, marked with what it is `for`, until it is
spent or handed back."""

from collections import Counter
from itertools import combinations
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.box import Marvel
from civlog.domain.rulesets.ffg2010.hand import ANY
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import PUT_DOWN_FOR
from civlog.domain.rulesets.ffg2010.state.tokens import hand_for, holdings, name_of, pieces_named
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.table import Value

_TO: Final = "-to-"


def refusal_by(seat: int) -> str:
    """Among a seat's `used`: that rival has refused one of its events this turn."""
    return f"refused-by-{seat}"


def may_target(player: Player, rival: int) -> bool:
    """A refusal holds for the turn, or the same card could be played for ever."""
    return not (
        Marvel.VETO in player.game.marvels
        and refusal_by(rival) in player.used
        and player.game.player(rival).wonders(Marvel.VETO)
    )


def holds_refused_gift(player: Player) -> bool:
    """Whether it has a gift that must favour a rival, and no rival who will have it."""
    game = player.game
    return not any(may_target(player, seat) for seat in game.rivals_of(player.seat)) and any(
        game.box.events[face].rival_coins for face in game.faces_in(player.names.events)
    )


def read_token(word: str) -> tuple[str, int]:
    """The piece's name and, of a gift such as `gift-1-to-2`, the seat that gains a coin."""
    name, _, rival = word.partition(_TO)
    return name, int(rival or 0)


def _ways_to_pay(player: Player, resource: str) -> list[str]:
    """A word for each piece that can stand for the resource, and for each seat it could favour."""
    game, words = player.game, []
    for piece in holdings(player):
        face = game.face(piece)
        if (event := game.box.events.get(face)) is None:
            words += [name_of(game, piece)] * (resource in (face, ANY))
        elif event.stands_for and (resource == ANY or resource in event.stands_for):
            rivals = [seat for seat in game.rivals_of(player.seat) if may_target(player, seat)]
            words += [f"{face}{_TO}{seat}" for seat in rivals] if event.rival_coins else [face]
    return sorted(words)


def payments(player: Player, cost: tuple[str, ...]) -> list[Action]:
    """Every way to pay a cost, which is some number of one resource or of any."""
    if not cost:
        return [()]
    ways = dict.fromkeys(combinations(_ways_to_pay(player, cost[0]), len(cost)))
    return [("with", *words) for words in ways if len(cost) == 1 or _is_held(player, words)]


def _is_held(player: Player, words: Action) -> bool:
    needed = Counter(read_token(word)[0] for word in words)
    return all(len(pieces_named(player, name)) >= count for name, count in needed.items())


def put_down(player: Player, name: str, purpose: Value) -> None:
    game, piece = player.game, pieces_named(player, name)[0]
    if piece in game.table.seen:
        # Anyone who knew a piece of this hand mustn't learn whether it was that copy.
        game.shuffle(game.table.where[piece])
    game.move(piece, zones.IN_PLAY)
    PUT_DOWN_FOR.set(game, piece, purpose)


def lying_for(game: World, purpose: Value) -> list[str]:
    return [p for p in game.pieces_in(zones.IN_PLAY) if PUT_DOWN_FOR.of(game, p) == purpose]


def spend(game: World, pieces: list[str]) -> None:
    """Market tokens go back, hut and village tokens leave the game, and cards are discarded."""
    for piece in pieces:
        kind = game.kind(piece)
        PUT_DOWN_FOR.remove(game, piece)
        if kind == "resource":
            game.move(piece, zones.MARKET)
        else:
            game.move(piece, zones.OUT_OF_GAME if kind in game.box.tokens else zones.discards(kind))


def hand_back(player: Player, pieces: list[str]) -> None:
    game = player.game
    for piece in pieces:
        PUT_DOWN_FOR.remove(game, piece)
        game.move(piece, hand_for(player, piece))
    if names := sorted(name_of(game, piece) for piece in pieces):
        game.tell("{who} takes back {what}", who=player, what=", ".join(names))
