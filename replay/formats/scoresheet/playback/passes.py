"""The passes that a sheet may leave out."""

from typing import Final

from civlog.domain.engine.runner import Engine
from civlog.domain.errors import IllegalAction
from civlog.domain.notation import Action
from civlog.domain.table import PHASE, TURN, Table
from civlog.replay.formats.scoresheet.model import Move

MAX_PASSES: Final = 200
"""Between two lines."""

_DOING_NOTHING: Final = ("pass",), ("done",)


def is_legal(engine: Engine, seat: int, action: Action) -> bool:
    if seat not in engine.table.prompts:
        return False
    menu = engine.legal(seat)
    if action in menu:
        return True
    try:
        action = engine.spell(seat, action)
    except IllegalAction:
        return False
    return action in menu or menu.form_of(action) is not None


def offers(engine: Engine, seat: int, verb: str) -> bool:
    menu = engine.legal(seat)
    return any(a[0] == verb for a in menu) or any(form.head[0] == verb for form in menu.forms)


def standing_pass(engine: Engine, seat: int) -> Action | None:
    question = engine.table.prompts[seat].question
    verbs = [each.verb for each in engine.ruleset.passes if each.question == question]
    return next((a for verb in verbs for a in engine.legal(seat) if a[0] == verb), None)


def obvious_pass(engine: Engine, first: int) -> tuple[int, Action] | None:
    """A seat and its way of doing nothing. Of several seats that are asked, `first` goes first."""
    for seat in sorted(engine.table.prompts, key=lambda other: (other != first, other)):
        plain = (action for action in _DOING_NOTHING if action in engine.legal(seat))
        if action := standing_pass(engine, seat) or next(plain, None):
            return seat, action
    return None


def is_early(table: Table, move: Move) -> bool:
    return move.turn is not None and int(table.counters.get(TURN, 0)) < move.turn


class SlipGuard:
    """Stops the passes before they make a slip into a legal move of some later moment."""

    def __init__(self, engine: Engine, move: Move, last: Table) -> None:
        """`last` is where the line before was played."""
        self._engine, self._move, self._last = engine, move, last.counters
        self._left_phase = False
        self._spurned: set[str] = set()
        """The questions at which the seat could have used its verb, and ended its go."""

    def before(self, passing: int) -> None:
        engine, move, table = self._engine, self._move, self._engine.table
        self._left_phase |= table.counters.get(PHASE) != self._last.get(PHASE)
        ends_go = passing == move.seat and not standing_pass(engine, passing)
        verb = "" if is_early(table, move) else "".join(move.action[:1])
        if ends_go and offers(engine, passing, verb):
            self._spurned.add(table.prompts[passing].question)

    def has_overrun(self) -> bool:
        move, table = self._move, self._engine.table
        if (prompt := table.prompts.get(move.seat)) and prompt.question in self._spurned:
            return True
        phase, turn = (table.counters.get(name) == self._last.get(name) for name in (PHASE, TURN))
        return self._left_phase and phase and not turn and bool(move.action) and move.turn is None
