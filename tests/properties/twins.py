"""A table that differs from another only in what one viewer can't see."""

from collections import defaultdict

from civlog.domain.changes import Move, fold


def twin_table(ruleset, table, viewer, generator):
    twin, hidden = table.copy(), defaultdict(list)
    for name, seen in table.seen.items():
        if not seen >> viewer & 1:
            hidden[table.pieces[name].kind].append(name)
    for names in hidden.values():
        # Pieces outside the decks are few, and matter most.
        for one in sorted(names, key=lambda name: len(table.zones[table.where[name]]))[:12]:
            other = generator.choice(names)
            (here, there), seen = (twin.where[n] for n in (one, other)), twin.seen.copy()
            if ruleset.may_hold(twin, there, twin.pieces[one].face) and ruleset.may_hold(
                twin, here, twin.pieces[other].face
            ):
                fold(twin, [Move(one, there), Move(other, here)])
                twin.seen[one], twin.seen[other] = seen[other], seen[one]
    for name in secret_counters(table, viewer):
        twin.counters[name] = ruleset.guess_counter(twin, name, generator)
    return twin


def secret_counters(table, viewer):
    sights = table.counter_sight.items()
    return {name for name, sight in sights if name in table.counters and not sight >> viewer & 1}
