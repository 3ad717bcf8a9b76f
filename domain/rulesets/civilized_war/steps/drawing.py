"""Phase 9: trade cards are drawn, and bought from the ninth stack."""

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Step
from civlog.domain.rulesets.civilized_war.box import STACKS, plural, title
from civlog.domain.rulesets.civilized_war.cards import draw_card, layers
from civlog.domain.rulesets.civilized_war.steps.asking import Choice
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.text import listed


class DrawCards(Step[World], frozen=True):
    name = "draw-cards"
    seat: int

    def run(self, game: World) -> None:
        nation = game.nations[self.seat]
        stacks = STACKS[: len(nation.cities)]
        if drawn := [face for stack in stacks if (face := draw_card(game, nation, stack))]:
            game.tell("{who} draws {cards}", who=nation, cards=plural(len(drawn), "trade card"))
            game.tell("Drawn: {cards}", (self.seat,), cards=listed(map(title, drawn)))
        if nation.treasury >= game.box.basics.ninth_stack_price:
            game.then(BuyCard(self.seat))


class BuyCard(Choice, frozen=True):
    name = "buy-card"

    def build_menu(self, game: World) -> Menu:
        can_pay = game.nations[self.seat].treasury >= game.box.basics.ninth_stack_price
        return Menu().add("done").add("draw") if can_pay and layers(game, STACKS[-1]) else Menu()

    def why_not(self, game: World, action: Action) -> str | None:
        price = game.box.basics.ninth_stack_price
        return f"'draw' buys the top card of stack 9 for {price} from the treasury; or 'done'"

    def on_draw(self, game: World) -> None:
        nation = game.nations[self.seat]
        nation.spend(game.box.basics.ninth_stack_price)
        game.tell("{who} buys a card from stack 9", who=nation)
        game.tell("Drawn: {cards}", (self.seat,), cards=title(draw_card(game, nation, STACKS[-1])))
        game.then(self)
