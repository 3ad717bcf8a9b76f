"""Each parser, together with what is first done with its result."""

import io
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Final, NamedTuple

from benchmarks.fuzz import samples
from benchmarks.fuzz.mutation import as_text
from civlog.domain.arbitration.commands import rule
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.errors import CivlogError
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import (
    GameSettings,
    act,
    create_from_scenario,
    create_game,
    engine_for,
)
from civlog.domain.game.hash_chain import canonical
from civlog.domain.text import decoded
from civlog.domain.tournament.entrants import read_entrants
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.receipts import read_receipts
from civlog.replay.formats.record import read_record, write_record
from civlog.replay.formats.scoresheet.audit import audit_sheet
from civlog.replay.formats.scoresheet.parser import read_sheet
from civlog.replay.tournament.audit import audit_tournament
from tests.disputed import disputed
from tests.support import rehashed


class Parser(NamedTuple):
    samples: Callable[[], Sequence[str]]
    read: Callable[[bytes], object]


def _stored(game: Game) -> None:
    """Whatever is accepted must be fit to store, to read back, and to play on from."""
    record = read_record(write_record(game.id.hex, game.pending))
    assert record.events == list(game.pending), record.damage
    for seat in game.table.prompts:
        engine_for(game).legal(seat)


def _numbered(lines_of: Callable[[Game], Sequence[str]]) -> Callable[[], list[str]]:
    """Each line after a letter that names its position."""
    return cache(
        lambda: [
            f"{chr(ord('a') + number)}|{line}"
            for number, game in enumerate(samples.positions())
            for line in lines_of(game)
        ]
    )


def _position(data: bytes) -> tuple[Game, str]:
    games = samples.positions()
    return games[(sum(data[:1]) - ord("a")) % len(games)].copy(), as_text(data[2:])


def _in_turn(tries: Sequence[Callable[[], object]]) -> object:
    for attempt in tries[:-1]:
        with suppress(CivlogError):
            return attempt()
    return tries[-1]()


def _action(data: bytes) -> None:
    game, text = _position(data)
    seats = game.table.prompts
    _in_turn([lambda seat=seat: act(game, seat, text, actor="player") for seat in seats])
    canonical(game.pending[-1])


def _ruling(data: bytes) -> None:
    game, text = _position(data)
    terms = {"history": lambda: samples.positions()[0].pending, "reason": "why"}
    _in_turn(
        [
            lambda: rule(game, 1, text, actor="player", **terms),
            lambda: rule(game, None, text, actor="arbiter", **terms),
        ]
    )
    canonical(game.pending[-1])


def _scenario(data: bytes) -> None:
    _stored(create_from_scenario(decoded(data), GameSettings(seed="1")))


def _corrections(data: bytes) -> None:
    name, _, text = decoded(data).partition("\n")
    rules = load_ruleset(name)
    _stored(create_game(rules, rules.min_players, {"components": text}, GameSettings(seed="1")))


def forged(data: bytes) -> bytes:
    """With its chain made good, so that an edit gets past the audit's first check."""
    with suppress(Exception):
        record = read_record(data)
        return write_record(record.header.game, rehashed(record.events))
    return data


def _record(data: bytes) -> None:
    audit(read_record(data if zlib.crc32(data) % 4 == 0 else forged(data)))


@cache
def _disputed_record() -> bytes:
    return disputed().record(disputed().events[:8], sealed_by=None)


def _receipts(data: bytes) -> None:
    audit(read_record(_disputed_record()), Evidence(receipts=tuple(read_receipts(data))))


def _tournament(data: bytes) -> None:
    audit_tournament("export", io.BytesIO(data), workers=1)


PARSERS: Final = {
    "notation": Parser(_numbered(samples.actions), _action),
    "ruling": Parser(_numbered(lambda game: [*samples.RULINGS, *samples.edits(game)]), _ruling),
    "sheet-text": Parser(samples.sheets, read_sheet),  # Far quicker than playing it.
    "sheet": Parser(samples.sheets, audit_sheet),
    "scenario": Parser(samples.scenarios, _scenario),
    "corrections": Parser(lambda: list(map("\n".join, samples.corrections())), _corrections),
    "record": Parser(samples.records, _record),
    "receipts": Parser(samples.receipts, _receipts),
    "entrants": Parser(samples.entrants, lambda data: read_entrants(decoded(data))),
    "tournament": Parser(samples.tournaments, _tournament),
}
