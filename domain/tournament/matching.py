"""Splits a field into tables at the least cost, where each two who sit together have a cost."""

from collections.abc import Callable, Sequence
from itertools import accumulate, combinations
from typing import Final

from civlog.domain.tournament.seeds import by_lot, drawn

Cost = Callable[[int, int], int]

_NEIGHBOURS: Final = 48
"""How far apart in the order two entrants may be matched: more than twice the most rounds."""
_SEARCH: Final = 20_000
"""The search starts afresh this many times, divided by the square of the field."""


def grouped(order: Sequence[int], sizes: Sequence[int], cost: Cost, lot: str) -> list[list[int]]:
    """Exact for tables of two. Larger ones are a hard problem, and get a local search."""
    if set(sizes) == {2}:
        return _matched(order, cost, lot)
    costs = {a: {b: 0 if a == b else cost(a, b) for b in order} for a in order}
    starts = [order, *(by_lot(lot, order, n + 1) for n in range(_restarts(len(order))))]
    return min(
        (_improved(_cut(start, sizes), costs) for start in starts),
        key=lambda tables: sum(costs[a][b] for t in tables for a, b in combinations(t, 2)),
    )


def _restarts(field: int) -> int:
    return min(40, _SEARCH // max(1, field**2))


def _matched(order: Sequence[int], cost: Cost, lot: str) -> list[list[int]]:
    import networkx  # Late, as it is slow to load.

    graph: networkx.Graph[int] = networkx.Graph()
    for i, a in enumerate(order):
        for j, b in enumerate(order[i + 1 : i + 1 + _NEIGHBOURS], i + 1):
            # The lot makes the best matching unique, so any version of the library finds it.
            graph.add_edge(i, j, weight=(cost(a, b) << 56) + drawn(lot, 0, a, b))
    pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [[order[i] for i in pair] for pair in pairs]


def _cut(order: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    return [
        list(order[end - size : end]) for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]


def _improved(tables: list[list[int]], costs: dict[int, dict[int, int]]) -> list[list[int]]:
    """Swap two entrants while that lowers the cost."""
    changed = True
    while changed:
        changed = False
        for one, other in combinations(tables, 2):
            for i in range(len(one)):
                for j in range(len(other)):
                    a, b = costs[one[i]], costs[other[j]]
                    gain = sum(a[x] - b[x] for x in one) + sum(b[x] - a[x] for x in other)
                    if gain + 2 * a[other[j]] > 0:
                        one[i], other[j], changed = other[j], one[i], True
    return tables
