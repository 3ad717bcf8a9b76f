"""A real PostgreSQL server of the tests' own, on loopback."""

import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

# Debian keeps the server's programs off the PATH.
PG_CTL = ("pg_ctl", *sorted(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"), reverse=True))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, pg_ctl):
        self._pg_ctl, self._port, self._numbers = pg_ctl, free_port(), itertools.count()
        self._folder = Path(tempfile.mkdtemp(prefix="civlog-postgres-"))
        # It refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self._folder, self.user)
        self._control("init", "-o", "--username=civlog --auth=trust --no-sync --encoding=UTF8")
        self.start()

    def _control(self, *words):
        command = [self._pg_ctl, *words, "--silent", "--pgdata", self._folder / "data"]
        subprocess.run(command, check=True, user=self.user, cwd=self._folder)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k ''"
        self._control("start", "--wait", "--log", self._folder / "log", "-o", options)

    def crash(self):
        self._control("stop", "--mode", "immediate")

    def url(self, database):
        return f"postgresql://civlog:its-password@127.0.0.1:{self._port}/{database}"

    def new_database(self):
        name = f"games_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)
