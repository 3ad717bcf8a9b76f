"""What a seat has off the map."""

from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.golden_ages.box import ERAS, TOP_LEVEL
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.scenario.dealer import Dealer, glory_phrase
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import USED
from civlog.domain.rulesets.golden_ages.steps.civilizations import reveal

KEYS: Final = (
    *("civilization", "hand", "future", "gold", "points", "techs"),
    *("buildings", "wonders", "glory", "golden_age", "free_wonder_used"),
)


def read_holdings(dealer: Dealer, player: Player, seat: Entry) -> None:
    game, own = player.game, player.names
    player.gold = seat["gold"].number(default=game.box.basics.gold)
    player.points = seat["points"].number(default=0)
    player.free_wonder_used = seat["free_wonder_used"].flag()
    if seat["golden_age"].flag():
        if dealer.clock.phase != names.ACTIONS:
            raise seat["golden_age"].refusal("Golden Ages last only through the phase of actions")
        player.in_golden_age = True
    _read_civilizations(dealer, player, seat)
    if seat["future"].given:
        future = seat["future"].name(game.box.futures, "future technology")
        dealer.place(seat["future"], future, own.hand)
    _read_techs(player, seat["techs"])
    _read_structures(dealer, player, seat)
    glory, spaces = seat["glory"].each(), len(game.box.basics.attack_prices)
    if len(glory) > spaces:
        raise seat["glory"].refusal(f"the invasion track has {spaces} spaces")
    for entry in glory:
        dealer.place_glory(entry, own.glory)
        game.battles += 1


def _first_era_in_hand(dealer: Dealer, player: Player) -> int:
    """The seat to move may have adopted its card, and still owe a choice that the card gives."""
    clock, card = dealer.clock, player.game.box.civilizations.get(player.civilization)
    has_chosen = player.seat not in clock.choosing or (card is not None and card.era == clock.era)
    return clock.era + has_chosen


def _read_civilizations(dealer: Dealer, player: Player, seat: Entry) -> None:
    game, clock, cards = player.game, dealer.clock, player.game.box.civilizations
    if seat["civilization"].given:
        waits = player.seat in clock.choosing[clock.begun :]
        eras = range(1, clock.era + (not waits))
        dealer.place_card(
            seat["civilization"], cards, "civilization", eras, player.names.civilization
        )
    for entry in seat["hand"].each():
        era = cards[entry.name(cards, "civilization")].era
        if player.held(names.civilization_kind(era)):
            raise entry.refusal(f"a seat is dealt one civilization of era {era}")
        eras = range(_first_era_in_hand(dealer, player), ERAS + 1)
        dealer.place_card(entry, game.box.civilizations, "civilization", eras, player.names.hand)


def _read_techs(player: Player, techs: Entry) -> None:
    box = player.game.box
    given = {entry.name(box.techs, "technology"): entry for entry in techs.each()}
    for tech in given:
        if box.techs[tech].level > 1:
            player.learn(tech)
    card = box.civilizations.get(player.civilization)
    may_leap = card is not None and card.now.does == "leap"
    for tech, entry in given.items():
        if missing := [t for t in box.predecessors(tech) if t not in player.science.known]:
            if not (may_leap and box.techs[tech].level == TOP_LEVEL):
                raise entry.refusal(f"{tech} needs {missing[0]}")
            may_leap = False


def _read_structures(dealer: Dealer, player: Player, seat: Entry) -> None:
    game, own, clock = player.game, player.names, dealer.clock
    eras = range(1, clock.last_era_built + 1)
    for what, cards, zone in (
        ("building", game.box.buildings, own.buildings),
        ("wonder", game.box.wonders, own.wonders),
    ):
        for entry in seat[f"{what}s"].each():
            head, used = entry.marked(USED.name)
            card = dealer.place_card(head, cards, what, eras, zone)
            if used:
                if not (cards[game.face(card)].use.does and clock.phase == names.ACTIONS):
                    raise entry.refusal("this card can't have been activated in this era")
                USED.set(game, card, True)
    if len(game.pieces_in(own.buildings)) > (spaces := player.powers.spaces):
        raise seat["buildings"].refusal(f"the seat's technologies give it room for {spaces}")


def draw_the_rest(dealer: Dealer, player: Player, seat: Entry) -> None:
    """A civilization that is drawn into play gives nothing at once."""
    first, own = _first_era_in_hand(dealer, player), player.names
    if first > 1 and not player.civilization:
        dealer.draw(seat, names.civilization_kind(first - 1), own.civilization)
    for kind in (*map(names.civilization_kind, range(first, ERAS + 1)), names.FUTURE):
        if not player.held(kind):
            dealer.draw(seat, kind, own.hand)
    if dealer.clock.begun:
        reveal(player)


def write_holdings(player: Player) -> dict[str, Any]:
    game, own = player.game, player.names
    future = player.held(names.FUTURE)
    hand = [
        card for card in game.pieces_in(own.revealed) + game.pieces_in(own.hand) if card != future
    ]

    def phrases(zone: str) -> list[str]:
        marks = {card: " used" * USED.of(game, card) for card in game.pieces_in(zone)}
        return sorted(game.face(card) + mark for card, mark in marks.items())

    return {
        "civilization": player.civilization,
        "hand": [game.face(card) for card in sorted(hand, key=game.kind)],
        "future": future and game.face(future),
        "gold": player.gold,
        "points": player.points,
        "techs": list(player.developed),
        "buildings": phrases(own.buildings),
        "wonders": phrases(own.wonders),
        "glory": sorted(
            glory_phrase(game, tile, player.seat) for tile in game.pieces_in(own.glory)
        ),
        "golden_age": player.in_golden_age,
        "free_wonder_used": player.free_wonder_used,
    }
