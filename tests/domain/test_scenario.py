"""The kernel's part of a scenario, on a game that implements none of the hooks."""

import pytest

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import GameOver, InvalidInput
from civlog.domain.scenario import read_scenario, write_scenario
from civlog.domain.table import Table
from tests.domain.toy import Auction

AUCTION = Auction()


def read(text, **header):
    return read_scenario(text, KeyedLuck("test"), ruleset=AUCTION, **header)


def after(*bids):
    engine = Engine(AUCTION, Table(), KeyedLuck("test"))
    engine.start(2, {})
    for seat, amount in bids:
        engine.act(seat, ("bid", str(amount)))
    return engine.table


def test_a_header_alone_is_the_set_up():
    assert read("players = 2").table == after()


def test_resume_carries_all_that_a_ruleset_leaves_unsaid():
    table = after((1, 3), (1, 2), (2, 1))
    table.counter_sight["tips/1"] = 0b110
    back = read(write_scenario(AUCTION, table, {})).table
    assert (back.counters, back.counter_sight) == (table.counters, table.counter_sight)
    assert back.agenda == table.agenda
    assert {seat: prompt.question for seat, prompt in back.prompts.items()} == {2: "bid"}


def test_resume_tells_a_number_in_quotes_from_a_word_made_of_digits():
    table = read('players = 2\nresume.counters = { n = "7", w = { text = "7" } }').table
    for each in (table, read(write_scenario(AUCTION, table, {})).table):
        assert (each.counters["n"], each.counters["w"]) == (7, "7")


def test_a_finished_game_has_no_scenario():
    with pytest.raises(GameOver, match="earlier version"):
        write_scenario(AUCTION, after((1, 1), (1, 1), (2, 1), (2, 1)), {})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("format = 2", "line 2 (format): this civlog reads format 1, not 2"),
        ('ruleset = "chess"', "line 2 (ruleset): the file is for 'chess', not auction"),
        ("turn = 3", "line 2 (turn): no key 'turn'"),
        ("resume.counters.players = 3", "only the file's header sets the counter players"),
        ('resume.agenda.main = [["bod", 1]]', "no step 'bod'; did you mean bid?"),
        ('resume.agenda.main = [["bid"]]', "the step bid takes: seat"),
        ('resume.agenda.main = [["bid", 3]]', "a whole number from 1 to 2, not 3"),
        ('resume.agenda.main = [["settle"]]', "must begin with a question"),
        ('resume.agenda.2 = [["bid", 1]]', "must begin with a question"),
        ('resume.agenda.main = [["bid", 1]]', "the agenda ran out"),
        ('resume.counters."bid/1" = "high"', "line 2 (resume): the rules can't play on"),
    ],
)
def test_a_bad_header_or_resume_is_refused(text, complaint):
    with pytest.raises(InvalidInput) as refusal:
        read(f"players = 2\n{text}")
    assert complaint in str(refusal.value)


def test_the_caller_may_give_the_players_but_not_contradict_them():
    assert read("format = 1", players=3).players == 3
    with pytest.raises(InvalidInput, match="is for 2 players, but 3 were asked for"):
        read("players = 2", players=3)
