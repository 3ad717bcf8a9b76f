"""A seat's civilization cards and trade cards, and the discards."""

from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.civilized_war.advances import obstacle
from civlog.domain.rulesets.civilized_war.box import counted
from civlog.domain.rulesets.civilized_war.cards import (
    CALAMITIES,
    DISCARDS,
    STACK_OF,
    TRADER,
    bundle,
    layers,
    suffered,
)
from civlog.domain.rulesets.civilized_war.nation import Nation
from civlog.domain.rulesets.civilized_war.scenario.phrases import repeated
from civlog.domain.rulesets.civilized_war.world import World

KEYS: Final = ("advances", "hand")

_CALAMITIES_HELD: Final = ("trade-cards", "trade", "advances", "calamities")


def _take(game: World, item: Entry, zone: str) -> str:
    face = item.name(STACK_OF, "trade card")
    for layer in layers(game, STACK_OF[face]):
        if card := game.find(layer, face):
            game.move(card, zone)
            if face in CALAMITIES:
                del game.buried[face]
            return card
    raise item.refusal(f"the box has no more {face}")


def read_cards(game: World, nation: Nation, seat: Entry) -> None:
    advances = [(item.name(game.box.advances, "card"), item) for item in seat["advances"].each()]
    for name, item in sorted(advances, key=lambda pair: game.box.advances[pair[0]].needs):
        if rule := obstacle(game, nation, name, ()):
            raise item.refusal(rule)
        nation.learn([name])
    for listed in seat["hand"].each():
        head, marks = listed.marked("from SEAT")
        for item in repeated(head):
            _read_card(game, nation, item, marks.get("from"))


def _read_card(game: World, nation: Nation, item: Entry, trader: Entry | None) -> None:
    calamity = CALAMITIES.get(item.name(STACK_OF, "trade card"))
    if calamity and game.phase not in _CALAMITIES_HELD:
        raise item.refusal("a calamity is held only from the phase trade-cards until it strikes")
    is_shown = calamity and not calamity.tradable
    card = _take(game, item, suffered(nation.seat) if is_shown else nation.hand)
    if trader is not None:
        giver = trader.number(1, len(game.seats))
        if not (calamity and calamity.tradable) or giver == nation.seat:
            raise item.refusal("'from' names the rival that traded a calamity of stack 6 to 9")
        TRADER.set(game, card, giver)


def read_discards(game: World, discards: Entry) -> None:
    for item in repeated(discards):
        _take(game, item, DISCARDS)


def write_cards(game: World, nation: Nation) -> dict[str, Any]:
    hand = [
        game.face(card) + (f" from {giver}" if (giver := TRADER.of(game, card)) else "")
        for zone in (nation.hand, bundle(nation.seat), suffered(nation.seat))
        for card in game.pieces_in(zone)
    ]
    return {"advances": sorted(nation.advances), "hand": counted(hand)}
