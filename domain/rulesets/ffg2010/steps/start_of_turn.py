"""Steps 5, 8, 11 and 33: a seat's start of turn, and where its scouts send their squares."""

from typing import Final

from msgspec import structs

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.rulesets.ffg2010.box import Icons, title
from civlog.domain.rulesets.ffg2010.grid import Square, Squares, broken_limit, squares, within
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.steps.culture import place_person
from civlog.domain.rulesets.ffg2010.steps.founding import (
    found_city,
    has_city_to_found,
    settlers,
    site_limits,
)
from civlog.domain.rulesets.ffg2010.steps.structures import person_limits
from civlog.domain.rulesets.ffg2010.world import World

ANARCHY: Final = "anarchy"
_GOVERNED: Final = "government"


def open_governments(player: Player) -> list[str]:
    """Only a government unlocked since the last start of turn can be had without Anarchy."""
    unlocked = player.science.governments
    if len(unlocked) == 1 or _GOVERNED in player.used:
        return []
    if player.game.word(player.names.government) == ANARCHY:
        return list(unlocked)
    return [*player.game.word(player.names.new_governments).split(), ANARCHY]


def _people_to_place(player: Player) -> dict[str, str]:
    """Each goes down once a turn at most, or two could swap places for ever."""
    game = player.game
    return {
        game.face(person): person
        for person in game.pieces_in(player.names.reserve)
        if game.attribute(person, "placed") != game.turn
    }


class StartTurn(Question[World], frozen=True):
    name = "start-turn"

    def is_needed(self, game: World) -> bool:
        return bool(open_governments(game.player(self.seat))) or len(self.options(game)) > 1

    def options(self, game: World) -> Menu:
        player, menu = game.player(self.seat), Menu()
        if has_city_to_found(player):
            scouts, armies = settlers(player, "scout"), settlers(player, "army")
            if scouts | armies:
                sites = within(site_limits(player))
                menu.add_each(("found",), Squares(scouts & sites))
                menu.add_each(("found",), Squares(armies & sites), ("army",))
        menu.add_each(("govern",), open_governments(player))
        for person in sorted(_people_to_place(player)):
            menu.add_each(("place", person), Squares(within(person_limits(player))))
        return menu.add("done")

    def tidy(self, action: Action) -> Action:
        return action[:2] if action[0] == "found" and action[2:] == ("scout",) else action

    def why_not(self, game: World, action: Action) -> str | None:
        player = game.player(self.seat)
        match action:
            case ("found", _, *_) if not has_city_to_found(player):
                return f"{player} already has its limit of {player.science.cities} cities"
            case ("found", square):
                scouts = (settlers(player, "scout"), f"{player} has no scout there")
                return broken_limit([scouts, *site_limits(player)], square)
            case ("found", square, "army"):
                armies = (settlers(player, "army"), "only a Republic's army there could found it")
                return broken_limit([armies, *site_limits(player)], square)
            case ("govern", _) if _GOVERNED in player.used:
                return "the government changes once a turn"
            case ("govern", name) if name == game.word(player.names.government):
                return "that is the government already"
            case ("govern", name) if name in player.science.governments:
                return "only a newly unlocked government can be had without a turn of Anarchy"
            case ("govern", name) if name == ANARCHY:
                return f"{player} has unlocked no other government for Anarchy to lead to"
            case ("govern", name) if name in game.box.governments:
                return f"{player} has not unlocked {title(name)}"
            case ("place", person, square) if person in _people_to_place(player):
                return broken_limit(person_limits(player), square)
            case ("place", person, _) if game.find(player.names.reserve, person):
                return "a great person is placed from the reserve once a turn at most"
            case ("place", _, _):
                return f"{player} has no such great person in reserve"
        return None

    def on_found(self, game: World, square: Square, figure: str = "scout") -> str:
        found_city(game.player(self.seat), square, figure)
        game.then(self)
        return "CityFounded"

    def on_govern(self, game: World, government: str) -> str:
        player = game.player(self.seat)
        game.set(player.names.government, government)
        player.use(_GOVERNED)
        game.tell("{who} turns to {government}", who=player, government=title(government))
        game.then(self)
        return "GovernmentChanged"

    def on_place(self, game: World, face: str, square: Square) -> str:
        player = game.player(self.seat)
        person = _people_to_place(player)[face]
        place_person(player, person, square)
        game.set_attribute(person, "placed", game.turn)
        game.then(self)
        return "GreatPersonPlaced"

    def on_done(self, game: World) -> str:
        game.tell("{who} ends its start of turn", who=game.player(self.seat))
        self.run(game)
        return "StartOfTurnEnded"

    def run(self, game: World) -> None:
        player = game.player(self.seat)
        game.set(player.names.new_governments, None)
        for square in squares(settlers(player, "scout")):
            if structs.replace(game.structures.icons[square], combat=0) != Icons():
                game.then(SendSquare(self.seat, square))


class SendSquare(Question[World], frozen=True):
    name = "send-square"
    square: Square

    def is_needed(self, game: World) -> bool:
        return len(game.player(self.seat).cities) > 1

    def run(self, game: World) -> None:
        self.on_send(game, self.square, game.player(self.seat).cities[0].square)

    def options(self, game: World) -> Menu:
        cities = [city.square for city in game.player(self.seat).cities]
        return Menu().add_each(("send", self.square), cities)

    def why_not(self, game: World, action: Action) -> str | None:
        player = game.player(self.seat)
        cities = ", ".join(city.square for city in player.cities)
        return f"first send {self.square} to one of {player}'s cities: {cities}"

    def on_send(self, game: World, square: Square, city: Square) -> str:
        marker = game.cities[city].marker
        sent = [*str(game.attribute(marker, "gathers") or "").split(), square]
        game.set_attribute(marker, "gathers", " ".join(sent))
        who = game.player(self.seat)
        game.tell("{who}'s scout sends {square} to {city}", who=who, square=square, city=city)
        return "SquareSent"
