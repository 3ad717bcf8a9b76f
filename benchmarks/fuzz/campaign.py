"""One target under libFuzzer. It goes on past a fault, and reports each place once."""

import logging
import os
import random
import shutil
import tempfile
import time
import traceback
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Final

import atheris

from benchmarks.fuzz.mutation import as_bytes, as_text, mutated
from benchmarks.fuzz.oracle import Hang, refused_at_worst
from benchmarks.fuzz.parsers import PARSERS
from benchmarks.fuzz.rpcs import ROLES, RPCS, Target
from tests.postgres import PG_CTL, Postgres

TARGETS: Final = (*PARSERS, "rpc-sqlite", "rpc-postgresql")
LONGEST_INPUT: Final = 400_000


class _Choices(random.Random):
    """Each choice is a byte of the input, so that libFuzzer can vary one and keep the rest."""

    def __init__(self, data: bytes) -> None:
        super().__init__(zlib.crc32(data))
        self._bytes = iter(data)

    def random(self) -> float:
        return self.getrandbits(8) / 256

    def getrandbits(self, bits: int, /) -> int:
        byte = next(self._bytes, None) if bits <= 8 else None
        return super().getrandbits(bits) if byte is None else byte >> (8 - bits)


def _of_parser(name: str) -> tuple[Callable[[bytes], None], list[bytes]]:
    def read(data: bytes) -> None:
        with refused_at_worst():
            PARSERS[name].read(data)

    return read, list(map(as_bytes, PARSERS[name].samples()))


def _of_rpcs(
    name: str, folder: Path, stack: ExitStack
) -> tuple[Callable[[bytes], None], list[bytes]]:
    location = str(folder / "games.db")
    if name.endswith("postgresql"):
        pg_ctl = next(filter(None, map(shutil.which, PG_CTL)))
        location = stack.enter_context(Postgres(pg_ctl)).new_database()
    target = stack.enter_context(Target(location))
    stack.callback(target.check_store)

    def send(data: bytes) -> None:
        choices = _Choices(data)
        target.send(choices.choice(RPCS), choices.choice(ROLES), choices, as_text(data[64:]))

    return send, [random.Random(seed).randbytes(64) for seed in range(200)]


def _by_words(data: bytes, longest: int, seed: int) -> bytes:
    if seed % 2:
        return bytes(atheris.Mutate(data, min(longest, len(data) + 100)))
    return as_bytes(mutated(as_text(data), random.Random(seed)))[:longest]


def campaign(name: str, seconds: float) -> None:
    logging.disable()
    stack, faults, runs = ExitStack(), set[object](), 0
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    attempt, seeds = _of_parser(name) if name in PARSERS else _of_rpcs(name, folder, stack)
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    until = time.process_time() + seconds

    @contextmanager
    def noting_faults(data: bytes) -> Iterator[None]:
        try:
            yield
        except (Exception, Hang) as fault:
            cause = fault.__cause__ or fault
            place = type(cause), traceback.extract_tb(cause.__traceback__)[-1].lineno
            if place not in faults:
                faults.add(place)
                with tempfile.NamedTemporaryFile(prefix=f"civlog-{name}-", delete=False) as kept:
                    kept.write(data)
                print(f"{name}: a fault, with the input {kept.name}", flush=True)
                traceback.print_exception(fault, limit=-8)

    def one(data: bytes) -> None:
        nonlocal runs
        runs += 1
        with noting_faults(data):
            attempt(data)
        if time.process_time() > until:
            with noting_faults(b""):
                stack.close()
            print(f"{name}: {runs:,} inputs in {seconds:g} s, {len(faults)} faults", flush=True)
            os._exit(bool(faults))  # libFuzzer never returns.

    flags = [f"-max_len={LONGEST_INPUT if name in PARSERS else 128}", "-verbosity=0"]
    mutator = {"custom_mutator": _by_words} if name in PARSERS else {}
    atheris.Setup([name, str(corpus), *flags, f"-artifact_prefix={folder}/"], one, **mutator)
    atheris.Fuzz()
