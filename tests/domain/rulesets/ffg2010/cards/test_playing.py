"""Response windows: who is asked, in what order, and that being asked betrays nothing."""

import pytest

from civlog.domain.errors import NotYourTurn
from civlog.domain.visibility.audience import SPECTATOR
from tests.domain.rulesets.ffg2010.setups import Position, public


def test_rivals_are_asked_one_at_a_time_from_the_declarers_left(three):
    rome, china, germany = three.seats
    china.has(events="festival-1")
    for rival in (rome, germany):
        rival.has(events="cancel-2")
    three.begin("city-management")
    rome.does("arts c3")
    china.does("event festival-1 n3")
    assert three.waiting_for == [3]
    germany.does("pass")
    assert three.waiting_for == [1]
    rome.does("pass")
    assert china.may("build n3 army m2")


def test_nobody_is_asked_about_what_is_already_cancelled(three):
    rome, china, germany = three.seats
    rome.has(events="festival-1")
    china.has(events="cancel-2")
    germany.has(events="cancel-2")
    three.begin("city-management")
    rome.does("event festival-1 c3")
    china.does("event cancel-2")
    germany.does("pass")  # On China's cancel.
    assert (rome.asked, three.pending) == ("manage-cities", [])


def test_seat_whose_answer_is_cancelled_is_asked_again(game, rome, china):
    rome.has(events="revolt-1 cancel-2")
    china.has(events="cancel-1 cancel-2")
    game.begin("start-of-turn")
    rome.does("event revolt-1 2")
    china.does("event cancel-1")
    rome.does("event cancel-2")
    china.does("pass")
    assert (game.pending, china.choices()) == (["1 event revolt-1 2"], {"event cancel-2", "pass"})


@pytest.mark.parametrize(
    ("answers", "government"), [(1, "anarchy"), (2, "despotism"), (3, "anarchy")]
)
def test_last_answer_of_a_chain_six_deep_resolves_first(three, answers, government):
    """A revolt, Civil Service, the gift that pays for it, and up to three cancels of that."""
    rome, china, germany = three.seats
    rome.has(events="revolt-1 cancel-2")
    china.has(techs="civil-service", events="gift-2 cancel-3")
    germany.has(events="cancel-2")
    three.begin("start-of-turn")
    rome.does("event revolt-1 2")
    china.does("use civil-service with gift-2")
    chain = [(germany, "event cancel-2"), (china, "event cancel-3"), (rome, "event cancel-2")]
    for seat, action in chain[:answers]:
        while not seat.asked:
            three.idle()
        seat.does(action)
    if answers < 3:
        assert three.pending == [
            "1 event revolt-1 2", "2 use civil-service with gift-2", "2 event gift-2",
            "3 event cancel-2", "2 event cancel-3",
        ][: 3 + answers]  # fmt: skip
    three.let_pass()
    assert three.world.word("government/2") == government
    assert (three.pending, three.on("in-play")) == ([], [])
    assert "gift-2" in three.on("discards/event-2")


def test_abilities_answer_abilities_four_deep(game, rome, china):
    rome.has(techs="mass-media", huts="spy", events="ruin-3")  # It might be a cancel.
    china.has(techs="writing mass-media", huts="spy spy")
    game.begin("city-management")
    rome.does("arts c3")
    china.does("use writing with hut-spy")
    rome.does("use mass-media with hut-spy")
    china.does("use mass-media with hut-spy")
    assert len(game.pending) == 4
    game.let_pass()
    assert (rome.culture, game.on("box")) == (0, ["spy"] * 3)


def test_action_that_nobody_could_answer_simply_happens(game, rome, china):
    china.has(techs="writing", resources="iron")
    game.begin("city-management")
    assert rome.does("arts c3").kind == "ArtsDevoted"


INSPIRE = "use currency with incense"

# What Rome does, the prompt that China then gets, and two Chinese hands with the same backs.
BLUFFS = [
    ("start-of-turn", "event revolt-1 2", "respond-to-event", "events", "cancel-1", "festival-1"),
    ("start-of-turn", "event revolt-1 2", "respond-to-event", "events", "cancel-2", "festival-2"),
    ("start-of-turn", "event revolt-1 2", "respond-to-event", "huts", "spy", "wheat"),
    ("city-management", INSPIRE, "respond-to-ability", "events", "cancel-3", "ruin-3"),
    ("city-management", INSPIRE, "respond-to-ability", "villages", "spy", "iron"),
    ("city-management", "arts c3", "respond-to-city-action", "huts", "spy", "silk"),
    ("city-management", "arts c3", "respond-to-city-action", "events", "gift-2", "ruin-2"),
    ("movement", "move h4 j4 army", "respond-to-move", "events", "defection-3", "festival-3"),
    ("movement", "move h4 j4 army", "respond-to-move", "huts", "spy", "iron"),
]  # fmt: skip


@pytest.mark.parametrize(("phase", "action", "prompt", "sort", "real", "dud"), BLUFFS)
def test_real_answer_and_a_dud_look_alike_to_all_others(phase, action, prompt, sort, real, dud):
    records = []
    for face in (real, dud):
        game = Position(players=3)
        rome, china, _ = game.seats
        rome.has(events="revolt-1", techs="currency", resources="incense", armies="h4")
        china.has(techs="civil-service mass-media writing communism", **{sort: face})
        game.begin(phase)
        outcome, record = rome.does(action), []
        assert china.asked == prompt
        assert (len(china.choices()) > 1) == (face == real)
        with pytest.raises(NotYourTurn) as refusal:
            rome.does("done")
        while game.world.turn < 3:
            shown = [public(game, outcome, viewer) for viewer in (SPECTATOR, 1, 3)]
            record.append((game.engine.version, shown, rome.choices()))
            outcome = game.idle()
        records.append((str(refusal.value), record))
    assert records[0] == records[1]


def test_playing_a_card_does_not_tell_whether_it_was_the_known_copy():
    game = Position(deals="on")
    rome, china = game.seats
    rome.has(events="festival-1 festival-1")
    game.begin("trade")
    rome.does("offer 2 give festival-1", "withdraw offer-1")
    assert china.sees("events/1") == ["?", "festival-1"]
    game.idle_until("city-management")
    rome.does("event festival-1 c3")
    assert china.sees("events/1") == ["?"]
