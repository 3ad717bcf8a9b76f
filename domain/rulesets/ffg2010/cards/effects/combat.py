"""Effects on units, in battle and out of it."""

from collections.abc import Iterable

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.ffg2010.cards.effect import Effect
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import WOUNDS
from civlog.domain.rulesets.ffg2010.state.units import unit_type
from civlog.domain.rulesets.ffg2010.steps.combat.battlefield import Side
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.text import listed


class KillUnit(Effect, frozen=True):
    name = "kill-unit"
    rule = "name the seat of a rival who has a unit"

    def aims(self) -> Iterable[Action]:
        return [(str(r.seat),) for r in self.rivals if self.game.pieces_in(r.names.forces)]

    def apply(self, *aim: str) -> None:
        game, rival = self.game, self.game.player(int(aim[0]))
        game.shuffle(rival.names.forces)
        unit = game.draw(rival.names.forces, zones.IN_PLAY)
        game.move(unit, zones.discards(unit_type(game.face(unit))))
        game.tell("{who}'s {unit} is killed", who=rival, unit=game.face(unit))


class Sharpen(Effect, frozen=True):
    name = "sharpen"
    rule = "use it just before you play a unit, with an enemy front to attack"
    before_play_only = True

    def aims(self) -> Iterable[Action]:
        return [()] * bool(Side.of(self.player).opponent.fronts)

    def apply(self, *aim: str) -> None:
        self.game.attack_bonus += self.ability.amount
        self.game.tell("{who}'s next unit attacks at +{n}", who=self.player, n=self.ability.amount)


class Wound(Effect, frozen=True):
    name = "wound"
    rule = "it takes no arguments, and needs an enemy unit on a front"

    def aims(self) -> Iterable[Action]:
        return [()] * bool(Side.of(self.player).opponent.fronts)

    def apply(self, *aim: str) -> None:
        self.game.wounds_left = self.ability.amount
        self.game.then(SpreadWounds(self.player.seat))


class Heal(Effect, frozen=True):
    name = "heal"
    rule = "it takes no arguments, and needs a wounded unit of yours and a card still to be played"

    def aims(self) -> Iterable[Action]:
        side = Side.of(self.player)
        return [()] * (any(map(side.wounds_on, side.fronts.values())) and side.is_fighting_on)

    def apply(self, *aim: str) -> None:
        self.game.wounds_left = self.ability.amount
        self.game.then(SpreadHealing(self.player.seat))


class HealAll(Heal, frozen=True):
    name = "heal-all"

    def apply(self, *aim: str) -> None:
        for unit in Side.of(self.player).fronts.values():
            WOUNDS.remove(self.game, unit)
        self.game.tell("All of {who}'s wounds are healed", who=self.player)


class _Spread(Question[World], frozen=True):
    """Shares out the wounds that are left, a front at a time, while there is a choice."""

    def room(self, game: World) -> dict[str, int]:
        """The most that each front can take."""
        raise NotImplementedError

    def give(self, game: World, front: str, amount: int) -> None:
        raise NotImplementedError

    def is_needed(self, game: World) -> bool:
        room = self.room(game)
        return len(room) > 1 and 0 < game.wounds_left < sum(room.values())

    def run(self, game: World) -> None:
        if left := game.wounds_left:
            for front, most in sorted(self.room(game).items()):
                self.give(game, front, min(left, most))
        del game.wounds_left

    def options(self, game: World) -> Menu:
        menu, left = Menu(), game.wounds_left
        for front, most in sorted(self.room(game).items()):
            menu.add_each((self.name, front), [str(n + 1) for n in range(min(left, most))])
        return menu

    def why_not(self, game: World, action: Action) -> str | None:
        room = listed(f"{front} up to {most}" for front, most in sorted(self.room(game).items()))
        return f"first share out {game.wounds_left} with '{self.name} FRONT N': {room}"

    def share(self, game: World, front: str, amount: int) -> None:
        self.give(game, front, amount)
        game.wounds_left -= amount
        game.then(self)


class SpreadWounds(_Spread, frozen=True):
    name = "wound"

    def room(self, game: World) -> dict[str, int]:
        enemy = Side.of(game.player(self.seat)).opponent
        return {front: enemy.health_of(unit) for front, unit in enemy.fronts.items()}

    def give(self, game: World, front: str, amount: int) -> None:
        enemy = Side.of(game.player(self.seat)).opponent
        enemy.suffer(enemy.fronts[front], amount)

    def on_wound(self, game: World, front: str, amount: int) -> None:
        self.share(game, front, amount)


class SpreadHealing(_Spread, frozen=True):
    name = "heal"

    def room(self, game: World) -> dict[str, int]:
        side = Side.of(game.player(self.seat))
        return {front: n for front, unit in side.fronts.items() if (n := side.wounds_on(unit))}

    def give(self, game: World, front: str, amount: int) -> None:
        side = Side.of(game.player(self.seat))
        unit = side.fronts[front]
        WOUNDS.set(game, unit, side.wounds_on(unit) - amount)
        game.tell("{who} heals {n} on {front}", who=side, n=amount, front=front)

    def on_heal(self, game: World, front: str, amount: int) -> None:
        self.share(game, front, amount)
