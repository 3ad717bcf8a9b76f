"""An era's five phases, and whose turn is next in each."""

from civlog.domain.agenda import Step
from civlog.domain.rulesets.golden_ages import names
from civlog.domain.rulesets.golden_ages.box import ERAS, numeral, title
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.steps import scoring
from civlog.domain.rulesets.golden_ages.steps.civilizations import ChooseCivilization, reveal
from civlog.domain.rulesets.golden_ages.steps.expansion import DrawTile
from civlog.domain.rulesets.golden_ages.steps.turn import TakeTurn
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.table import PHASE, TURN


class BeginEra(Step[World], frozen=True):
    name = "begin-era"
    era: int

    def run(self, game: World) -> None:
        game.set(TURN, self.era)
        game.set(PHASE, names.ERA_SET_UP)
        for wonder, card in game.box.wonders.items():
            if card.era == self.era:
                game.move(wonder, names.WONDERS)
        for _ in game.seats:
            game.draw(names.deck(names.building_kind(self.era)), names.BUILDINGS)
        game.tell(
            "Era {era} begins. The buildings on offer: {buildings}",
            era=numeral(self.era),
            buildings=", ".join(map(title, game.faces(names.BUILDINGS))),
        )
        for player in game.in_turn_order():
            reveal(player)
        offer_civilization(game, game.in_turn_order()[0].seat)


def offer_civilization(game: World, seat: int) -> None:
    game.set(names.TO_MOVE, seat)
    game.then(ChooseCivilization(seat), AfterCivilization(seat))


class AfterCivilization(Step[World], frozen=True):
    name = "after-civilization"
    seat: int

    def run(self, game: World) -> None:
        if self.seat != game.in_turn_order()[-1].seat:
            offer_civilization(game, game.after(self.seat))
            return
        first = leader(game)
        game.set(names.FIRST_PLAYER, first.seat)
        game.tell("{who} goes first", who=first)
        game.set(PHASE, names.EXPANSION)
        expand(game, first.seat)


def leader(game: World) -> Player:
    """The lowest number in play; of equal numbers, the earlier era's."""

    def precedence(player: Player) -> tuple[int, int]:
        card = game.box.civilizations[player.civilization]
        return card.number, card.era

    return min(game.players, key=precedence)


def expand(game: World, seat: int) -> None:
    game.set(names.TO_MOVE, seat)
    game.then(DrawTile(seat), AfterExpansion(seat))


class AfterExpansion(Step[World], frozen=True):
    name = "after-expansion"
    seat: int

    def run(self, game: World) -> None:
        seat = game.after(self.seat)
        if seat == game.number(names.FIRST_PLAYER):
            game.set(PHASE, names.ACTIONS)
            give_turn(game, seat)
        else:
            expand(game, seat)


def give_turn(game: World, seat: int) -> None:
    game.set(names.TO_MOVE, seat)
    game.then(TakeTurn(seat), AfterTurn(seat))


class AfterTurn(Step[World], frozen=True):
    name = "after-turn"
    seat: int

    def run(self, game: World) -> None:
        seat, first_golden = game.after(self.seat), game.number(names.FIRST_GOLDEN)
        if not first_golden:
            give_turn(game, seat)
        elif game.era == ERAS and seat == first_golden:
            scoring.judge(game)
            scoring.end_game(game)
        elif all(player.in_golden_age for player in game.players):
            scoring.judge(game)
            _prepare(game)
            game.then(BeginEra(game.era + 1))
        else:
            while game.player(seat).in_golden_age:
                game.player(seat).earn(game.box.basics.income, "its Golden Age")
                seat = game.after(seat)
            give_turn(game, seat)


def _prepare(game: World) -> None:
    for zone in (names.CHOSEN_JUDGEMENT, names.BUILDINGS, names.WONDERS):
        for card in game.pieces_in(zone):
            game.move(card, names.OUT)
    game.set(names.FIRST_GOLDEN, None)
    for player in game.players:
        game.set(player.names.golden_age, None)
        for card in player.structures:
            game.set_attribute(card, names.USED, None)
        for colonist in player.colonists_in(names.AGORA):
            game.move(colonist, player.capital)
        for colonist in player.colonists:
            game.flip(colonist, names.STANDING)
