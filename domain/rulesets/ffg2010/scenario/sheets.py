"""A seat's nation, government, dials and pyramid."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.box import Power, title
from civlog.domain.rulesets.ffg2010.options import nations
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.scenario.pieces import write_piece
from civlog.domain.rulesets.ffg2010.science import row_of
from civlog.domain.rulesets.ffg2010.state.attributes import COINS
from civlog.domain.rulesets.ffg2010.steps.government import ANARCHY
from civlog.domain.rulesets.ffg2010.steps.setup import seat_nation
from civlog.domain.rulesets.ffg2010.world import World

_NUMBERS: Final = ("trade", "culture", "track", "coins")
KEYS: Final = ("nation", "government", "new_governments", *_NUMBERS, "techs")
_WON: Final = "the game would already be won"


def read_nations(game: World, seats: dict[Player, Entry], options: Mapping[str, str]) -> None:
    chosen: dict[int, str] = {}
    if options["nations"].lower() != "random":
        chosen = dict(enumerate(nations(game, options), 1))
    for player, sheet in seats.items():
        if (entry := sheet["nation"]).given:
            name = entry.name(game.box.nations, "nation")
            if chosen.setdefault(player.seat, name) != name:
                raise entry.refusal(f"the option nations gives this seat {chosen[player.seat]}")
            if list(chosen.values()).count(name) > 1:
                raise entry.refusal(f"another seat leads {title(name)}")
    # Not by lot, or the home tiles would fit the rest of the file only by chance.
    spare = (name for name in game.box.nations if name not in chosen.values())
    for player in seats:
        seat_nation(player, chosen.get(player.seat) or next(spare))


def read_sheet(player: Player, sheet: Entry) -> None:
    game = player.game
    player.trade = sheet["trade"].number(0, game.box.basics.max_trade, default=0)
    player.culture = sheet["culture"].number(default=0)
    player.loose_coins = sheet["coins"].number(default=0)
    player.track = sheet["track"].number(0, game.box.track.length, default=0)
    if player.track == game.box.track.length:
        raise sheet["track"].refusal(f"{_WON}, by culture")
    _read_techs(player, sheet["techs"])

    unlocked = player.science.governments
    usual = player.nation.government
    government = _government(player, sheet["government"], (*unlocked, usual, ANARCHY))
    player.government_name = government
    fresh = [_government(player, entry, unlocked) for entry in sheet["new_governments"].each()]
    player.new_governments = tuple(fresh)


def _government(player: Player, entry: Entry, allowed: tuple[str, ...]) -> str:
    name = entry.name(player.game.box.governments, "government", player.nation.government)
    if name not in allowed:
        raise entry.refusal(f"{player} knows no tech that unlocks {title(name)}")
    return name


def _read_techs(player: Player, techs: Entry) -> None:
    game, box, names = player.game, player.game.box, player.names
    entries: dict[str, Entry] = {}
    for entry in techs.each():
        head, marks = entry.marked("coins N")
        name = head.name(box.techs, "tech")
        if entries.setdefault(name, entry) is not entry:
            raise entry.refusal(f"{title(name)} is listed twice")
        if Power.VICTORY in box.techs[name].powers:
            raise entry.refusal(f"{_WON}, by {title(name)}")
        card = game.find(names.unlearned, name) or game.take(names.pyramid, name)
        game.move(card, names.pyramid)
        if "coins" in marks:
            if not _earns_coins(game, name):
                raise entry.refusal(f"{title(name)} never holds coin tokens")
            if coins := marks["coins"].number(0, box.basics.coins_per_tech):
                COINS.set(game, card, coins)

    rows = Counter(row_of(box, name, player.nation.tech) for name in player.science.known)
    for name, entry in reversed(entries.items()):
        row = row_of(box, name, player.nation.tech)
        if row > 1 and rows[row] >= rows[row - 1]:
            raise entry.refusal(
                f"{title(name)} has no place in the pyramid: {rows[row]} in row {row} "
                f"need {rows[row] + 1} in row {row - 1}, which has {rows[row - 1]}"
            )


def _earns_coins(game: World, name: str) -> bool:
    tech = game.box.techs[name]
    by_ability = any(ability.effect == "coin" for ability in game.box.abilities.get(name, ()))
    return by_ability or bool(tech.coin_price) or Power.COIN_FOR_VICTORY in tech.powers


def check_not_won(player: Player, sheet: Entry) -> None:
    if player.coins >= player.game.box.basics.coins_to_win:
        raise sheet["coins"].refusal(f"{_WON}: {player} holds {player.coins} coins in all")


def write_sheet(player: Player) -> dict[str, Any]:
    game, names = player.game, player.names

    def row(card: str) -> int:
        return row_of(game.box, game.face(card), player.nation.tech)

    return {
        "nation": player.nation_name,
        "government": player.government_name,
        "new_governments": list(player.new_governments),
        "trade": player.trade,
        "culture": player.culture,
        "track": player.track,
        "coins": player.loose_coins,
        "techs": [write_piece(game, c) for c in sorted(game.pieces_in(names.pyramid), key=row)],
    }
