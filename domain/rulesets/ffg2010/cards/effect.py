"""What every ability and event has: the things that it can be aimed at, and what it then does."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.board.grid import ALL, Area, walk
from civlog.domain.rulesets.ffg2010.box import Ability
from civlog.domain.rulesets.ffg2010.cards.pending import Pending
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World


class Effect(Struct, frozen=True):
    """One card's effect, in the hands of one seat."""

    name: ClassVar[str]
    rule: ClassVar[str]
    """What it needs, for a refusal. `{amount}` and `{range}` stand for the card's numbers."""
    ordered_words: ClassVar[int] = 2
    """The arguments after this many may be written in any order."""
    before_play_only: ClassVar[bool] = False

    player: Player
    card: str
    ability: Ability
    answering: Pending | None = None

    @property
    def game(self) -> World:
        return self.player.game

    @property
    def rivals(self) -> list[Player]:
        return [self.game.player(seat) for seat in self.game.rivals_of(self.player.seat)]

    @property
    def reach(self) -> Area:
        """No effect crosses a face-down tile."""
        if not self.ability.range:
            return ALL
        presence, revealed = self.player.presence, self.game.land.revealed
        return presence | walk(presence, self.ability.range, revealed) & revealed

    def aims(self) -> Iterable[Action]:
        """Every legal list of arguments. These must depend only on what is public."""
        return [()]

    def targets(self, *aim: str) -> Iterable[int | None]:
        """The seats whose figures, cities or civilization it touches."""
        return ()

    def apply(self, *aim: str) -> None:
        raise NotImplementedError
