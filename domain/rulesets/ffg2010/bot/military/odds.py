"""Rough odds of a battle, from what the table shows."""

import math
from typing import Final

from msgspec import Struct

from civlog.domain.rulesets.ffg2010.board.grid import Square
from civlog.domain.rulesets.ffg2010.box import Box, Power
from civlog.domain.rulesets.ffg2010.player import City, Player

QUALITY: Final = 0.8
"""The stronger unit of a clash tends to survive it, so its lead counts nearly twice."""
SPREAD: Final = 1.8
"""The lead in strength that makes a win e times as likely as a loss."""
INITIATIVE: Final = 0.5
"""The attacker answers each front and so picks the trumps, though it loses ties."""


class Host(Struct, frozen=True):
    """One side of a battle that may be fought."""

    cards: int
    strength: float
    """Of the average card."""
    bonus: int


UNARMED: Final = Host(0, 0, 0)


def average_card(box: Box, unit: str) -> float:
    cards = box.units[unit].cards
    return sum(int(base) * copies for base, copies in cards.items()) / sum(cards.values())


def fresh_strength(player: Player, unit: str) -> float:
    """What a card from this deck is expected to be worth at the seat's rank."""
    return average_card(player.game.box, unit) + player.strength_bonus(unit)


def unit_count(player: Player) -> int:
    return len(player.game.pieces_in(player.names.forces))


def average_strength(player: Player) -> float:
    game = player.game
    faces = [game.face(card) for card in game.pieces_in(player.names.forces)]
    if faces and all(faces):
        return sum(map(player.strength_of, faces)) / len(faces)
    # A rival's cards are hidden, and it will have favoured its best type.
    types = [fresh_strength(player, unit) for unit in player.science.ranks]
    return (max(types) + sum(types) / len(types)) / 2


def armies_on(player: Player, square: Square) -> int:
    return sum([player.game.face(figure) == "army" for figure in player.stacks.get(square, ())])


def hand_size(player: Player, armies: int) -> int:
    return player.battle_hand_size + player.game.box.combat.hand_per_extra_army * (armies - 1)


def field_host(player: Player, armies: int) -> Host:
    cards = min(hand_size(player, armies), unit_count(player))
    return Host(cards, average_strength(player), player.combat_bonus)


def garrison_size(player: Player) -> int:
    return player.battle_hand_size + player.game.box.combat.hand_in_city


def garrison(city: City, attacker: Player) -> Host:
    owner, combat = attacker.game.player(city.seat), attacker.game.box.combat
    bonus = owner.combat_bonus + (combat.capital_bonus if city.capital else combat.city_bonus)
    if city.walled and not attacker.can(Power.BREACH_WALLS):
        bonus += combat.walls_bonus
    return Host(min(garrison_size(owner), unit_count(owner)), average_strength(owner), bonus)


def barbarians(box: Box) -> Host:
    cards = [average_card(box, name) for name, unit in box.units.items() if unit.basic]
    return Host(len(cards), sum(cards) / len(cards), 0)


def lead(attacker: Host, defender: Host) -> float:
    """By how much the attacker's total is expected to top the defender's."""
    totals = attacker.cards * attacker.strength - defender.cards * defender.strength
    clashes = min(attacker.cards, defender.cards)
    quality = QUALITY * clashes * (attacker.strength - defender.strength)
    return totals + quality + attacker.bonus - defender.bonus + INITIATIVE


def chance(attacker: Host, defender: Host) -> float:
    """That the attacker wins."""
    return 1 / (1 + math.exp(-lead(attacker, defender) / SPREAD))
