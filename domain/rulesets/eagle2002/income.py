"""What a seat produces."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from civlog.domain.rulesets.eagle2002.box import RESOURCES, Improvement
from civlog.domain.rulesets.eagle2002.world import World

SMALLEST_MONOPOLY: Final = 3
FREE_HAPPINESS: Final = 1


def critical_resource(game: World, roll: int) -> str:
    table = game.box.critical
    band = next(index for index, top in enumerate(table.bands) if roll <= top)
    return table.eras[str(game.era)][band]


def points(game: World, seat: int) -> tuple[int, int]:
    """The happiness and productivity that it has to assign."""
    cards: list[Improvement] = [
        game.box.improvements[name] for name in game.players[seat].improvements
    ]
    cards += game.working_wonders(seat)
    return FREE_HAPPINESS + sum(c.happy for c in cards), sum(c.productive for c in cards)


def advanced_yield(game: World, seat: int, happiness: int, productivity: int) -> int:
    """With the points assigned for the most gold."""
    rules, total, fertile_unhappy = game.box.advanced, 0, 0
    happy: list[int] = []
    unhappy: list[int] = []
    for settlement in game.realms[seat].values():
        marker = game.box.markers.get(settlement.ground)
        row = rules.resource_yields if settlement.ground in RESOURCES else rules.plain_yields
        is_happy = bool(marker and marker.happy)
        gold = row[settlement.size - 1] + rules.happy_yield * is_happy
        if marker and marker.productive:
            total += 2 * gold
            fertile_unhappy += not is_happy
        else:
            total += gold
            (happy if is_happy else unhappy).append(gold)
    happy.sort(reverse=True)
    unhappy.sort(reverse=True)
    total += rules.happy_yield * min(happiness, len(unhappy) + fertile_unhappy)
    # Happiness counts twice where it is doubled, so try each split of the productivity.
    return total + max(
        sum(unhappy[:n])
        + sum(happy[: productivity - n])
        + rules.happy_yield * min(happiness, n + fertile_unhappy)
        for n in range(min(productivity, len(unhappy)) + 1)
    )


def settlement_yield(game: World, seat: int) -> int:
    if game.advanced:
        return advanced_yield(game, seat, *points(game, seat))
    markers, settlements = game.box.markers, game.realms[seat].values()
    return sum(s.size + bool(s.ground and markers[s.ground].productive) for s in settlements)


def income_parts(game: World, seat: int, held: Sequence[str], critical: str) -> dict[str, int]:
    """Before the minimum, for a seat that holds these resource cards."""
    box, cards, made = game.box, Counter(held), settlement_yield(game, seat)
    bonuses = box.basics.monopolies
    sizes = [count - SMALLEST_MONOPOLY for count in cards.values() if count >= SMALLEST_MONOPOLY]
    per_kind = box.advanced.variety_gold if game.advanced else len(game.cards.techs[seat])
    return {
        "settlements": made,
        "critical": (box.advanced.critical_gold if game.advanced else made) * (critical in cards),
        "variety": per_kind * len(cards),
        "monopolies": sum(bonuses[min(size, len(bonuses) - 1)] for size in sizes),
        "wonders": sum(wonder.gold for wonder in game.working_wonders(seat)),
    }
