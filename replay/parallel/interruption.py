"""Runs a task so that it can be stopped part-way, without the task's help."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Final, TypeVar

_Result = TypeVar("_Result")

_CHECK_SECONDS: Final = 0.05
_CLEANUP_SECONDS: Final = 1
"""Then it is interrupted again, since Python drops an exception that lands in a finalizer."""
_IMPORTER: Final = "importlib._bootstrap"


class _Interrupt(BaseException):
    """Like `KeyboardInterrupt`, it passes `except Exception` and runs `finally` blocks."""


def run_until_cancelled(task: Callable[[], _Result], is_cancelled: Callable[[], bool]) -> _Result:
    """The task has a thread of its own, so an interrupt that comes late can't hit the next one."""
    results: list[_Result] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(task())
        except BaseException as error:
            errors.append(error)

    if is_cancelled():
        raise CancelledError
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive() and not is_cancelled():
        thread.join(_CHECK_SECONDS)
    if thread.is_alive():
        _stop(thread)
        raise CancelledError
    if errors:
        raise errors[0]
    return results[0]


def _stop(thread: threading.Thread) -> None:
    while frame := sys._current_frames().get(thread.ident or 0):
        # An interrupted import can leave half-made modules for later tasks to find.
        if any(f.f_globals.get("__name__") == _IMPORTER for f, _ in traceback.walk_stack(frame)):
            thread.join(_CHECK_SECONDS)
        else:
            ident = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Interrupt))
            thread.join(_CLEANUP_SECONDS)
        if not thread.is_alive():
            return
