"""Techs, wonders and improvements."""

from collections.abc import Mapping
from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.eagle2002.box import ERAS
from civlog.domain.rulesets.eagle2002.science import generic, techs_of_era
from civlog.domain.rulesets.eagle2002.steps.gifts import close_era
from civlog.domain.rulesets.eagle2002.world import BANK, SUPPLY, World, hand

SEAT_KEYS: Final = ("techs", "wonders", "improvements")


def _take(game: World, item: Entry, name: str, zone: str) -> None:
    if game.table.where[name] != SUPPLY:
        raise item.refusal(f"{name} is given twice")
    game.move(name, zone)


def _read_standard(game: World, seat: int, entry: Entry) -> None:
    if entry["improvements"].given:
        raise entry["improvements"].refusal("only the advanced game has improvements")
    for era, item in enumerate(entry["techs"].each(), 1):
        for _ in range(item.number(0, len(game.box.techs))):
            if era > game.era:
                raise item.refusal("this lists a count for each era, up to the present one")
            card = game.find(SUPPLY, generic(era))
            if card is None:
                raise item.refusal(f"the box has too few {ERAS[era - 1]} techs")
            game.move(card, hand(seat))
    for item in entry["wonders"].each():
        name = item.name(game.box.milestones, "wonder")
        if game.box.milestones[name].era > game.era:
            raise item.refusal(f"{name} is of a later era")
        _take(game, item, name, hand(seat))


def _read_techs(game: World, entry: Entry, zone: str) -> None:
    for item in entry.each():
        name = item.name(game.box.techs, "tech")
        if game.box.techs[name].era > game.era + 1:
            raise item.refusal(f"{name} is more than one era ahead")
        _take(game, item, name, zone)


def _read_advanced(game: World, position: Entry, seats: Mapping[int, Entry]) -> None:
    box = game.box
    _read_techs(game, position["known"], BANK)
    for seat, entry in seats.items():
        _read_techs(game, entry["techs"], hand(seat))
    known = sorted(game.cards.known)
    for name in known:
        for need in box.techs[name].needs:
            if need not in known:
                game.move(need, BANK)
                known.append(need)
    for seat, entry in seats.items():
        for item in entry["wonders"].each():
            name = item.name(box.wonders, "wonder")
            if box.wonders[name].tech not in known:
                raise item.refusal(f"{name} needs {box.wonders[name].tech} to be known")
            _take(game, item, name, hand(seat))
        for item in entry["improvements"].each():
            name = item.name(box.improvements, "improvement")
            if box.improvements[name].tech not in known:
                raise item.refusal(f"{name} needs {box.improvements[name].tech} to be known")
            if box.era_of(box.improvements[name]) < game.era:
                raise item.refusal(f"{name} went back to the box when its era ended")
            if name in game.players[seat].improvements:
                raise item.refusal("a seat has at most one of each improvement")
            game.players[seat].gain_improvement(name)
    for name, wonder in box.wonders.items():
        owner = game.cards.owners.get(wonder.tech)
        if owner and not wonder.price and name not in game.cards.owners:
            game.move(name, hand(owner))


def read_cards(game: World, position: Entry, seats: Mapping[int, Entry]) -> None:
    if game.advanced:
        _read_advanced(game, position, seats)
        return
    if position["known"].given:
        raise position["known"].refusal("only the advanced game has named techs")
    for seat, entry in seats.items():
        _read_standard(game, seat, entry)
    if not game.find(SUPPLY, generic(game.era)):
        close_era(game)


def write_cards(game: World, seat: int) -> dict[str, Any]:
    techs: list[Any] = list(game.cards.techs[seat])
    if techs and not game.advanced:
        techs = [techs_of_era(game, seat, era) for era in range(1, game.era + 1)]
    wonders = list(game.cards.wonders[seat])
    return {
        "techs": techs,
        "wonders": wonders,
        "improvements": list(game.players[seat].improvements),
    }


def write_known(game: World) -> dict[str, Any]:
    return {"known": list(game.pieces_in(BANK))}
