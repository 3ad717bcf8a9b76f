"""Each turn a die sets a prize, all offer a card face down, and the highest card takes it."""

from collections.abc import Mapping

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question, Step
from civlog.domain.errors import InvalidInput
from civlog.domain.play import Play
from civlog.domain.ruleset import Option, Ruleset, Verb
from civlog.domain.table import TURN

CARDS = 20
HAND_SIZES = ("3", "5")


class BeginTurn(Step[Play], frozen=True):
    name = "begin-turn"

    def run(self, game: Play) -> None:
        game.add(TURN, 1)
        game.set("prize", game.roll("prize", 6))
        game.tell("The prize is {gold} gold", gold=game.number("prize"))
        game.together({seat: [Offer(seat)] for seat in game.seats})
        game.then(Award())


class Offer(Question[Play], frozen=True):
    name = "offer"
    secret = True

    def options(self, game: Play) -> Menu:
        return Menu().add_each(("offer",), game.faces_in(f"hand/{self.seat}"))

    def why_not(self, game: Play, action: Action) -> str | None:
        return "a seat offers one card from its own hand"

    def on_offer(self, game: Play, card: str) -> str:
        game.move(game.take(f"hand/{self.seat}", card), f"offer/{self.seat}")
        return "CardOffered"


class Award(Step[Play], frozen=True):
    name = "award"

    def run(self, game: Play) -> None:
        offers = {seat: game.pieces_in(f"offer/{seat}")[0] for seat in game.seats}
        for seat, card in offers.items():
            game.move(card, "discards")
            game.tell("Seat {seat} offered {card}", seat=seat, card=game.face(card))
        best = max(offers, key=lambda seat: int(game.face(offers[seat])))
        game.add(f"gold/{best}", game.number("prize"))
        game.tell("Seat {seat} takes the prize", seat=best)
        if game.pieces_in(f"hand/{best}"):
            game.then(BeginTurn())
        else:
            gold = [game.number(f"gold/{seat}") for seat in game.seats]
            game.finish("gold", [1 + sum(other > own for other in gold) for own in gold])


class Tribute(Ruleset[Play]):
    id = "tribute"
    title = "Tribute"
    revision = 1
    min_players, max_players = 2, 4
    world = Play
    steps = (BeginTurn, Offer, Award)
    verbs = (Verb("offer CARD", "Lay a card face down"),)
    options = (Option("hand", "3", "How many cards each seat is dealt", HAND_SIZES),)

    def set_up(self, game: Play, options: Mapping[str, str]) -> None:
        if options["hand"] not in HAND_SIZES:
            raise InvalidInput("hand is 3 or 5")
        for value in range(1, CARDS + 1):
            game.create(f"card-{value}", "card", str(value), "deck", covered=True)
        game.open_zone("discards")
        for seat in game.seats:
            game.open_zone(f"hand/{seat}", (seat,))
            game.open_zone(f"offer/{seat}", (seat,))
            for _ in range(int(options["hand"])):
                game.draw("deck", f"hand/{seat}")
        game.then(BeginTurn())


RULESET = Tribute()
