"""Steps 14, 27, 34 and 35: an action for each city, and what a seat may buy in between."""

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.ffg2010 import zones
from civlog.domain.rulesets.ffg2010.box import Power, title
from civlog.domain.rulesets.ffg2010.grid import Square, squares
from civlog.domain.rulesets.ffg2010.player import City, Player
from civlog.domain.rulesets.ffg2010.steps.culture import advance, can_advance, next_step_price
from civlog.domain.rulesets.ffg2010.steps.production import (
    build,
    offer_builds,
    price_list,
    why_not_build,
)
from civlog.domain.rulesets.ffg2010.world import World


def begin_management(player: Player) -> "ManageCities":
    acting = [city for city in player.cities if player.government.capital_acts or not city.capital]
    return ManageCities(player.seat, " ".join(city.square for city in acting), "", 0)


def resource_squares(player: Player, city: City) -> dict[str, Square]:
    """Each resource that the city could harvest, and the icon that it would use up."""
    game = player.game
    reach = player.worked if player.government.shared_harvest else city.worked & ~player.enemies
    icons, used = game.structures.icons, player.used
    return {
        icons[square].resource: square
        for square in squares(reach & game.structures.resources)
        if square not in used
    }


def coins_for_sale(player: Player) -> list[str]:
    return [
        tech
        for tech in player.science.coin_sellers
        if (price := player.game.box.techs[tech].coin_price)
        and getattr(player, price[0]) >= price[1]
        and tech not in player.used
        and player.has_room_for_coin(tech)
    ]


def _why_no_action(player: Player, square: str) -> str:
    city = player.game.cities.get(square)
    if city is None or city.seat != player.seat:
        return f"name the city first: {player} has none on {square!r}"
    if city.capital and not player.government.capital_acts:
        return "in Anarchy the capital has no action"
    return f"the city on {square} has no action left this turn"


class ManageCities(Question[World], frozen=True):
    name = "manage-cities"
    idle: str
    """The squares of the cities that have yet to act."""
    splitting: str
    """The city that has just built and may, by Engineering, build again with `spare`."""
    spare: int

    def is_needed(self, game: World) -> bool:
        return bool(self.idle) or len(self.options(game)) > 1

    def _budgets(self, player: Player) -> dict[Square, int]:
        cities = player.game.cities
        budgets = {square: player.production_of(cities[square]) for square in self.idle.split()}
        return budgets | {self.splitting: self.spare} if self.splitting else budgets

    def options(self, game: World) -> Menu:
        player, menu = game.player(self.seat), Menu()
        if budgets := self._budgets(player):
            offer_builds(menu, player, [(game.cities[s], left) for s, left in budgets.items()])
        for square in self.idle.split():
            menu.add("arts", square)
            resources = sorted(resource_squares(player, game.cities[square]))
            menu.add_each(("harvest", square), [r for r in resources if game.find(zones.MARKET, r)])
        if can_advance(player):
            menu.add("advance")
        menu.add_each(("invest",), coins_for_sale(player))
        return menu if self.idle else menu.add("done")

    def why_not(self, game: World, action: Action) -> str | None:
        player = game.player(self.seat)
        match action:
            case ("build", square, item, *rest) if square in (budgets := self._budgets(player)):
                return why_not_build(player, game.cities[square], budgets[square], item, (*rest,))
            case ("build" | "arts" | "harvest", square, *_) if square not in self.idle.split():
                return _why_no_action(player, square)
            case ("harvest", square, resource) if resource in game.box.resources:
                if resource in resource_squares(player, game.cities[square]):
                    return f"the market has no {resource} left"
                return (
                    f"{square} has no {resource} to harvest; an icon yields once a turn, "
                    "and not while it is blockaded or built on"
                )
            case ("advance",):
                price = next_step_price(player)
                return (
                    f"the next step costs {price.culture} culture and {price.trade} trade; "
                    f"{player} has {player.culture} and {player.trade}"
                )
            case ("invest", tech) if tech in player.science.coin_sellers:
                currency, amount = game.box.techs[tech].coin_price or ("", 0)
                most = game.box.basics.coins_per_tech
                return f"{title(tech)} sells one coin a turn for {amount} {currency}, up to {most}"
            case ("invest", _):
                sellers = [title(name) for name, tech in game.box.techs.items() if tech.coin_price]
                return f"only {' and '.join(sellers)} sell coins, to a seat that knows them"
            case ("done",):
                return f"each city takes an action, and {self.idle.split()[0]} has not"
        return None

    def _go_on(self, game: World, acted: Square = "", splitting: str = "", spare: int = 0) -> None:
        idle = " ".join(square for square in self.idle.split() if square != acted)
        game.then(ManageCities(self.seat, idle, splitting, spare))

    def on_build(self, game: World, city: Square, item: str, *rest: str) -> str:
        player = game.player(self.seat)
        rushed = int(rest[-1]) if "rush" in rest else 0
        square = rest[0] if rest and rest[0] != "rush" else None
        if city == self.splitting:
            player.use(Power.SPLIT_PRODUCTION)
        splits = player.can(Power.SPLIT_PRODUCTION) and Power.SPLIT_PRODUCTION not in player.used
        spare = self._budgets(player)[city] + rushed - price_list(player)[item] if splits else 0
        kind = build(player, game.cities[city], item, square, rushed)
        self._go_on(game, city, city if splits else "", spare)
        return kind

    def on_arts(self, game: World, city: Square) -> str:
        player = game.player(self.seat)
        culture = player.arts_of(game.cities[city])
        player.culture += culture
        game.tell("{who} devotes {city} to the arts: {n} culture", who=player, city=city, n=culture)
        self._go_on(game, city)
        return "ArtsDevoted"

    def on_harvest(self, game: World, city: Square, resource: str) -> str:
        player = game.player(self.seat)
        player.use(resource_squares(player, game.cities[city])[resource])
        game.move(game.take(zones.MARKET, resource), player.names.tokens)
        game.tell("{who} harvests {resource} in {city}", who=player, resource=resource, city=city)
        self._go_on(game, city)
        return "ResourceHarvested"

    def on_advance(self, game: World) -> str:
        advance(game.player(self.seat))
        self._go_on(game)
        return "CultureAdvanced"

    def on_invest(self, game: World, tech: str) -> str:
        player = game.player(self.seat)
        currency, amount = game.box.techs[tech].coin_price or ("", 0)
        setattr(player, currency, getattr(player, currency) - amount)
        player.use(tech)
        game.tell("{who} pays {amount} {currency}", who=player, amount=amount, currency=currency)
        player.add_coin(tech)
        self._go_on(game)
        return "CoinBought"

    def on_done(self, game: World) -> str:
        game.tell("{who} ends its city management", who=game.player(self.seat))
        return "ManagementEnded"
