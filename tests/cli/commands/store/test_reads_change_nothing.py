"""A command that reads leaves its store as it was."""

import time

from civlog.service.client.in_process import LocalClient
from tests.support import Seated

READS = [
    "games",
    "keys",
    "rulesets",
    "tournament list",
    *(f"{verb} GAME" for verb in ("show", "log", "actions", "notes", "tree", "draws", "audit")),
    "passes GAME 1",
    "diff GAME GAME",
    "export GAME -o -",
    "dataset events -o -",
]


def test_no_read_calls_a_time_out_makes_a_key_or_moves_a_bot(civlog, tmp_path):
    store = tmp_path / "civlog.db"
    with LocalClient(store) as client:
        game = Seated.new(client, clock="1s").id
        client.dispatcher.commits.on_commit = lambda _: None
        Seated.new(client, bots={1: "random", 2: "random"})
    time.sleep(1.1)
    before = store.read_bytes()
    for command in READS:
        civlog(command.replace("GAME", game))
        assert store.read_bytes() == before, command


def test_the_key_that_is_listed_before_any_play_is_the_one_that_signs(civlog):
    (listed,) = civlog.json("keys")
    game = civlog.json("new ffg2010 --players 2")["game"]
    assert civlog.json(f"seat resign {game} 1")["receipt"]["key"] == listed["key"]
