"""A quick score of how well each seat stands. Only differences between seats matter.

A seat's score is its economy, and a soft maximum of its four ways to win. The weights are rounded
from a logistic fit to 1,100 games between two heuristic bots, so a point is about one of log-odds.
"""

import math
from typing import Final

from civlog.domain.rulesets.ffg2010.bot.figures.travel import steps_between
from civlog.domain.rulesets.ffg2010.bot.military import odds
from civlog.domain.rulesets.ffg2010.box import Power
from civlog.domain.rulesets.ffg2010.player import City, Player
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import OWNER, SIDE
from civlog.domain.rulesets.ffg2010.steps.combat.battlefield import OTHER, Side
from civlog.domain.rulesets.ffg2010.steps.victory import progress
from civlog.domain.rulesets.ffg2010.world import World

WON: Final = 100.0
_HOPELESS_LEAD: Final = -20
_SURE_LEAD: Final = 6
_LARGEST_HOST: Final = 4


class _Standing:
    def __init__(self, player: Player) -> None:
        game, self.player = player.game, player
        self.armies: list[str] = []
        self.scouts = 0
        units = [*game.pieces_in(player.names.forces)]
        stacks = [*player.stacks.items()]
        if game.battle_square:
            for side in (Side(game, role) for role in OTHER):
                if side.player is player and not side.barbarian:
                    fronts = game.pieces_in(zones.FRONTS)
                    units += game.pieces_in(side.hand)
                    units += [unit for unit in fronts if SIDE.of(game, unit) == side.role]
            attackers = game.pieces_in(zones.ATTACKERS)
            own = tuple(f for f in attackers if OWNER.of(game, f) == player.seat)
            stacks.append((game.battle_square, own))
        for square, stack in stacks:
            armies = [square for figure in stack if game.face(figure) == "army"]
            self.armies += armies
            self.scouts += len(stack) - len(armies)
        self.units = len(units)
        self.unit = sum(player.strength_of(game.face(unit)) for unit in units) / max(self.units, 1)
        self.hand, self.bonus = player.battle_hand_size, player.combat_bonus

    def host(self, extra_cards: int, extra_bonus: int = 0) -> odds.Host:
        cards = min(self.units, self.hand + extra_cards)
        return odds.Host(cards, self.unit, self.bonus + extra_bonus)


def _economy(standing: _Standing) -> float:
    player, game, host = standing.player, standing.player.game, standing.host(1)
    return (
        0.04 * sum(map(player.production_of, player.cities))
        + 0.17 * len(player.cities)
        + 0.11 * len(player.science.known)
        + 0.016 * player.trade
        + 0.035 * (host.cards * host.strength + host.bonus)
        + 0.06 * len(game.pieces_in(player.names.tokens))
        + 0.09 * standing.scouts
        + 0.22 * (player.outskirts & game.structures.wonders).bit_count()
    )


def _by_culture(player: Player) -> float:
    track = player.game.box.track
    price = sum(track.band_of(step + 1)[1].culture for step in range(player.track, track.length))
    arts = sum(map(player.arts_of, player.cities))
    return 2.9 + 2.2 * math.log(1 + max(0, arts)) - 0.073 * max(0, price - player.culture)


def _by_coins(player: Player, share: float) -> float:
    """Room for a coin counts too: for less, where it takes a battle to fill."""
    game, score = player.game, 10.4 * share - 2.5
    for card in game.pieces_in(player.names.pyramid):
        tech, abilities = (
            game.box.techs[game.face(card)],
            game.box.abilities.get(game.face(card), ()),
        )
        room = game.box.basics.coins_per_tech - game.coins_on(card)
        if Power.COIN_FOR_VICTORY in tech.powers:
            score += 0.11 * room
        elif tech.coin_price or any(ability.effect == "coin" for ability in abilities):
            score += 0.32 * room
    return score


def _by_conquest(standing: _Standing, capital: City, rival: _Standing) -> float:
    player, combat, armies = standing.player, standing.player.game.box.combat, standing.armies
    if not (armies and player.government.attacks_cities):
        return -math.inf
    walled = capital.walled and not player.can(Power.BREACH_WALLS)
    garrison = rival.host(combat.hand_in_city, combat.capital_bonus + combat.walls_bonus * walled)
    stack = min(len(armies), player.science.stacking)
    lead = odds.lead(standing.host(combat.hand_per_extra_army * (stack - 1)), garrison)
    march = min(steps_between(army, capital.square) for army in armies) / player.science.speed
    return (
        1.6
        + 0.14 * max(_HOPELESS_LEAD, min(lead, _SURE_LEAD))
        + 0.82 * min(len(armies), _LARGEST_HOST)
        - 0.61 * march
    )


def _strength(standing: _Standing, standings: dict[int, _Standing]) -> float:
    player = standing.player
    _, techs, coins = map(float, progress(player))
    income = min(player.income, player.game.box.basics.max_trade)
    ways = [_by_culture(player), 8.6 * techs + 0.014 * income - 2, _by_coins(player, coins)]
    capitals = [c for c in player.game.cities.values() if c.capital and c.seat != player.seat]
    conquests = [_by_conquest(standing, city, standings[city.seat]) for city in capitals]
    ways.append(max(conquests, default=-math.inf))
    best = max(ways)
    return _economy(standing) + best + math.log(sum(math.exp(way - best) for way in ways))


def strengths(game: World) -> list[float]:
    winners = game.table.result.winners if game.table.result else ()
    standings = {seat: _Standing(game.player(seat)) for seat in game.seats}
    return [_strength(own, standings) + WON * (seat in winners) for seat, own in standings.items()]
