"""What every question of this game shares."""

from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.civilized_war.atlas import ABBREVIATIONS
from civlog.domain.rulesets.civilized_war.corrections import MOST_TOKENS
from civlog.domain.rulesets.civilized_war.world import World

NUMBERS: Final = tuple(map(str, range(MOST_TOKENS + 1)))


def numbers(low: int, high: int) -> tuple[str, ...]:
    return NUMBERS[low : max(low, high + 1)]


class Choice(Question[World], frozen=True):
    """With only one answer it is played without asking, and with none it is skipped."""

    def choices(self, game: World) -> Menu:
        raise NotImplementedError

    def turns_on_hand(self, game: World) -> bool:
        """Whether hidden cards could give the seat a choice, so that it is asked in any case."""
        return False

    def is_needed(self, game: World) -> bool:
        menu = self.choices(game)
        game.last_menu = self, menu
        return len(menu) > 1 or self.turns_on_hand(game)

    def options(self, game: World) -> Menu:
        step, menu = game.last_menu
        return menu if step == self else self.choices(game)

    def run(self, game: World) -> None:
        if menu := self.options(game):
            self.answer(game, menu[0])

    def tidy(self, action: Action) -> Action:
        """An area may go by its first three letters."""
        return (action[0], *(ABBREVIATIONS.get(word, word) for word in action[1:]))

    def on_pass(self, game: World) -> str:
        return "Passed"

    def on_done(self, game: World) -> str:
        return "Finished"
