"""Invents a whole table that agrees with one viewer's view, and tells nothing else."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from civlog.domain.audience import EVERYONE, OMNISCIENT, SPECTATOR, Viewer, includes
from civlog.domain.changes import Create, SetCounter
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import Piece, Table
from civlog.domain.views import view


def sample_table(
    ruleset: Ruleset[Any], table: Table, viewer: Viewer, generator: random.Random
) -> Table:
    """Beyond the view, this reads only public facts: what the box holds, and the agenda."""
    if viewer == OMNISCIENT:
        return table.copy()
    shown, public = view(table, viewer), view(table, SPECTATOR)
    sample = Table(
        zone_sight=table.zone_sight.copy(),
        counter_sight=table.counter_sight.copy(),
        counters=shown.counters.copy(),
        agenda=table.agenda.copy(),
        prompts=table.prompts.copy(),
        result=table.result,
    )
    unplaced = sorted(table.seen)
    gaps: list[tuple[str, str]] = []
    for zone, pieces in shown.zones.items():
        known_to_all = list(public.zones[zone])
        for piece in pieces:
            if piece.label:
                Create(piece.label, piece.kind, piece.face, zone, False, piece.attrs).apply(sample)
            elif piece.face:
                name = next(n for n in unplaced if _same_card(table.pieces[n], piece))
                unplaced.remove(name)
                Create(name, piece.kind, piece.face, zone, True, piece.attrs).apply(sample)
                if piece in known_to_all:
                    known_to_all.remove(piece)
                    sample.seen[name] = EVERYONE
                else:
                    sample.seen[name] |= 1 << viewer
            else:
                gaps.append((zone, piece.kind))

    generator.shuffle(unplaced)
    hidden = {name: table.pieces[name] for name in unplaced}
    for name, zone in _deal(partial(ruleset.may_hold, sample), hidden, gaps):
        piece = table.pieces[name]
        Create(name, piece.kind, piece.face, zone, True, {}).apply(sample)
    for counter, sight in sorted(table.counter_sight.items()):
        if not includes(sight, viewer):
            SetCounter(counter, ruleset.guess_counter(sample, counter, generator)).apply(sample)
    return sample


def _same_card(one: Piece, other: Piece) -> bool:
    return one.kind == other.kind and one.face == other.face


def _deal(
    may_hold: Callable[[str, str], bool], pieces: dict[str, Piece], gaps: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Match pieces to gaps, the choosiest gaps first, moving earlier picks aside if need be."""
    fits = {
        (zone, kind): [
            name
            for name, piece in pieces.items()
            if piece.kind == kind and may_hold(zone, piece.face)
        ]
        for zone, kind in dict.fromkeys(gaps)
    }
    dealt: dict[str, tuple[str, str]] = {}

    def fill(gap: tuple[str, str], tried: set[str]) -> bool:
        for name in sorted(fits[gap], key=dealt.__contains__):
            if name not in tried:
                tried.add(name)
                if name not in dealt or fill(dealt[name], tried):
                    dealt[name] = gap
                    return True
        return False

    for gap in sorted(gaps, key=lambda gap: len(fits[gap])):
        if not fill(gap, set()):
            raise RuntimeError(f"no hidden {gap[1]} can lie in {gap[0]}")
    return [(name, zone) for name, (zone, _) in dealt.items()]
