"""The cards that no seat holds."""

from typing import Any

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.golden_ages.box import ERAS
from civlog.domain.rulesets.golden_ages.scenario.dealer import Dealer, glory_phrase
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.world import World


def read_market(dealer: Dealer, market: Entry) -> None:
    game, box, clock = dealer.game, dealer.game.box, dealer.clock
    market.only("buildings", "judgements", "judgement", "under_glory", "out_of_game")
    laid_out = clock.era + clock.begun
    for entry in market["buildings"].each():
        eras = range(clock.era, laid_out)
        dealer.place_card(entry, box.buildings, "building", eras, names.BUILDINGS)
    if len(game.pieces_in(names.BUILDINGS)) > len(game.seats):
        raise market["buildings"].refusal("an era offers one building for each player")
    for wonder in game.pieces_in(names.LATER_WONDERS):
        if (era := box.wonders[wonder].era) < laid_out:
            game.move(wonder, names.WONDERS if era == clock.era else names.OUT)

    for entry in market["judgements"].each():
        dealer.place(entry, entry.name(box.judgements, "Judgement"), names.JUDGEMENTS)
    if (chosen := market["judgement"]).given:
        dealer.place(chosen, chosen.name(box.judgements, "Judgement"), names.CHOSEN_JUDGEMENT)
    for place, entry in enumerate(market["under_glory"].each(), 1):
        dealer.place_glory(entry, names.under_glory(place))

    cards = {**box.civilizations, **box.buildings}
    for entry in market["out_of_game"].each():
        face = entry.name([*cards, *box.judgements, *box.tiles], "card or tile")
        if face in cards:
            dealer.place_card(entry, cards, "card", range(1, laid_out), names.OUT)
        else:
            dealer.place(entry, face, names.OUT)


def draw_the_rest(dealer: Dealer, market: Entry) -> None:
    game, clock = dealer.game, dealer.clock
    dealer.draw_unnamed_glory()
    if clock.begun and not market["buildings"].given:
        kind = names.building_kind(clock.era)
        taken = sum(game.table.where[card] != names.deck(kind) for card in game.table.kinds[kind])
        for _ in range(len(game.seats) - taken):
            dealer.draw(market, kind, names.BUILDINGS)
    spent = clock.era - 1 + market["judgement"].given
    face_up = game.box.basics.judgements - spent
    if not market["judgements"].given:
        for _ in range(face_up):
            dealer.draw(market, names.JUDGEMENT, names.JUDGEMENTS)
    elif not ERAS - spent <= len(game.pieces_in(names.JUDGEMENTS)) <= face_up:
        raise market["judgements"].refusal(f"by now, this takes {ERAS - spent} to {face_up} cards")


def write_market(game: World) -> dict[str, Any]:
    """An empty list of cards on offer is written, since one that is left out would be drawn."""
    out = [game.face(card) for card in game.pieces_in(names.OUT) if game.kind(card) != "wonder"]
    others = {
        "judgement": "".join(game.faces(names.CHOSEN_JUDGEMENT)),
        "under_glory": [glory_phrase(game, tile) for tile in game.glory_under_pile()],
        "out_of_game": sorted(out),
    }
    return {
        "buildings": game.faces(names.BUILDINGS),
        "judgements": game.faces(names.JUDGEMENTS),
    } | {key: value for key, value in others.items() if value}
