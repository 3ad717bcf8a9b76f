"""Action 8, and the choice of History's Judgement."""

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Choice
from civlog.domain.rulesets.golden_ages.box import ERAS
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.world import World


def start_golden_age(player: Player) -> None:
    game = player.game
    player.in_golden_age = True
    game.tell("{who} starts a Golden Age", who=player)
    if not game.first_golden_age:
        game.first_golden_age = player.seat
        game.then(ChooseJudgement(player.seat))
        if game.era == ERAS:
            game.tell("Each other seat has one more turn")


class ChooseJudgement(Choice[World], frozen=True):
    name = "choose-judgement"

    def choices(self, game: World) -> Menu:
        return Menu().add_each(("judge",), game.faces(names.JUDGEMENTS))

    def why_not(self, game: World, action: Action) -> str | None:
        rule = f"the face-up Judgements: {', '.join(game.faces(names.JUDGEMENTS))}"
        return rule if action[0] == "judge" else None

    def on_judge(self, game: World, judgement: str) -> None:
        game.move(game.take(names.JUDGEMENTS, judgement), names.CHOSEN_JUDGEMENT)
        who = game.player(self.seat)
        game.tell("{who} chooses the Judgement of {card}", who=who, card=judgement)
