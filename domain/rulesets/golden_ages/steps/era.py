"""An era's five phases, and whose turn is next in each."""

from civlog.domain.agenda import Step
from civlog.domain.rulesets.golden_ages.box import ERAS, numeral, title
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import USED
from civlog.domain.rulesets.golden_ages.steps import scoring
from civlog.domain.rulesets.golden_ages.steps.civilizations import ChooseCivilization, reveal
from civlog.domain.rulesets.golden_ages.steps.expansion import DrawTile
from civlog.domain.rulesets.golden_ages.steps.turn import TakeTurn
from civlog.domain.rulesets.golden_ages.world import World


class BeginEra(Step[World], frozen=True):
    name = "begin-era"
    era: int

    def run(self, game: World) -> None:
        game.era = self.era
        game.phase = names.ERA_SET_UP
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
    game.to_move = seat
    game.then(ChooseCivilization(seat), AfterCivilization(seat))


class AfterCivilization(Step[World], frozen=True):
    name = "after-civilization"
    seat: int

    def run(self, game: World) -> None:
        if self.seat != game.in_turn_order()[-1].seat:
            offer_civilization(game, game.after(self.seat))
            return
        first = leader(game)
        game.first_player = first.seat
        game.tell("{who} goes first", who=first)
        game.phase = names.EXPANSION
        expand(game, first.seat)


def leader(game: World) -> Player:
    """The lowest number in play; of equal numbers, the earlier era's."""

    def precedence(player: Player) -> tuple[int, int]:
        card = game.box.civilizations[player.civilization]
        return card.number, card.era

    return min(game.players, key=precedence)


def expand(game: World, seat: int) -> None:
    game.to_move = seat
    game.then(DrawTile(seat), AfterExpansion(seat))


class AfterExpansion(Step[World], frozen=True):
    name = "after-expansion"
    seat: int

    def run(self, game: World) -> None:
        seat = game.after(self.seat)
        if seat == game.first_player:
            game.phase = names.ACTIONS
            give_turn(game, seat)
        else:
            expand(game, seat)


def give_turn(game: World, seat: int) -> None:
    game.to_move = seat
    game.then(TakeTurn(seat), AfterTurn(seat))


class AfterTurn(Step[World], frozen=True):
    name = "after-turn"
    seat: int

    def run(self, game: World) -> None:
        seat, first_golden = game.after(self.seat), game.first_golden_age
        if not first_golden:
            give_turn(game, seat)
        elif seat == first_golden and game.era == ERAS:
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
    game.first_golden_age = 0
    for player in game.players:
        player.in_golden_age = False
        for card in player.structures:
            USED.set(game, card, False)
        for colonist in player.colonists_in(names.AGORA):
            game.move(colonist, player.capital)
        for colonist in player.colonists:
            game.flip(colonist, names.STANDING)
