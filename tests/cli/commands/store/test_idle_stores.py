"""What a store shows does not drift while nothing happens in it."""

import time

from tests.support import Seated, Server


def test_a_clock_stands_still_while_its_server_is_down_and_on_a_backup(civlog):
    with Server("games.db") as server:
        game = Seated.new(server.client, clock="1h", options={"first_player": "1"}).id
    civlog("store backup backup.db --store games.db")

    def left(store):
        return civlog.json(f"show {game} --store {store}")["seats"][0]["seconds_left"]

    before = left("games.db")
    time.sleep(1.1)
    assert 3500 < before == left("games.db") == left("backup.db")
    assert "running" not in civlog(f"show {game} --store backup.db").stdout
    assert civlog.json("games --store games.db")[0]["version"] == 1


def test_the_first_key_has_no_date_until_it_signs(civlog):
    (unused,) = civlog.json("keys")
    assert unused["since"] is None
    game = civlog.json("new ffg2010 --players 2")["game"]
    civlog(f"seat resign {game} 1")
    (used,) = civlog.json("keys")
    assert (used["key"], used["since"][-1]) == (unused["key"], "Z")
