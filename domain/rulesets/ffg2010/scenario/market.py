"""`[market]`: the wonders on sale, the discards, and what has left the game."""

from typing import Any

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.scenario import pieces
from civlog.domain.rulesets.ffg2010.scenario.pieces import Dealer, filled, write_zone
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import OBSOLETE, PLACED
from civlog.domain.rulesets.ffg2010.steps.cities.structures import refill_wonders
from civlog.domain.rulesets.ffg2010.world import World


def read_market(dealer: Dealer, section: Entry) -> None:
    game = dealer.game
    section.only("wonders", "discards", "out_of_game")
    for count, entry in enumerate(section["wonders"].each()):
        if count == game.box.basics.wonders_on_sale:
            raise entry.refusal(f"{count} wonders are on sale at most")
        dealer.deal(entry, pieces.wonders(game), "wonder", zones.WONDER_MARKET, {})

    cards = pieces.units(game) | pieces.events(game)
    for entry in section["discards"].each():
        deck, face = cards[entry.name(cards, "unit or event")]
        dealer.take(entry, deck, face, zones.discards(deck.removeprefix(zones.deck(""))))

    losable = pieces.tokens(game) | pieces.wonders(game) | pieces.people(game)
    for entry in section["out_of_game"].each():
        name, marks = entry.marked("obsolete", "placed [TURN]")
        what = "token, wonder or great person"
        if piece := dealer.deal(name, losable, what, zones.OUT_OF_GAME, {}):
            game.reveal(piece)
            OBSOLETE.set(game, piece, "obsolete" in marks)
            dealer.stamp(piece, marks, PLACED)
    refill_wonders(game)


def write_market(game: World) -> dict[str, Any]:
    piles = sorted(zone for zone in game.table.zones if zone.startswith(zones.discards("")))
    return filled(
        {
            "wonders": write_zone(game, zones.WONDER_MARKET),
            "discards": [card for pile in piles for card in write_zone(game, pile)],
            "out_of_game": write_zone(game, zones.OUT_OF_GAME),
        }
    )
