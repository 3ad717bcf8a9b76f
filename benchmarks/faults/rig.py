"""Two real servers on one store, with a proxy before each and another before PostgreSQL."""

import resource
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.faults.disk import filled
from benchmarks.faults.proxy import HOST, Proxy
from civlog.service.client.grpc_client import RemoteClient
from tests.postgres import Postgres
from tests.support import OPERATOR, Server


class Rig(ExitStack):
    def __init__(self, folder: Path, postgres: Postgres | None) -> None:
        """The store is put in `folder` if it is SQLite's, or if the folder is a disk to fill."""
        super().__init__()
        self.folder, self.postgres = folder, postgres
        self.servers: dict[int, Server] = {}

    def __enter__(self) -> "Rig":
        with ExitStack() as undo:
            undo.push(self)
            self.link = self.enter_context(Proxy())
            self.store = self._proxied = str(self.folder / "games.db")
            if self.postgres:
                self.store = self._new_database(self.postgres)
                self.link.target = port = urlsplit(self.store).port
                self._proxied = self.store.replace(f":{port}/", f":{self.link.port}/")
            self.doors = [self.enter_context(Proxy()) for _ in range(2)]
            self.clients = [
                self.enter_context(RemoteClient(f"{HOST}:{door.port}", OPERATOR))
                for door in self.doors
            ]
            self.callback(self.kill_all)
            self.start(0, 1)
            undo.pop_all()
        return self

    def _new_database(self, postgres: Postgres) -> str:
        if not self.folder.is_mount():
            return postgres.new_database()
        (space := self.folder / "tables").mkdir()
        shutil.chown(space, postgres.user or space.owner())
        with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{space}'")
            connection.execute("CREATE DATABASE on_a_small_disk TABLESPACE small")
        return postgres.url("on_a_small_disk")

    def start(self, *sides: int) -> None:
        with ThreadPoolExecutor() as threads:
            list(threads.map(self._start, sides))

    def _start(self, side: int) -> None:
        self.servers[side] = server = Server(self._proxied, stderr=subprocess.DEVNULL)
        self.doors[side].target = int(server.address.rpartition(":")[2])

    def kill(self, side: int) -> None:
        self.doors[side].target = None  # Its port may soon be a stranger's.
        with self.servers.pop(side) as server:
            server.process.kill()

    def kill_all(self) -> None:
        for side in list(self.servers):
            self.kill(side)

    @contextmanager
    def database_down(self) -> Iterator[None]:
        assert self.postgres
        port, self.link.target = self.link.target, None
        self.postgres.crash()
        try:
            yield
        finally:
            self.postgres.start()
            self.link.target = port

    @property
    def can_fill_disk(self) -> bool:
        return self.folder.is_mount() or (not self.postgres and hasattr(resource, "prlimit"))

    @contextmanager
    def disk_full(self) -> Iterator[None]:
        """With no disk to fill, the servers are forbidden to write to files."""
        with ExitStack() as stack:
            if self.folder.is_mount():
                stack.enter_context(filled(self.folder))
            else:
                for server in self.servers.values():
                    limit = server.process.pid, resource.RLIMIT_FSIZE
                    before = resource.prlimit(*limit)
                    resource.prlimit(*limit, (0, before[1]))
                    stack.callback(resource.prlimit, *limit, before)
            yield
