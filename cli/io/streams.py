"""The standard streams, which may be closed, full, or a pipe that nobody reads."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final, NoReturn

from civlog.cli.output.errors import complain

BROKEN_PIPE: Final = 141
"""What a shell reports of a program that SIGPIPE ended."""


@contextmanager
def guarded_streams() -> Iterator[None]:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        yield
    except SystemExit as ending:
        # Typer and Rich each turn a broken pipe into an exit with 1.
        if isinstance(ending.__context__, BrokenPipeError):
            _leave(BROKEN_PIPE)
        raise
    except BrokenPipeError:
        _leave(BROKEN_PIPE)
    except OSError as error:
        with suppress(OSError):
            cause = error.strerror or str(error)
            complain(f"{error.filename}: {cause}" if error.filename else cause)
        _leave(1)


def _leave(code: int) -> NoReturn:
    """What is still buffered would fail again as Python exits."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
    sys.exit(code)
