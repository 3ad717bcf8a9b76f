"""A real PostgreSQL server of the tests' own, on loopback, and a PgBouncer before it."""

import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

# Debian keeps the server's programs off the PATH.
PG_CTL = ("pg_ctl", *sorted(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"), reverse=True))
PGBOUNCER = ("pgbouncer", "/usr/sbin/pgbouncer")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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

    @contextmanager
    def pooled(self, pgbouncer, url, **settings):
        """The URL of the same database through PgBouncer, in transaction mode."""
        port, users, config = free_port(), self._folder / "users", self._folder / "pgbouncer.ini"
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": port,
            "unix_socket_dir": "",
            "auth_type": "trust",
            "auth_file": users,
            "pool_mode": "transaction",
        } | settings
        lines = ["[databases]", f"* = host=127.0.0.1 port={self._port}", "[pgbouncer]"]
        config.write_text("\n".join([*lines, *(f"{k} = {v}" for k, v in settings.items()), ""]))
        users.write_text('"civlog" "its-password"\n')
        with subprocess.Popen([pgbouncer, "--quiet", config], user=self.user) as process:
            try:
                while not _is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield url.replace(f":{self._port}/", f":{port}/")
            finally:
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)
