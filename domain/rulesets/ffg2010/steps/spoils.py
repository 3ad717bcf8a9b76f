"""Steps 66 and 67: what the winner takes from the loser."""

from itertools import combinations
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.steps.research import learn
from civlog.domain.rulesets.ffg2010.world import World

_DIALS: Final = ("trade", "culture")


def token_names(player: Player) -> list[str]:
    """As a rival would point at them: a market token by its face, any other by its back."""
    game = player.game
    return sorted(
        game.face(token) if game.kind(token) == "resource" else game.kind(token)
        for token in game.pieces_in(player.names.tokens)
    )


class _Loot(Question[World], frozen=True):
    loser: int

    def is_needed(self, game: World) -> bool:
        return len(self.options(game)) > 1

    def on_loot(self, game: World, *words: str) -> str:
        winner, loser = game.player(self.seat), game.player(self.loser)
        game.tell("{who} takes from {whom}: {what}", who=winner, whom=loser, what=" ".join(words))
        match words:
            case (dial, amount) if dial in _DIALS:
                setattr(loser, dial, getattr(loser, dial) - int(amount))
                setattr(winner, dial, getattr(winner, dial) + int(amount))
            case ("tech", tech):
                learn(winner, tech)
            case ("event", level):
                _steal_unseen(winner, loser.names.events, winner.names.events, f"event-{level}")
            case ("nothing",):
                pass
            case _:
                for name in words:
                    _steal_token(winner, loser, name)
        return "SpoilsTaken"


def _steal_token(winner: Player, loser: Player, name: str) -> None:
    game, tokens = winner.game, loser.names.tokens
    if name in game.box.tokens:
        _steal_unseen(winner, tokens, winner.names.tokens, name)
    else:
        open_tokens = [t for t in game.pieces_in(tokens) if game.kind(t) == "resource"]
        game.move(next(t for t in open_tokens if game.face(t) == name), winner.names.tokens)


def _steal_unseen(winner: Player, source: str, destination: str, kind: str) -> None:
    game = winner.game
    game.shuffle(source)
    piece = game.draw(source, destination, kind)
    game.tell("The {kind} is {face}", (winner.seat,), kind=kind, face=game.face(piece))


class LootFigures(_Loot, frozen=True):
    name = "loot-figures"

    def options(self, game: World) -> Menu:
        loser, menu = game.player(self.loser), Menu()
        for dial in _DIALS:
            most = min(getattr(loser, dial), game.box.combat.loot_points)
            menu.add_each(("loot", dial), [str(amount) for amount in range(1, most + 1)])
        return menu.add_each(("loot",), [*dict.fromkeys(token_names(loser)), "nothing"])


class LootCity(_Loot, frozen=True):
    name = "loot-city"

    def options(self, game: World) -> Menu:
        winner, loser, menu = game.player(self.seat), game.player(self.loser), Menu()
        techs = [tech for tech in winner.science.learnable if tech in loser.science.known]
        menu.add_each(("loot", "tech"), techs)
        backs = {game.kind(card) for card in game.pieces_in(loser.names.events)}
        menu.add_each(("loot", "event"), sorted(back.removeprefix("event-") for back in backs))
        for count in range(1, game.box.combat.loot_tokens_from_city + 1):
            for tokens in dict.fromkeys(combinations(token_names(loser), count)):
                menu.add("loot", *tokens)
        return menu.add("loot", "nothing")

    def tidy(self, action: Action) -> Action:
        return action if {"tech", "event"} & set(action) else (action[0], *sorted(action[1:]))
