"""What a seat holds: standing forces, tokens, culture events and great people in reserve."""

from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.scenario import pieces
from civlog.domain.rulesets.ffg2010.scenario.pieces import SEEN, Dealer, write_zone
from civlog.domain.rulesets.ffg2010.scenario.turn import Now
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import PLACED

KEYS: Final = ("units", "tokens", "events", "reserve")


def read_hands(dealer: Dealer, player: Player, sheet: Entry, now: Now) -> None:
    game, names = player.game, player.names
    tokens = {name: (zones.MARKET, name) for name in game.box.resources} | {
        name: source
        for name, source in pieces.tokens(game, by_lot=True).items()
        if source[1] != "great-person"
    }
    for key, sources, zone in (
        ("units", pieces.units(game, by_lot=True), names.forces),
        ("tokens", tokens, names.tokens),
        ("events", pieces.events(game, by_lot=True), names.events),
    ):
        for entry in sheet[key].each():
            name, marks = entry.marked(SEEN)
            dealer.deal(name, sources, key.removesuffix("s"), zone, marks)

    reserve, waiting = sheet["reserve"].each(), pieces.people(game)
    if now.is_setting_up(player):
        waiting |= pieces.wonders(game)
        if reserve[1:]:
            raise reserve[1].refusal("a seat starts with one great person or wonder at most")
    for entry in reserve:
        name, marks = entry.marked("placed [TURN]")
        if piece := dealer.deal(name, waiting, "great person", names.reserve, {}):
            dealer.stamp(piece, marks, PLACED)


def write_hands(player: Player) -> dict[str, Any]:
    names = player.names
    hands = (names.forces, names.tokens, names.events, names.reserve)
    return {key: write_zone(player.game, zone) for key, zone in zip(KEYS, hands, strict=True)}
