"""Calamities are shown together, and strike from the lowest stack upward."""

from typing import Final

from civlog.domain.agenda import Step
from civlog.domain.rulesets.civilized_war.box import title
from civlog.domain.rulesets.civilized_war.calamities import hardships
from civlog.domain.rulesets.civilized_war.calamities.civil_war import civil_war
from civlog.domain.rulesets.civilized_war.calamities.flood import flood
from civlog.domain.rulesets.civilized_war.calamities.piracy import piracy
from civlog.domain.rulesets.civilized_war.calamities.volcano import volcano
from civlog.domain.rulesets.civilized_war.cards import CALAMITIES, DISCARDS, TRADER, suffered
from civlog.domain.rulesets.civilized_war.steps.cities import Support
from civlog.domain.rulesets.civilized_war.world import World

EFFECTS: Final = {
    "volcano": volcano,
    "famine": hardships.famine,
    "civil-war": civil_war,
    "flood": flood,
    "epidemic": hardships.epidemic,
    "civil-disorder": hardships.civil_disorder,
    "iconoclasm": hardships.iconoclasm,
    "piracy": piracy,
}


class ShowCalamities(Step[World], frozen=True):
    name = "show-calamities"

    def run(self, game: World) -> None:
        for nation in game.nations.values():
            for name in CALAMITIES if nation.hand_size else ():
                if card := game.find(nation.hand, name):
                    game.move(card, suffered(nation.seat))
                    game.tell("{who} holds {calamity}", who=nation, calamity=title(name))


class Strike(Step[World], frozen=True):
    """The next calamity or, when none is left, the second check of support."""

    name = "strike"

    def run(self, game: World) -> None:
        waiting = [
            (CALAMITIES[game.face(card)].stack, card, nation)
            for nation in game.nations.values()
            for card in game.pieces_in(suffered(nation.seat))
        ]
        if not waiting:
            game.then(*(Support(seat) for seat, nation in game.nations.items() if nation.cities))
            return
        _, card, victim = min(waiting)
        name, trader = game.face(card), TRADER.of(game, card)
        TRADER.remove(game, card)
        game.move(card, DISCARDS)
        game.calamity = name
        game.victim = victim.seat
        game.tell("{calamity} strikes {who}", calamity=title(name), who=victim)
        if trader and trader != victim.seat:
            game.traded_by = trader
            game.tell("It came in a deal from {who}", who=game.nations[trader])
        EFFECTS[name](game, victim)
        game.then(EndCalamity(), self)


class EndCalamity(Step[World], frozen=True):
    name = "end-calamity"

    def run(self, game: World) -> None:
        del game.calamity, game.victim, game.traded_by
        del game.flooded_plain, game.spared, game.struck
        for seat in game.seats:
            game.nations[seat].losses_owed = 0
        game.faction.wipe()
