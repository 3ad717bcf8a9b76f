"""Plain values as TOML that is pleasant to read and to edit."""

from typing import Any, Final

import tomlkit
from tomlkit.items import Table

_WIDTH: Final = 100
_INDENT: Final = "    "
_DEEPEST_HEADER: Final = 2


def write_document(values: dict[str, Any]) -> str:
    document = tomlkit.document()
    _fill(document, values, 1)
    return tomlkit.dumps(document)


def _fill(table: Table | tomlkit.TOMLDocument, values: dict[str, Any], depth: int) -> None:
    headed = [k for k, v in values.items() if isinstance(v, dict) and depth <= _DEEPEST_HEADER]
    for key, value in values.items():
        if key not in headed:
            table.add(key, _wrapped(value, _WIDTH - len(f"{key} = ")))
    for key in headed:
        inner = values[key].values()
        only_tables = bool(inner) and all(isinstance(value, dict) for value in inner)
        section = tomlkit.table(is_super_table=only_tables and depth < _DEEPEST_HEADER)
        _fill(section, values[key], depth + 1)
        table.add(key, section)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)


def _wrapped(value: Any, room: int) -> Any:
    """A long list goes on lines of its own, each as full as it can be."""
    inline = _inline(value)
    if not isinstance(value, list | tuple) or len(inline.as_string()) <= room:
        return inline
    rows: list[list[Any]] = []
    used = _WIDTH
    for item in map(_inline, value):
        size = len(item.as_string()) + len(", ")
        if used + size > _WIDTH:
            rows.append([])
            used = len(_INDENT)
        rows[-1].append(item)
        used += size
    array = tomlkit.array()
    for row in rows:
        array.add_line(*row, indent=_INDENT)
    array.add_line(indent="")
    return array
