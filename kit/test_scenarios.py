"""Any position can be written as a scenario, and reads back the same."""

from typing import Final

from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import GameSettings, create_from_scenario, engine_for, rules_of
from civlog.domain.scenario import write_scenario
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT, SPECTATOR
from civlog.kit.games import History, examined

POSITIONS: Final = 40


def all_that_can_be_told(game: Game) -> object:
    table, engine = game.table, engine_for(game)
    views = [view(table, viewer) for viewer in (OMNISCIENT, SPECTATOR, *engine.game.seats)]
    asked = {
        seat: (prompt.question, list(engine.legal(seat)), engine.legal(seat).forms)
        for seat, prompt in table.prompts.items()
    }
    return [(shown.zones, shown.counters) for shown in views], asked, game.origin.options


def test_a_position_reads_back_the_same(events: History) -> None:
    for game, _ in examined(events, POSITIONS):
        if not game.table.result:
            text = write_scenario(rules_of(game), game.table, game.origin.options)
            copy = create_from_scenario(text, GameSettings(seed="another"))
            assert all_that_can_be_told(copy) == all_that_can_be_told(game), game.version
