"""A task stops when it is cancelled, and workers neither outlive their owner nor stay lost."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest

from civlog.domain.errors import Unavailable
from civlog.replay.formats.record import write_record
from civlog.replay.parallel.workers import Workers
from tests.busy import PATIENCE, priority, spin, until, wait_for_file
from tests.support import CIVLOG, ROOT, clean_environment, game_id, history

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def dask_cluster(port, stop=signal.SIGKILL):
    """A scheduler and a worker of two threads, in processes that get the signal at the end."""
    address = f"tcp://127.0.0.1:{port}"
    common = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    processes = []
    with ExitStack() as running:
        for command in (f"scheduler --port {port}", f"worker {address} --nthreads 2 --no-nanny"):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *command.split(), *common.split()],
                cwd=ROOT,
                stderr=subprocess.DEVNULL,
            )
            running.enter_context(process)
            running.callback(process.kill)
            processes.append(process)
        with distributed.Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(1, PATIENCE)
        yield address
        processes[0].send_signal(stop)
        processes[0].wait(PATIENCE)


@pytest.fixture(scope="module", params=["processes", "cluster"])
def workers(request):
    """With room for two tasks."""
    if request.param == "processes":
        with Workers(2) as pool:
            yield pool
    else:
        with dask_cluster(free_port()) as address, Workers(cluster=address) as cluster:
            yield cluster


def test_cancelling_a_running_task_stops_it_and_no_other(workers, tmp_path):
    mark, go = tmp_path / "mark", tmp_path / "go"
    doomed, other = workers.submit(spin, mark), workers.submit(wait_for_file, go)
    until(lambda: mark.exists() and go.with_suffix(".waiting").exists())
    assert doomed.cancel()
    until(lambda: not mark.exists())
    assert workers.submit(abs, -3).result(PATIENCE) == 3
    go.touch()
    assert other.result(PATIENCE) == "finished"


def test_giving_up_on_results_stops_the_tasks_that_have_begun(workers, tmp_path):
    results = workers.polled(spin, (tmp_path / str(n) for n in range(100)))
    until(lambda: next(results) is None and len(os.listdir(tmp_path)) == 2)
    results.close()
    assert list(workers.in_order(abs, [-1, -2])) == [1, 2]
    until(lambda: not os.listdir(tmp_path))


def test_a_tasks_own_error_reaches_its_caller(workers, tmp_path):
    with pytest.raises(FileNotFoundError):
        workers.submit(os.listdir, tmp_path / "absent").result(PATIENCE)


def test_workers_have_the_lowest_priority_and_closing_stops_their_tasks(tmp_path):
    with Workers(1) as workers:
        assert workers.submit(priority, None).result(PATIENCE) == 19
        task = workers.submit(spin, mark := tmp_path / "mark")
        until(mark.exists)
    assert task.cancelled()
    assert not mark.exists()


def test_a_worker_that_dies_is_replaced():
    with Workers(1) as workers:
        with pytest.raises(Unavailable, match="worker process was stopped"):
            workers.submit(os._exit, 1).result(PATIENCE)
        assert list(workers.in_order(abs, [-1])) == [1]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_work_goes_on_once_a_scheduler_is_back(tmp_path, stop):
    port, mark = free_port(), tmp_path / "mark"
    with Workers(cluster=f"tcp://127.0.0.1:{port}") as workers:
        with dask_cluster(port, stop):
            lost = workers.submit(spin, mark)
            until(mark.exists)
        with pytest.raises(Unavailable, match="lost the connection"):
            lost.result(PATIENCE)
        with pytest.raises(Unavailable, match="can't reach"):
            list(workers.in_order(abs, [-1]))
        for _ in ("after a long gap", "after a short one"):
            with dask_cluster(port, stop):
                assert list(workers.in_order(abs, [-1])) == [1]


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_audits_workers_end_with_it(tmp_path, stop):
    events = history(until=60)
    (tmp_path / "game.civlog.jsonl").write_bytes(write_record(game_id(events), events))
    command = [*CIVLOG, "audit", "--workers", "2", *["game.civlog.jsonl"] * 2000]
    with subprocess.Popen(
        command, cwd=tmp_path, env=clean_environment(), stdout=subprocess.PIPE
    ) as audit:
        assert b"ok" in audit.stdout.readline()
        children = psutil.Process(audit.pid).children()
        audit.send_signal(stop)
    try:
        assert len(children) >= 2
        until(lambda: not any(map(is_running, children)))
    finally:
        for child in filter(is_running, children):
            child.kill()
