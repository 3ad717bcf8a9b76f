"""The faults. Each returns only once it is known to have struck."""

import random
import threading
import time
from collections.abc import Callable
from typing import Final

from benchmarks.faults.crowd import CLOCK_SECONDS, KEY_PREFIX, Crowd
from benchmarks.faults.proxy import Proxy
from benchmarks.faults.rig import Rig
from civlog.v1 import referee_pb2 as pb

_ACTION: Final = KEY_PREFIX.encode()
_COMMITTED: Final = b"C\0\0\0\x0bCOMMIT\0"
"""PostgreSQL's reply to a commit."""
_OUTAGE_SECONDS: Final = CLOCK_SECONDS + 0.5


class Mishaps:
    def __init__(self, rig: Rig, crowd: Crowd, generator: random.Random) -> None:
        self._rig, self._crowd, self._random = rig, crowd, generator
        keys = rig.clients[0].call(pb.ListKeysRequest(), pb.ListKeysResponse).keys
        self._receipt = keys[-1].key.encode()
        """Only an acknowledgement holds the referee's key."""

    def _strike(self, proxy: Proxy, marker: bytes, act: Callable[[], object]) -> None:
        self._crowd.wait(f"{marker!r} to pass", proxy.when(marker, act).is_set)

    def _write_until_refused(self) -> None:
        """The files may have room left in them, and every game may be waiting for its bot."""
        outages = self._crowd.ledger.outages
        known = len(outages)

        def refused() -> bool:
            self._crowd.abandon_a_game()
            time.sleep(1)
            return any("the store can't be used" in outage for outage in outages[known:])

        self._crowd.wait("a client to be told that the store can't be used", refused)

    def kill(self) -> None:
        self._kill_at_work(side := self._random.randrange(2))
        self._rig.start(side)

    def kill_both(self) -> None:
        self._kill_at_work(0)
        self._kill_at_work(1)
        time.sleep(_OUTAGE_SECONDS)
        self._rig.start(0, 1)

    def _kill_at_work(self, side: int) -> None:
        """Within a few milliseconds of an action's arrival, or as its acknowledgement leaves."""
        rig = self._rig
        door, process = rig.doors[side], rig.servers[side].process
        if self._random.random() < 0.75:
            timer = threading.Timer(self._random.uniform(0, 0.015), process.kill)
            self._strike(door, _ACTION, timer.start)
            timer.join()
        else:
            self._strike(door, self._receipt, lambda: (process.kill(), door.cut()))
        rig.kill(side)

    def cut_request(self) -> None:
        door = self._random.choice(self._rig.doors)
        timer = threading.Timer(self._random.uniform(0, 0.005), door.cut)
        self._strike(door, _ACTION, timer.start)
        timer.join()

    def cut_acknowledgement(self) -> None:
        door = self._random.choice(self._rig.doors)
        self._strike(door, self._receipt, door.cut)

    def cut_transaction(self) -> None:
        self._strike(self._rig.link, _ACTION, self._rig.link.cut)

    def cut_commit(self) -> None:
        """The database has committed, and the server never hears so."""
        self._strike(self._rig.link, _COMMITTED, self._rig.link.cut)

    def crash_database(self) -> None:
        self._strike(self._rig.link, _ACTION, lambda: None)
        with self._rig.database_down():
            time.sleep(_OUTAGE_SECONDS)

    def fill_disk(self) -> None:
        with self._rig.disk_full():
            self._write_until_refused()
            time.sleep(_OUTAGE_SECONDS)
