"""`[battle]`: a battle that is about to begin, or under way."""

import random
from itertools import count
from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.engine.randomness import FastLuck
from civlog.domain.rulesets.ffg2010.board.grid import Square, contains
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.scenario import pieces
from civlog.domain.rulesets.ffg2010.scenario.figures import join_group
from civlog.domain.rulesets.ffg2010.scenario.pieces import (
    SEEN,
    Dealer,
    filled,
    read_square,
    write_piece,
    write_zone,
)
from civlog.domain.rulesets.ffg2010.scenario.turn import Now
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import FRONT, SIDE, WALLED, WOUNDS
from civlog.domain.rulesets.ffg2010.state.counters import SeatTech
from civlog.domain.rulesets.ffg2010.steps.combat.aftermath import EndBattle
from civlog.domain.rulesets.ffg2010.steps.combat.battle import (
    AfterPlay,
    ConsultOracle,
    Muster,
    PlayUnit,
    begin_battle,
)
from civlog.domain.rulesets.ffg2010.steps.combat.battlefield import OTHER, Side, open_battle
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.table import MAIN_LANE

_KEYS: Final = ("square", "armies", "to_play", "has_played", "fronts_opened", "used", *OTHER)
_UNITS: Final = ("hand", "fronts", "killed")
_MOST_FRONTS: Final = 99


def read_forces(dealer: Dealer, battle: Entry, now: Now) -> None:
    """The seat to move attacks, and the square says whom."""
    if not battle.given:
        return
    game, attacker = dealer.game, dealer.game.player(now.seat)
    battle.only(*_KEYS)
    if now.phase not in ("movement", "city-management"):
        raise battle.refusal("a battle is fought in movement or city-management")
    square = read_square(battle["square"])
    target, defender = _target(dealer, attacker, square, battle["square"])
    open_battle(attacker, game.player(defender), square, target)
    for _ in range(battle["armies"].number(1, attacker.science.stacking, default=1)):
        army = dealer.take(battle["armies"], attacker.names.supply, "army", zones.ATTACKERS)
        if now.phase == "movement":
            join_group(game, battle["armies"], army)

    fronts: list[int] = []
    for role in OTHER:
        _read_side(dealer, Side(game, role), battle[role].only(*_UNITS, "bonus"), fronts)
    last = max(fronts, default=0)
    game.fronts_opened = battle["fronts_opened"].number(last, _MOST_FRONTS, last)
    _read_used(game, battle["used"])


def _target(dealer: Dealer, attacker: Player, square: Square, entry: Entry) -> tuple[str, int]:
    game = attacker.game
    if contains(dealer.villages, square):
        return "village", game.left_of(attacker.seat)
    if (city := game.cities.get(square)) and city.seat != attacker.seat:
        if not attacker.government.attacks_cities:
            raise entry.refusal(f"{attacker}'s government may not attack cities")
        return "capital" if city.capital else "city", city.seat
    if contains(attacker.enemies, square) and game.find(square, "army"):
        return "figures", game.occupier(square) or 0
    raise entry.refusal(
        f"{attacker}, the seat to move, finds no village, rival city or rival army on {square}"
    )


def _read_side(dealer: Dealer, side: Side, section: Entry, fronts: list[int]) -> None:
    game, units = side.game, pieces.units(side.game)
    for entry in section["hand"].each():
        name, marks = entry.marked(SEEN)
        dealer.deal(name, pieces.units(game, by_lot=True), "unit", side.hand, marks)
    for entry in section["killed"].each():
        dealer.deal(entry, units, "unit card", zones.fallen(side.role), {})
    for entry in section["fronts"].each():
        name, marks = entry.marked("front N", "wounds N")
        free = next(number for number in count(1) if number not in fronts)
        front = marks["front"].number(1, _MOST_FRONTS) if "front" in marks else free
        if front in fronts:
            raise entry.refusal(f"front {front} has a unit already, and a clash leaves one at most")
        fronts.append(front)
        deck, face = units[name.name(units, "unit card")]
        unit, strength = dealer.take(entry, deck, face, zones.FRONTS), side.strength_of(face)
        wounds = marks["wounds"].number() if "wounds" in marks else 0
        if wounds >= strength:
            raise entry.refusal(f"{wounds} wounds kill a unit of strength {strength}")
        SIDE.set(game, unit, side.role)
        FRONT.set(game, unit, f"front-{front}")
        WOUNDS.set(game, unit, wounds)


def _read_used(game: World, used: Entry) -> None:
    known = {
        f"{side.role}-{tech}": SeatTech(side.seat, tech)
        for side in (Side(game, role) for role in OTHER)
        for tech in sorted(side.player.science.known)
    }
    game.used_in_battle = tuple(known[entry.name(known, "side's tech")] for entry in used.each())


def begin(game: World, battle: Entry) -> None:
    """What the file doesn't say is taken from the rules, which begin the battle on a copy."""
    if not battle.given:
        return
    sides = [Side(game, role) for role in OTHER]
    undealt = [side for side in sides if not any(battle[side.role][k].given for k in _UNITS)]
    rules = World(game.table.copy(), game.luck if undealt else FastLuck(random.Random(0)))
    attacker, defender = (rules.player(side.player.seat) for side in sides)
    begin_battle(attacker, defender, game.battle_square, game.battle_target)

    if city := game.cities.get(game.battle_square):
        WALLED.set(game, city.marker, WALLED.of(rules, city.marker))
    for side in undealt:
        if side.barbarian:
            game.next_steps += [step for step in rules.next_steps if step[0] == Muster.name]
        else:
            game.shuffle(side.player.names.forces)
        for unit in rules.pieces_in(side.hand):
            game.move(unit, side.hand)
    bonuses = {role: Side(rules, role).bonus for role in OTHER}
    if any(battle[role]["bonus"].given for role in OTHER):
        bonuses = {role: battle[role]["bonus"].number(default=0) for role in OTHER}
    for role, bonus in bonuses.items():
        Side(game, role).bonus = bonus - min(bonuses.values())
    ConsultOracle().run(game)

    first = next(str(step[2]) for step in rules.next_steps if step[0] == PlayUnit.name)
    side = Side(game, battle["to_play"].name(OTHER, "side", default=first))
    question = AfterPlay if battle["has_played"].flag() else PlayUnit
    game.then(question(side.player.seat, side.role), EndBattle())


def write_battle(game: World) -> dict[str, Any]:
    if not game.battle_square:
        return {}
    steps = reversed(game.table.agenda.get(MAIN_LANE, ()))
    turn = next((step for step in steps if step[0] in (PlayUnit.name, AfterPlay.name)), None)
    roles = {Side(game, role).seat: role for role in OTHER}
    return filled(
        {
            "square": game.battle_square,
            "armies": len(game.pieces_in(zones.ATTACKERS)),
            "to_play": turn and turn[2],
            "has_played": turn and turn[0] == AfterPlay.name,
            "fronts_opened": game.fronts_opened,
            "used": [f"{roles[seat]} {tech}" for seat, tech in game.used_in_battle],
            **{role: _write_side(Side(game, role)) for role in OTHER},
        }
    )


def _write_side(side: Side) -> dict[str, Any]:
    """Even an empty hand and a bonus of 0, which the rules would otherwise supply."""
    game = side.game
    fronts = [write_piece(game, unit) for _, unit in sorted(side.fronts.items())]
    return {
        "hand": write_zone(game, side.hand),
        **filled({"fronts": fronts, "killed": write_zone(game, zones.fallen(side.role))}),
        "bonus": side.bonus,
    }
