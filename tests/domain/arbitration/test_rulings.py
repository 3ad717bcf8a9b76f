import random
from datetime import UTC, datetime, timedelta

import pytest

from civlog.domain.arbitration import commands as officiating
from civlog.domain.arbitration.rulings import MAX_REQUESTS
from civlog.domain.arbitration.state import last_placed
from civlog.domain.arbitration.time_control import read_clock, write_clock
from civlog.domain.engine.registry import installed_rulesets, load_ruleset
from civlog.domain.errors import GameOver, IllegalAction, InvalidInput, NotYourTurn, StalePrompt
from civlog.domain.game import commands
from civlog.domain.game.aggregate import Game, stamp
from civlog.domain.game.changes import Finish
from civlog.domain.game.commands import (
    GameSettings,
    act,
    create_from_scenario,
    create_game,
    engine_for,
)
from civlog.domain.game.events import Clock
from civlog.domain.views import view, view_event
from civlog.domain.visibility.audience import OMNISCIENT
from civlog.replay.audit.auditor import audit
from civlog.replay.formats.record import read_record, write_record
from civlog.replay.history.branch import standing_actions
from tests.disputed import play, request
from tests.quiet import quiet


def sound(game):
    return audit(read_record(write_record(game.id.hex, game.pending))).findings == []


def at_research():
    """Three seats are asked at once."""
    seats = "".join(f"[seat.{seat}]\ntrade = 7\n" for seat in (1, 2, 3))
    scenario = f'ruleset = "ffg2010"\nplayers = 3\nphase = "research"\n{seats}'
    return create_from_scenario(scenario, GameSettings(seed="1"))


@pytest.mark.parametrize("ruleset", installed_rulesets(), ids=lambda ruleset: ruleset.id)
def test_after_a_takeback_the_same_actions_meet_the_same_luck(ruleset):
    generator = random.Random(0)
    game = create_game(ruleset, ruleset.min_players, {}, GameSettings(seed="1"))
    for length in (1, 40, 5, 120):
        target, then = game.version, game.table.copy()
        undone = [play(game, generator) for _ in range(length) if game.table.result is None]
        if game.table.result:
            break
        request(game, None, f"takeback {target}")
        for viewer in (OMNISCIENT, 0, 1, 2):
            was, now = view(then, viewer), view(game.table, viewer)
            assert (now.zones, now.counters) == (was.zones, was.counters)
        for event in undone:
            again = act(game, event.seat, event.action, actor="player")
            assert (again.draws, again.story) == (event.draws, event.story)
    assert sound(game)


def test_a_takeback_needs_every_seats_consent_and_lapses_with_play():
    game = at_research()
    target = game.version
    act(game, 1, "pass", actor="player")
    assert request(game, 1, f"takeback {target}").kind == "ProposalMade"
    assert request(game, 2, "agree").kind == "ProposalAgreed"
    with pytest.raises(IllegalAction, match="agreed already"):
        request(game, 2, "agree")
    act(game, 2, "pass", actor="player")
    with pytest.raises(IllegalAction, match="nothing is proposed"):
        request(game, 3, "agree")
    request(game, 1, f"takeback {target}")
    request(game, 2, "agree")
    assert request(game, 3, "agree").kind == "TakenBack"
    assert sorted(game.table.prompts) == [1, 2, 3]
    assert sound(game)


def test_the_arbiter_takes_over_a_pause_so_that_no_seat_ends_it():
    game = at_research()
    for seat, text in [(1, "pause"), (2, "agree"), (3, "agree"), (None, "pause")]:
        request(game, seat, text)
    with pytest.raises(IllegalAction, match="only the arbiter"):
        request(game, 1, "resume")
    assert sound(game)


def test_a_refused_correction_names_no_exception():
    with pytest.raises(IllegalAction, match="can't play on") as refusal:
        request(at_research(), None, "correct count nation/1 none", "A slip")
    assert "Error" not in str(refusal.value)


def test_an_answer_on_its_way_does_not_land_after_a_takeback():
    game = at_research()
    target, prompt = game.version, game.table.prompts[2].id
    act(game, 1, "pass", actor="player")
    request(game, None, f"takeback {target}")
    with pytest.raises(StalePrompt):
        act(game, 2, "pass", actor="player", prompt=prompt)


def test_a_takeback_is_flagged_once_a_secret_choice_is_turned_up_or_a_card_drawn():
    game = at_research()
    target = game.version
    tech = " ".join(next(a for a in engine_for(game).legal(1) if a[0] == "research"))
    act(game, 1, tech, actor="player")
    assert not request(game, None, f"takeback {target}").flagged
    for seat, action in ((1, tech), (2, "pass"), (3, "pass")):
        act(game, seat, action, actor="player")
    assert request(game, None, f"takeback {target}").flagged

    drawing = next(event for event in quiet()[1:] if event.draws)
    game = Game.replayed(quiet()[: drawing.version])
    assert request(game, None, f"takeback {drawing.version - 1}").flagged


def test_only_actions_that_stand_are_followed():
    game = at_research()
    start = game.version
    first = act(game, 1, "pass", actor="player")
    second = act(game, 2, "pass", actor="player")
    request(game, None, f"takeback {first.version}")
    third = act(game, 3, "pass", actor="player")
    assert standing_actions(game.pending[start:]) == [first, third]
    request(game, None, f"takeback {second.version}")
    assert standing_actions(game.pending[start:]) == [first, second]


@pytest.mark.parametrize(
    ("seat", "text", "cause"),
    [
        (1, "takeback 0", "go back to"),
        (1, "takeback 9999", "go back to"),
        (1, "resume", "not paused"),
        (1, "forfeit 2", "a seat may"),
        (1, "key abc", "64 hexadecimal"),
        (None, "resign", "the arbiter may"),
        (None, "", "the arbiter may"),
        (None, "forfeit 4", "a seat is 1 to 3"),
        (None, "adjudicate 1 2", "each of the 3 seats"),
        (None, "time 1 60", "no clock"),
        (None, "timeout 1", "the arbiter may"),
        (None, "correct count players 4", "an edit is"),
        (None, "correct move army-9.9 c4", "the nearest: army-"),
        (None, "correct count nation/1 none", "can't play on"),
    ],
)
def test_a_refused_ruling_names_its_cause_and_changes_nothing(seat, text, cause):
    game = at_research()
    version, table = game.version, game.table.copy()
    with pytest.raises((IllegalAction, InvalidInput), match=cause):
        request(game, seat, text, "A reason")
    assert (game.version, game.table) == (version, table)


def test_a_correction_needs_a_reason_and_keeps_its_text_from_the_seats():
    game = at_research()
    with pytest.raises(InvalidInput, match="reason"):
        request(game, None, "correct count trade/1 12")
    event = request(game, None, "correct count trade/1 12; count trade/2 0", "Miscounted")
    assert (game.table.counters["trade/1"], game.table.counters["trade/2"]) == (12, 0)
    told = view_event(event, 1)
    assert (told.kind, told.ruling, told.reason) == ("TableCorrected", "correct", "Miscounted")
    act(game, 1, "pass", actor="player")
    verdict = audit(read_record(write_record(game.id.hex, game.pending)))
    assert verdict.ok
    assert (
        f"at version {event.version} the arbiter corrected the table: Miscounted" in verdict.notes
    )


def test_no_one_plays_in_a_pause_and_only_the_arbiter_ends_its_own():
    game = at_research()
    request(game, None, "pause")
    with pytest.raises(NotYourTurn, match="paused"):
        act(game.copy(), 1, "pass", actor="player")
    with pytest.raises(IllegalAction, match="only the arbiter"):
        request(game, 1, "resume")
    request(game, None, "resume")
    for seat, text in ((1, "pause"), (2, "agree"), (3, "agree"), (2, "resume")):
        request(game, seat, text)
    act(game, 1, "pass", actor="player")
    assert sound(game)


def test_a_seat_cannot_swamp_the_log_but_may_always_resign():
    game = at_research()
    for _ in range(MAX_REQUESTS):
        request(game, 1, "pause")
        request(game, 1, "refuse")
    with pytest.raises(IllegalAction, match="at most 50"):
        request(game, 1, "pause")
    assert request(game, 1, "resign").kind == "SeatResigned"


def test_the_last_seat_left_wins_and_the_first_to_leave_is_last():
    game = at_research()
    request(game, 2, "resign")
    with pytest.raises(NotYourTurn, match="out of the game"):
        act(game.copy(), 2, "pass", actor="player")
    request(game, None, "forfeit 1")
    assert (game.table.result.victory, game.table.result.ranks) == ("forfeit", (2, 3, 1))
    assert not game.table.prompts
    with pytest.raises(GameOver):
        request(game, None, "takeback 5")
    assert sound(game)


@pytest.mark.parametrize(
    ("ranks", "out", "due"),
    [
        ((1, 2, 3, 4), [4], Finish("culture", (1, 2, 3, 4))),
        ((1, 2, 2, 4), [1], Finish("forfeit", (4, 1, 1, 3))),
        ((2, 1, 3, 4), [3, 1], Finish("culture", (3, 1, 4, 2))),
    ],
)
def test_seats_that_are_out_come_last_whatever_the_rules_say(ranks, out, due):
    assert last_placed(Finish("culture", ranks), out) == due


@pytest.mark.parametrize(
    ("text", "clock", "written"),
    [
        ("90m+30s", Clock(5400, 30), "1h30m+30s"),
        (" 1H 30 min ", Clock(5400), "1h30m"),
        ("3 days / move", Clock(259200, per_move=True), "3d/move"),
        ("2 days per move", Clock(172800, per_move=True), "2d/move"),
    ],
)
def test_clocks_as_people_write_them(text, clock, written):
    assert (read_clock(text), write_clock(clock)) == (clock, written)


@pytest.mark.parametrize("text", ["90", "0s", "5m+", "1d+5s/move", "400d", "soon"])
def test_a_bad_clock_is_refused(text):
    with pytest.raises(InvalidInput):
        read_clock(text)


class Timed:
    """A game under a clock, in a time that the test moves."""

    def __init__(self, monkeypatch, clock):
        self.time = datetime(2026, 1, 1, tzinfo=UTC)
        for module in (commands, officiating):
            monkeypatch.setattr(module, "now", lambda: stamp(self.time))
        settings = GameSettings(seed="1", clock=clock)
        self.game = create_game(load_ruleset("ffg2010"), 2, {"first_player": "1"}, settings)

    def wait(self, seconds):
        self.time += timedelta(seconds=seconds)

    def call_time(self, seat):
        return officiating.rule(self.game, None, f"timeout {seat}", actor="clock", history=tuple)


def test_a_bank_runs_only_while_its_seat_is_asked_and_gains_the_increment(monkeypatch):
    timed = Timed(monkeypatch, Clock(60, 5))
    game = timed.game
    timed.wait(20)
    act(game, 1, "capital b2", actor="player")
    assert game.conduct.left == {1: 45_000, 2: 60_000}
    timed.wait(10)
    request(game, None, "pause")
    timed.wait(1000)
    request(game, None, "resume")
    request(game, None, "time 1 15")
    assert game.conduct.left == {1: 50_000, 2: 60_000}
    timed.wait(49)
    with pytest.raises(IllegalAction, match="still has time"):
        timed.call_time(1)
    timed.wait(1)
    with pytest.raises(NotYourTurn, match="run out of time"):
        play(game.copy(), random.Random(0))
    timed.call_time(1)
    assert (game.table.result.victory, game.table.result.winners) == ("time", [2])
    assert sound(game)


def test_a_limit_for_each_move_starts_afresh(monkeypatch):
    timed = Timed(monkeypatch, Clock(86400, per_move=True))
    timed.wait(86399)
    act(timed.game, 1, "capital b2", actor="player")
    assert timed.game.conduct.left[1] == 86_400_000


def test_the_clock_moves_for_a_seat_only_once_it_is_late(monkeypatch):
    timed = Timed(monkeypatch, Clock(60, on_timeout="move"))
    with pytest.raises(IllegalAction, match="may not move"):
        act(timed.game.copy(), 1, "capital b2", actor="clock")
    timed.wait(60)
    with pytest.raises(IllegalAction, match="no seat loses on time"):
        timed.call_time(1)
    act(timed.game, 1, "capital b2", actor="clock")
    assert sound(timed.game)
