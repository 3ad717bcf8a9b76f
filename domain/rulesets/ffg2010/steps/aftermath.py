"""Steps 63 to 69: who won a battle, and what it costs each side."""

from collections.abc import Iterable

from civlog.domain.agenda import Step
from civlog.domain.rulesets.ffg2010 import zones
from civlog.domain.rulesets.ffg2010.box import Power, one
from civlog.domain.rulesets.ffg2010.grid import Square
from civlog.domain.rulesets.ffg2010.player import City, Player
from civlog.domain.rulesets.ffg2010.steps.battlefield import (
    ATTACKER,
    COUNTERS,
    DEFENDER,
    TARGET,
    Side,
    unit_type,
)
from civlog.domain.rulesets.ffg2010.steps.culture import gain_person
from civlog.domain.rulesets.ffg2010.steps.spoils import LootCity, LootFigures
from civlog.domain.rulesets.ffg2010.steps.structures import remove_structure, structures_in
from civlog.domain.rulesets.ffg2010.steps.victory import declare_victory
from civlog.domain.rulesets.ffg2010.world import World


class EndBattle(Step[World], frozen=True):
    name = "end-battle"

    def run(self, game: World) -> None:
        attacker, defender = Side(game, ATTACKER), Side(game, DEFENDER)
        winner = attacker if attacker.total > defender.total else defender
        loser = winner.opponent
        game.tell("{who} wins the battle, {a} to {b}", who=winner, a=winner.total, b=loser.total)

        lost_armies = len(winner.fallen) // game.box.combat.units_per_lost_army
        send_home(winner.player, winner.armies[1:][:lost_armies])
        send_home(loser.player, loser.figures)
        for side in (attacker, defender):
            _return_units(side)
        square, target = attacker.square, game.word(TARGET)
        for figure in attacker.figures:
            game.move(figure, square)
        for counter in COUNTERS:
            game.set(counter, None)
        if winner.barbarian:
            return
        _coin_for_victory(winner.player)
        if winner is defender or target == "figures":
            game.then(LootFigures(winner.player.seat, loser.player.seat))
        elif target == "village":
            take_token(winner.player, square, "village")
        elif target == "city":
            _destroy(loser.player, game.cities[square])
            game.then(LootCity(winner.player.seat, loser.player.seat))
        else:
            declare_victory(game, "military", [winner.player.seat])


def withdraw(game: World, unit: str, zone: str) -> None:
    for attribute in ("side", "front", "wounds"):
        game.set_attribute(unit, attribute, None)
    game.move(unit, zone)


def _return_units(side: Side) -> None:
    game = side.game
    for unit in side.fallen:
        game.move(unit, zones.discards(unit_type(game.face(unit))))
    for unit in side.fronts.values():
        home = zones.discards(unit_type(game.face(unit)))
        withdraw(game, unit, home if side.barbarian else side.player.names.forces)


def send_home(owner: Player, figures: Iterable[str]) -> None:
    game = owner.game
    for figure in figures:
        game.set_attribute(figure, "moved", None)
        game.move(figure, owner.names.supply)
        game.tell("{who} loses {figure}", who=owner, figure=one(game.face(figure)))


def _coin_for_victory(player: Player) -> None:
    for tech in sorted(player.science.known):
        earns = Power.COIN_FOR_VICTORY in player.game.box.techs[tech].powers
        if earns and tech not in player.used and player.has_room_for_coin(tech):
            player.use(tech)
            player.add_coin(tech)


def take_token(player: Player, square: Square, kind: str) -> None:
    game = player.game
    token = game.on_map(kind)[square]
    game.tell("{who} takes the {kind} on {square}", who=player, kind=kind, square=square)
    if game.face(token) == "great-person":
        game.reveal(token)
        game.move(token, zones.OUT_OF_GAME)
        gain_person(player)
    else:
        game.move(token, player.names.tokens)
        game.tell("It holds {resource}", (player.seat,), resource=game.face(token))


def _destroy(owner: Player, city: City) -> None:
    game = owner.game
    game.tell("{who}'s city on {square} is destroyed", who=owner, square=city.square)
    for structure in structures_in(game, city.outskirts):
        remove_structure(game, structure)
    for attribute in ("walls", "gathers"):
        game.set_attribute(city.marker, attribute, None)
    game.move(city.marker, owner.names.supply)
