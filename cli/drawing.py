"""Draws a position in the terminal. Nothing relies on colour alone."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Final

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from civlog.cli.text import SHORT_ID, outlook, piece_name, safe, seat_colour
from civlog.service.plain import values_of
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import table_pb2 as tb

_CELL: Final = 4
_MARGIN: Final = 3
_PANEL: Final = 50
_LIGHT_COLOURS: Final = ("yellow", "cyan", "green")


def heading(state: pb.GetStateResponse) -> str:
    seen_by = f"seat {state.viewer}" if state.viewer.isdigit() else state.viewer
    return (
        f"Game {state.game[:SHORT_ID]} at version {state.version}, as {seen_by}: "
        f"turn {state.turn}, {state.phase}; {outlook(state)}"
    )


def draw(state: pb.GetStateResponse, *, with_legend: bool = True, with_panels: bool = True) -> None:
    console = Console(highlight=False)
    console.print(Text(safe(heading(state)), style="bold"), soft_wrap=True)
    if not state.HasField("picture"):
        if with_panels:
            console.print(_panel(_plain_panel(state.table)))
        return
    picture = state.picture
    if picture.cells:
        for line in _map(picture.cells, console):
            console.print(line, soft_wrap=True)
        for entries in _legend(picture.legend, console.width) if with_legend else ():
            console.print(Text(entries, style="dim"))
    if with_panels:
        console.print(_side_by_side(picture.panels, max(1, console.width // _PANEL)))


def _legend(rows: Sequence[tb.Row], width: int) -> list[str]:
    """Wrapped between entries, never inside one."""
    lines: list[str] = []
    for entry in (safe(f"{row.label} {row.text}") for row in rows):
        if lines and len(lines[-1]) + 3 + len(entry) <= width:
            lines[-1] += "   " + entry
        else:
            lines.append(entry)
    return lines


def _seat_style(seat: int) -> str:
    colour = seat_colour(seat)
    return f"bold {'black' if colour in _LIGHT_COLOURS else 'bright_white'} on {colour}"


def _map(cells: Sequence[tb.Cell], console: Console) -> list[Text]:
    """To fit a terminal, the gaps go first; then the columns are split into even bands."""
    columns = range(max(cell.x for cell in cells) + 1)
    if not console.is_terminal:
        lines = _band(cells, columns, " ")
        for line in lines:
            line.rstrip()
        return lines
    room = max(_CELL, console.width - _MARGIN)
    size = ceil(len(columns) / ceil(len(columns) / (room // _CELL)))
    gap = " " if size * (_CELL + 1) <= room else ""
    return [line for x in columns[::size] for line in _band(cells, columns[x : x + size], gap)]


def _band(cells: Sequence[tb.Cell], columns: range, gap: str) -> list[Text]:
    """Each square is two lines: its ground and feature, then its figures."""
    at = {(cell.x, cell.y): cell for cell in cells if cell.x in columns}
    rows = sorted({y for _, y in at})
    letters = (f"{chr(ord('a') + x):^{_CELL}}{gap}" for x in columns)
    lines = [Text(" " * _MARGIN + "".join(letters).rstrip(), style="bold")]
    for y in rows:
        top, bottom = Text.styled(f"{y + 1:>2} ", "bold"), Text(" " * _MARGIN)
        for x in columns:
            cell = at.get((x, y))
            if cell is None:
                top.append(" " * _CELL + gap)
                bottom.append(" " * _CELL + gap)
                continue
            ground = f"not bold #202020 on {cell.colour}"
            figures = f"{cell.occupier}:{cell.figures}" if cell.occupier else ""
            if len(figures) > _CELL:
                figures = figures.replace(":", "")
            top.append(safe(cell.ground), ground)
            _fill(top, cell.feature, _CELL - 1 + len(gap), cell.owner, ground)
            _fill(bottom, figures, _CELL + len(gap), cell.occupier, ground)
        lines += [top, bottom]
    return lines


def _fill(line: Text, text: str, width: int, seat: int, ground: str) -> None:
    text = safe(text)[:width]
    line.append(text, _seat_style(seat) if seat else ground)
    line.append(" " * (width - len(text)), ground)


def _panel(panel: tb.Panel) -> Panel:
    rows = Table.grid(padding=(0, 1))
    rows.add_column(style="dim", no_wrap=True)
    rows.add_column(overflow="fold")
    for row in panel.rows:
        rows.add_row(Text(safe(row.label)), Text(safe(row.text)))
    colour = seat_colour(panel.seat) if panel.seat else "none"
    title = Text(safe(panel.title), style="bold")
    return Panel(rows, box.ROUNDED, title=title, title_align="left", border_style=colour)


def _side_by_side(panels: Sequence[tb.Panel], across: int) -> Table:
    grid = Table.grid(expand=True)
    for _ in range(across):
        grid.add_column(ratio=1)
    for first in range(0, len(panels), across):
        grid.add_row(*map(_panel, panels[first : first + across]))
    return grid


def _plain_panel(table: tb.Table) -> tb.Panel:
    """For a game whose ruleset draws nothing, or isn't installed."""
    panel = tb.Panel(title="Table")
    for name, value in values_of(table.counters).items():
        panel.rows.add(label=name, text=str(value))
    for zone in table.zones:
        counted = Counter(map(piece_name, zone.pieces)).items()
        text = ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counted)
        panel.rows.add(label=zone.name, text=text)
    return panel
