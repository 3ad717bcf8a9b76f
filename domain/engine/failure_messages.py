"""Says in a player's words how the rules failed on a table that they were never meant to meet."""

from civlog.domain.errors import CivlogError
from civlog.domain.text import clipped


def failure_message(error: Exception) -> str:
    if isinstance(error, CivlogError) or type(error) is RuntimeError:
        return str(error)[:200]
    if isinstance(error, KeyError) and error.args and isinstance(error.args[0], str):
        return f"they look for {clipped(error.args[0])}, and there is no such thing"
    if isinstance(error, LookupError | StopIteration):
        return "a piece that they need is missing, or a number is out of its range"
    return "a piece, counter or step holds a value that they can't use"
