"""A table that differs from another only in what one viewer can't see."""

import random
from collections import defaultdict
from typing import Any

from civlog.domain.game.changes import Move, SetCounter, fold
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import Table


def twin_table(ruleset: Ruleset[Any], table: Table, viewer: int, generator: random.Random) -> Table:
    twin, hidden = table.copy(), defaultdict[str, list[str]](list)
    for name, mask in table.seen.items():
        if not mask >> viewer & 1:
            hidden[table.pieces[name].kind].append(name)
    for names in hidden.values():
        # Pieces outside the decks are few, and matter most.
        for one in sorted(names, key=lambda name: len(table.zones[table.where[name]]))[:12]:
            other = generator.choice(names)
            swap = [Move(one, twin.where[other]), Move(other, twin.where[one])]
            if all(ruleset.may_hold(twin, m.zone, twin.pieces[m.piece].face) for m in swap):
                seen = twin.seen[other], twin.seen[one]
                fold(twin, swap)
                twin.seen[one], twin.seen[other] = seen
    for name in sorted(secret_counters(table, viewer)):
        SetCounter(name, ruleset.guess_counter(twin, name, generator)).apply(twin)
    return twin


def secret_counters(table: Table, viewer: int) -> set[str]:
    sights = table.counter_sight.items()
    return {name for name, sight in sights if name in table.counters and not sight >> viewer & 1}
