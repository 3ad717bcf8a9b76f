"""Phase 11: civilization cards are chosen and paid for together, and hands are cut down."""

from civlog.domain.actions import Action, Menu
from civlog.domain.rulesets.civilized_war.advances import obstacle, on_offer, price
from civlog.domain.rulesets.civilized_war.box import counted, title
from civlog.domain.rulesets.civilized_war.cards import (
    DISCARDS,
    WORTH,
    move_cards,
    sets_in,
    worth,
)
from civlog.domain.rulesets.civilized_war.nation import Nation
from civlog.domain.rulesets.civilized_war.notation import ADVANCES_GAINED, FINISHED
from civlog.domain.rulesets.civilized_war.steps.asking import Choice, numbers
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.text import listed


def owed(game: World, nation: Nation) -> int:
    """For the cards chosen so far, after the sets laid down so far."""
    prices = sum(price(game, nation, advance) for advance in game.chosen)
    return max(0, prices - worth(game.laid_down))


class Acquire(Choice, frozen=True):
    name = "acquire"

    def _budget(self, game: World, hand_worth: int) -> int:
        nation = game.nations[self.seat]
        return nation.treasury + hand_worth - owed(game, nation)

    def _within(self, game: World, hand_worth: int) -> list[str]:
        budget = self._budget(game, hand_worth)
        prices = on_offer(game, game.nations[self.seat], game.chosen)
        return [name for name, cost in prices.items() if cost <= budget]

    def turns_on_hand(self, game: World) -> bool:
        """No hand is worth more than if it were all Gold."""
        size = game.nations[self.seat].hand_size
        return bool(size and self._within(game, size * size * WORTH["gold"]))

    def build_menu(self, game: World) -> Menu:
        nation = game.nations[self.seat]
        if not (nation.hand_size or nation.treasury or nation.advances):
            return Menu()
        affordable = self._within(game, worth(sets_in(game, nation.hand)))
        return Menu().add("done").add_each(("buy",), affordable)

    def why_not(self, game: World, action: Action) -> str | None:
        nation, advance = game.nations[self.seat], "-".join(action[1:])
        if action[0] != "buy":
            return None
        if advance not in game.box.advances:
            return f"the cards on offer: {listed(on_offer(game, nation, game.chosen))}"
        return obstacle(game, nation, advance, game.chosen) or (
            f"{title(advance)} costs {price(game, nation, advance)} after credits, and your sets "
            f"and treasury leave {self._budget(game, worth(sets_in(game, nation.hand)))}"
        )

    def on_buy(self, game: World, advance: str) -> None:
        game.chosen += (advance,)
        game.tell("{who} chooses {card}", who=game.nations[self.seat], card=title(advance))
        game.then(self)

    def on_done(self, game: World) -> str:
        if game.chosen:
            game.then(Pay(self.seat))
        return FINISHED


class Pay(Choice, frozen=True):
    """Sets first; the treasury then pays exactly what is left."""

    name = "pay"

    def turns_on_hand(self, game: World) -> bool:
        nation = game.nations[self.seat]
        return bool(nation.hand_size and owed(game, nation))

    def build_menu(self, game: World) -> Menu:
        menu, nation = Menu(), game.nations[self.seat]
        if (due := owed(game, nation)) <= nation.treasury:
            menu.add("pay")
        if due:
            for commodity, count in sets_in(game, nation.hand).items():
                menu.add_each(("spend", commodity), numbers(1, count))
        # In a table dealt anew from one seat's view, a rival's hand may fall short.
        return menu or menu.add("cancel")

    def why_not(self, game: World, action: Action) -> str | None:
        nation = game.nations[self.seat]
        return (
            f"{owed(game, nation)} is owed: 'spend COMMODITY N' from your hand, then 'pay' the "
            f"rest from the treasury, which holds {nation.treasury}"
        )

    def on_spend(self, game: World, commodity: str, count: int) -> None:
        nation, cards = game.nations[self.seat], [commodity] * count
        move_cards(game, cards, nation.hand, DISCARDS)
        game.laid_down.add(commodity, len(cards))
        game.tell("{who} spends {cards}", who=nation, cards=listed(counted(cards)))
        game.then(self)

    def on_pay(self, game: World) -> str:
        nation, chosen = game.nations[self.seat], game.chosen
        due = owed(game, nation)
        nation.spend(due)
        nation.learn(chosen)
        cards = listed(map(title, chosen))
        game.tell(
            "{who} gains {cards}, with {due} from its treasury", who=nation, cards=cards, due=due
        )
        self._clear(game)
        return ADVANCES_GAINED

    def on_cancel(self, game: World) -> None:
        game.tell("{who} can't pay, and gains nothing", who=game.nations[self.seat])
        self._clear(game)

    def _clear(self, game: World) -> None:
        game.chosen = ()
        game.laid_down.wipe()


class Discard(Choice, frozen=True):
    """It follows the showing of calamities, as the size of a hand would otherwise betray one."""

    name = "discard"

    def turns_on_hand(self, game: World) -> bool:
        return game.nations[self.seat].hand_size > game.box.basics.hand_limit

    def build_menu(self, game: World) -> Menu:
        hand = game.nations[self.seat].hand
        return Menu().add_each(
            ("discard",), game.faces_in(hand) if self.turns_on_hand(game) else ()
        )

    def why_not(self, game: World, action: Action) -> str | None:
        return f"a seat keeps {game.box.basics.hand_limit} commodity cards: 'discard' one of yours"

    def on_discard(self, game: World, commodity: str) -> None:
        nation = game.nations[self.seat]
        move_cards(game, [commodity], nation.hand, DISCARDS)
        game.tell("{who} discards {card}", who=nation, card=title(commodity))
        game.then(self)
