from playwright.sync_api import expect

from civlog.replay.formats.record import write_record
from civlog.v1 import referee_pb2 as pb
from tests.domain.rulesets.test_shown_scores import played


def test_the_scores_above_the_board_are_those_that_the_log_announces(site, tab):
    game = played("civilized-war", 4, "12", max_turns="11")
    record = write_record(game.id.hex, game.pending)
    site.client.call(pb.ImportGameRequest(record=record), pb.ImportGameResponse)
    tab.go(f"game/{game.id.hex}").shows(game.version)
    for line in game.pending[-1].story[-4:]:
        seat = tab.page.locator(".seats li", has_text=line.args["who"])
        expect(seat.locator('.stat[title="score"] b')).to_have_text(str(line.args["points"]))
