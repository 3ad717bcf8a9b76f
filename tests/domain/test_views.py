import pytest

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.game.events import Event, Line
from civlog.domain.play import Play
from civlog.domain.table import Piece, Table
from civlog.domain.views import view, view_event
from civlog.domain.visibility.audience import OMNISCIENT, SPECTATOR


@pytest.fixture
def game():
    """Seat 1 holds an ace and a king; seats 2 and 3 hold nothing."""
    game = Play(Table(), KeyedLuck("x"))
    for seat in (1, 2, 3):
        game.open_zone(f"hand/{seat}", (seat,))
    game.create("a", "card", "king", "hand/1", covered=True, worth=13)
    game.create("b", "card", "ace", "hand/1", covered=True)
    return game


def faces(game, viewer, zone):
    return [piece.face for piece in view(game.table, viewer).zones[zone]]


@pytest.mark.parametrize("viewer", [SPECTATOR, 2])
def test_a_hidden_piece_shows_only_its_back(game, viewer):
    assert view(game.table, viewer).zones["hand/1"] == (Piece("card", "", "", {}),) * 2


@pytest.mark.parametrize("viewer", [1, OMNISCIENT])
def test_cards_are_shown_without_ids_and_not_in_their_order(game, viewer):
    assert view(game.table, viewer).zones["hand/1"] == (
        Piece("card", "ace", "", {}),
        Piece("card", "king", "", {"worth": 13}),
    )


def test_a_zone_that_names_no_viewers_hides_from_all(game):
    game.create("c", "card", "queen", "misspelt", covered=True)
    assert faces(game, 1, "misspelt") == [""]


def test_a_piece_is_remembered_until_it_is_shuffled(game):
    game.reveal("a", (2,))
    assert (faces(game, 2, "hand/1"), faces(game, 3, "hand/1")) == (["", "king"], ["", ""])
    game.shuffle("hand/1")
    assert (faces(game, 2, "hand/1"), faces(game, 1, "hand/1")) == (["", ""], ["ace", "king"])


@pytest.mark.parametrize("passed", ["a", "b"])
def test_a_bystander_cannot_follow_a_card_passed_face_down(game, passed):
    game.reveal("a")
    game.move(passed, "hand/2")
    assert faces(game, 3, "hand/1") + faces(game, 3, "hand/2") == ["", ""]
    assert faces(game, 1, "hand/2") == faces(game, 2, "hand/2") == [game.face(passed)]


def test_a_private_counter_is_absent_for_others(game):
    game.keep_private("bid", (2,))
    game.set("bid", 7)
    assert [view(game.table, v).counters for v in (1, 2)] == [{}, {"bid": 7}]


def test_a_secret_action_shows_neither_its_text_nor_its_kind():
    story = (Line("A choice is made"), Line("It is {x}", {"x": "pottery"}, (2,)))
    event = Event(
        version=9, time="", kind="TechChosen", actor="bot", action="x", audience=(2,), story=story
    )
    own, other = view_event(event, 2), view_event(event, 1)
    assert (own.kind, own.action, own.story[1].text) == ("TechChosen", "x", "It is pottery")
    assert (other.kind, other.action, other.story) == ("SecretActionTaken", "", story[:1])


def test_a_template_is_only_text():
    assert Line("{a.__class__} {a:9} {a} {b}", {"a": "{b}"}).text == "{a.__class__} {a:9} {b} {b}"
