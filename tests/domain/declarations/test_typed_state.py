"""Declared counters and attributes store plain values, and give the names for corrections."""

import pytest

from civlog.domain.declarations.attributes import Attribute
from civlog.domain.declarations.counters import Counter, CounterFamily, Holder, declared_counters
from civlog.domain.declarations.values import Flag, Number, SeatNumber, Word, Words
from civlog.domain.game.changes import SetCounter
from civlog.domain.play import Play
from civlog.domain.table import Table


class Game(Play):
    pot = Counter("pot", Number(range(9)))
    debt = Counter("debt", Number(range(1, 5), keep_zero=False))
    leader = Counter("leader", SeatNumber())
    is_night = Counter("night", Flag())
    trump = Counter("trump", Word(("hearts", "spades")))
    route = Counter("route", Words())


class Player(Holder):
    gold = Counter("gold", Number(range(100)), required=True)
    tokens = CounterFamily("tokens", Number(range(4)), lambda game: ("nile", "indus"))


@pytest.fixture
def game():
    return Game(Table(counters={"players": 2}), recording=True)


@pytest.mark.parametrize(
    ("name", "counter", "value", "stored", "blank", "stored_blank"),
    [
        ("pot", "pot", 3, 3, 0, 0),
        ("debt", "debt", 3, 3, 0, None),
        ("leader", "leader", 2, 2, 0, None),
        ("is_night", "night", True, 1, False, None),
        ("trump", "trump", "hearts", "hearts", "", None),
        ("route", "route", ("b2", "a1", "b2"), "b2 a1 b2", (), None),
    ],
)
def test_a_counter_records_each_change_once(
    game, name, counter, value, stored, blank, stored_blank
):
    assert getattr(game, name) == blank
    setattr(game, name, value)
    setattr(game, name, value)
    assert getattr(game, name) == value
    assert type(game.table.counters[counter]) is type(stored)
    setattr(game, name, blank)
    assert game.changes == [SetCounter(counter, stored), SetCounter(counter, stored_blank)]


def test_each_holder_has_its_own_counters(game):
    first, second = Player(game, 1), Player(game, 2)
    second.gold = 5
    second.tokens["nile"] += 2
    assert game.changes == [SetCounter("gold/2", 5), SetCounter("tokens/2/nile", 2)]
    assert (first.tokens["nile"], second.tokens["nile"]) == (0, 2)
    with pytest.raises(KeyError, match="gold/1"):
        first.gold += 1


def test_the_vocabulary_includes_absent_counters(game):
    assert declared_counters(game, Player(game, 2)) == {
        "pot": range(9),
        "debt": range(1, 5),
        "leader": range(1, 3),
        "night": range(1, 2),
        "trump": ("hearts", "spades"),
        "route": None,
        "gold/2": range(100),
        "tokens/2/nile": range(4),
        "tokens/2/indus": range(4),
    }


def test_an_attribute_is_stored_on_its_piece(game):
    cargo, owner = Attribute("cargo", Words()), Attribute("seat", SeatNumber(), required=True)
    game.create("ship", "ship", "galley", "sea")
    assert cargo.of(game, "ship") == ()
    cargo.set(game, "ship", ("salt", "iron"))
    assert game.table.pieces["ship"].attrs == {"cargo": "salt iron"}
    assert cargo.of(game, "ship") == ("salt", "iron")
    with pytest.raises(KeyError, match="seat"):
        owner.of(game, "ship")


def test_a_holders_key_takes_the_place_of_braces(game):
    class Side(Holder):
        bonus = Counter("battle/{}-bonus", Number())

    Side(game, "attacker").bonus = 4
    assert game.changes == [SetCounter("battle/attacker-bonus", 4)]


def test_a_stored_zero_can_be_removed(game):
    player, wounds = Player(game, 1), Attribute("wounds", Number())
    game.create("knight.1", "unit", "knight", "field", wounds=0)
    game.pot = player.tokens["nile"] = 0
    del game.pot, player.tokens["nile"]
    wounds.remove(game, "knight.1")
    assert game.table.counters == {"players": 2}
    assert game.table.pieces["knight.1"].attrs == {}
