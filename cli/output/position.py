"""Draws a position in the terminal."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from civlog.cli.output.board import board_lines
from civlog.cli.output.errors import safe
from civlog.cli.output.text import SHORT_ID, outlook, seat_colour
from civlog.service.wire.change_text import piece_name
from civlog.service.wire.from_proto import values_of
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import table_pb2 as tb

_PANEL: Final = 50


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
    for board in picture.boards:
        if board.title:
            console.print(Text(safe(board.title), style="bold"))
        for line in board_lines(board, console) if board.cells else ():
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
