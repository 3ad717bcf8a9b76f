"""Positions for the tests, written as scenarios on one map:

      c      d      e       f      g      h
2   wheat         2 game   gem
3   game   (1)    game    wheat          rock
4                 rock    game   wheat   (2)

Seats 1 and 2 have their capitals where shown, each over rock; seat 3's is on c2 and seat 4's on h3.
"""

import json

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from civlog.domain.scenario import read_scenario
from civlog.domain.table import Table
from tests.domain.rulesets.harness import Harness, numbered

TILES = ["tile-2 c2 c3 d3", "tile-3 g4 h4 h3", "tile-9 e2 f2"]
CAPITALS = ["d3", "h4", "c2", "h3"]
WITHOUT_POWERS = ["persia", "egypt", "babylon", "phoenicia"]
AWAY = ["agora"] * 3
ROWS = (
    ["carriage", "rail", "aviation", "rocketry"],
    ["agriculture", "architecture", "medicine", "genetics"],
    ["metallurgy", "construction", "engineering", "computer-science"],
    ["writing", "currency", "commerce", "economy"],
)


def up_to(*techs):
    """With their predecessors."""
    return [
        name for tech in techs for row in ROWS if tech in row for name in row[: row.index(tech) + 1]
    ]


class Position(Harness):
    def __init__(self, table, seed="test"):
        super().__init__(RULESET, table, KeyedLuck(seed), version=1)

    @classmethod
    def read(cls, text, seed="test"):
        return cls(read_scenario(text, KeyedLuck(seed)).table, seed)

    @classmethod
    def new(cls, players, seed="test", **options):
        position = cls(Table(), seed)
        position.engine.start(players, options)
        return position

    def __getitem__(self, seat):
        return self.game.player(seat)

    def colonists(self, seat):
        return sorted(f"{self.table.where[c]} {self.game.face(c)}" for c in self[seat].colonists)


def scenario(*seats, era=2, **keys):
    seats = [*seats, {}, {}][: max(2, len(seats))]
    free = [name for name in WITHOUT_POWERS if all(name not in seat.values() for seat in seats)]
    filled = {
        str(number): {"capital": capital, "gold": 0}
        | (seat if "civilization" in seat else seat | {"civilization": free.pop(0)})
        for number, (seat, capital) in enumerate(zip(seats, CAPITALS, strict=False), 1)
    }
    header = {"ruleset": "golden-ages", "players": len(seats), "era": era, "to_move": 1}
    return json.dumps(header | {"map": {"tiles": TILES}, "seat": filled} | keys)


def position(*seats, seed="test", **keys):
    """Seat 1 is to move, and no seat has gold unless it is given some."""
    return Position.read(scenario(*seats, **keys), seed)


def adopting(card, era, **seat):
    """Seat 1 has just adopted this card, and seat 2 has yet to choose."""
    return position({"hand": [card], **seat}, era=era, phase="era-set-up").act("adopt")


def starting(*civilizations, seed="test"):
    """A new game, in which the seats have been dealt these cards."""
    seats = numbered({"hand": [card]} for card in civilizations)
    header = {"ruleset": "golden-ages", "players": len(seats), "phase": "era-set-up"}
    return Position.read(json.dumps(header | {"seat": seats}), seed)
