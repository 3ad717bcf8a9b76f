"""Phase 1: tax, and the revolts of cities that aren't paid for."""

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Step
from civlog.domain.rulesets.civilized_war.box import plural
from civlog.domain.rulesets.civilized_war.notation import CITY_DESTROYED, CITY_REVOLTED
from civlog.domain.rulesets.civilized_war.steps.asking import Choice
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.text import listed


class Tax(Choice, frozen=True):
    name = "tax"

    def build_menu(self, game: World) -> Menu:
        nation, basics = game.nations[self.seat], game.box.basics
        rates = basics.coinage_taxes if nation.knows("coinage") else (basics.tax,)
        return Menu().add_each(("tax",), [str(rate) for rate in rates if nation.cities])

    def why_not(self, game: World, action: Action) -> str | None:
        rates = listed(map(str, game.box.basics.coinage_taxes))
        return f"Coinage sets one tax for all cities, out of: {rates}"

    def on_tax(self, game: World, rate: int) -> None:
        nation = game.nations[self.seat]
        paid = min(nation.stock, rate * len(nation.cities))
        nation.collect(paid)
        game.tell("{who} collects {tax} in tax", who=nation, tax=paid)
        if unpaid := len(nation.cities) - paid // rate:
            nation.unpaid_cities = unpaid
            game.tell("{who} has {cities} in revolt", who=nation, cities=plural(unpaid, "city"))


class Revolts(Step[World], frozen=True):
    """One city at a time, to the rival with most stock that still has a city to swap in."""

    name = "revolts"

    def run(self, game: World) -> None:
        if victim := next((seat for seat, n in game.nations.items() if n.unpaid_cities), None):
            game.nations[victim].unpaid_cities -= 1
            rivals = [seat for seat in game.most_first(lambda n: n.stock) if seat != victim]
            taker = next((seat for seat in rivals if game.nations[seat].cities_in_stock), rivals[0])
            game.then(TakeRevolt(taker, victim), self)


class TakeRevolt(Choice, frozen=True):
    name = "take-revolt"
    victim: int

    def build_menu(self, game: World) -> Menu:
        verb = "seize" if game.nations[self.seat].cities_in_stock else "destroy"
        return Menu().add_each((verb,), game.nations[self.victim].cities)

    def why_not(self, game: World, action: Action) -> str | None:
        victim = game.nations[self.victim]
        return f"{self.options(game)[0][0]} one of {victim}'s cities: {listed(victim.cities)}"

    def on_seize(self, game: World, area: str) -> str:
        game.hand_over_city(area, game.nations[self.seat])
        return CITY_REVOLTED

    def on_destroy(self, game: World, area: str) -> str:
        game.destroy_city(area)
        return CITY_DESTROYED
