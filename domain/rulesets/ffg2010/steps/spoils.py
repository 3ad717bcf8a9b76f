"""Steps 66 and 67: what the winner takes from the loser."""

from itertools import combinations
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.ruleset import listed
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

    def why_not(self, game: World, action: Action) -> str | None:
        loser = game.player(self.loser)
        return (
            f"figures yield up to {game.box.combat.loot_points} trade or culture, or one token, "
            f"a face-down one by its back; {loser} has {loser.trade} trade, "
            f"{loser.culture} culture and these tokens: {listed(token_names(loser))}"
        )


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
        if action[1:2] == ("tech",) and len(action) > 3:
            return (*action[:2], "-".join(action[2:]))
        if {"tech", "event", *_DIALS} & set(action):
            return action
        return (action[0], *sorted(action[1:]))

    def why_not(self, game: World, action: Action) -> str | None:
        winner, loser = game.player(self.seat), game.player(self.loser)
        match action:
            case ("loot", "tech", tech) if tech not in loser.science.known:
                return f"{loser} knows no such tech"
            case ("loot", "tech", tech) if tech in winner.science.known:
                return f"{winner} knows it already"
            case ("loot", "tech", _):
                return "a tech learned for nothing still needs a place in the pyramid"
        return (
            "a city yields a tech, an event by its level, or up to "
            f"{game.box.combat.loot_tokens_from_city} tokens, face-down ones by their backs; "
            f"{loser} has these tokens: {listed(token_names(loser))}"
        )
