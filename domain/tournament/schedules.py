"""Round robins in which every two meet exactly once. Places count from 0."""

from typing import Final

_TIMES_IN_GF4: Final = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def perfect_schedule(field: int, size: int) -> list[list[list[int]]] | None:
    """Rounds of tables, where one is known. A place past the field's end is an empty chair."""
    if size == 2:
        return _berger(field + field % 2)
    return _affine_plane(size) if field in (size**2 - 1, size**2) else None


def _berger(field: int) -> list[list[list[int]]]:
    """The circle method, which also shares out the first seat evenly."""
    last = field - 1

    def seated(a: int, b: int, turned: int) -> list[int]:
        return [b, a] if turned % 2 else [a, b]

    return [
        [seated(r, last, r)]
        + [seated((r + i) % last, (r - i) % last, i) for i in range(1, field // 2)]
        for r in range(last)
    ]


def _affine_plane(size: int) -> list[list[list[int]]]:
    """A round is a set of parallel lines, and two points lie on just one line."""

    def height(slope: int, x: int, start: int) -> int:
        return _TIMES_IN_GF4[slope][x] ^ start if size == 4 else (slope * x + start) % size

    span = range(size)
    upright = [[x * size + y for y in span] for x in span]
    return [upright] + [
        [[x * size + height(slope, x, start) for x in span] for start in span] for slope in span
    ]
