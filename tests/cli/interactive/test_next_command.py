"""A guest at the terminal is told what to type next."""

import pytest

from civlog.cli.output.text import say_event
from civlog.v1 import table_pb2 as tb
from tests.cli.interactive.test_confirmations import invitation

UNKNOWN = f"{'a' * 32}_{'b' * 32}"


@pytest.mark.parametrize(
    "command",
    ["play {}invite_{}", "join {}invite_{}", "play {}seat_{}", "tournament join {}entry_{}"],
)
def test_a_link_without_a_server_asks_for_one(civlog, command):
    refusal = civlog(command.format("http://127.0.0.1:8080/#/join/", UNKNOWN), code=1).stderr
    assert "--server HOST:PORT" in refusal


def test_join_gives_the_command_that_plays_the_seat(civlog):
    told = civlog(f"join {invitation(civlog)}").stderr
    command = told.partition("To play it: civlog ")[2].strip()
    assert command.startswith("play --token seat_")
    civlog(f"{command} --brief", typed="")


def test_the_log_gives_downtime_in_words_alone(capsys):
    story = [tb.StoryLine(text="The server was down for 2m22s")]
    say_event(tb.Event(kind="DowntimeReturned", ruling="downtime 141928", story=story))
    shown = capsys.readouterr().out
    assert "2m22s" in shown
    assert "141928" not in shown
