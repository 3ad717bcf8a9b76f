"""Civilization cards: who may buy which, and at what price."""

from collections.abc import Collection

from civlog.domain.rulesets.civilized_war.box import Box, title
from civlog.domain.rulesets.civilized_war.nation import Nation
from civlog.domain.rulesets.civilized_war.world import World


def credit(box: Box, held: str, toward: str) -> int:
    card, groups = box.advances[held], box.advances[toward].groups
    if toward in card.credits:
        return card.credits[toward]
    return sum(
        row.amount
        for group in card.groups
        if (row := box.credits.get(group)) and (group in groups or row.civic == toward)
    )


def price(game: World, nation: Nation, advance: str) -> int:
    """Cards bought together give each other nothing, as none is held until all are paid for."""
    credits = sum(credit(game.box, held, advance) for held in nation.advances)
    return max(0, game.box.advances[advance].cost - credits)


def total_cost(game: World, advances: Collection[str]) -> int:
    return sum(game.box.advances[name].cost for name in advances)


def places_left(game: World, advances: Collection[str]) -> int:
    """The variant's two cards are outside the limit."""
    return game.box.basics.advance_limit - sum(not game.box.advances[a].war for a in advances)


def obstacle(game: World, nation: Nation, advance: str, chosen: Collection[str]) -> str | None:
    """Why a card can't join those chosen this round, its price aside."""
    row = game.box.advances[advance]
    if row.war and not game.at_war:
        return "that card belongs to the variant, and war is off"
    if advance in nation.advances or advance in chosen:
        return "a seat holds one copy of a card"
    if row.needs and row.needs not in nation.advances:
        return f"{title(advance)} needs {title(row.needs)} from an earlier round"
    if not row.war and places_left(game, [*nation.advances, *chosen]) <= 0:
        return f"a seat holds at most {game.box.basics.advance_limit} civilization cards"
    return None


def on_offer(game: World, nation: Nation, chosen: Collection[str] = ()) -> dict[str, int]:
    """With their prices."""
    return {
        name: price(game, nation, name)
        for name in game.box.advances
        if obstacle(game, nation, name, chosen) is None
    }
