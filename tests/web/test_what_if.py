"""The browser's what-if claims what the terminal's does."""

from playwright.sync_api import expect

from tests.support import history
from tests.web.tab import new_game


def test_by_default_the_server_chooses_the_rollouts_and_plays_each_to_the_end(site, tab):
    game = new_game(site, ruleset="golden-ages", players=2, seed="1")
    for event in history(ruleset="golden-ages")[1:]:
        game.act(event.seat, event.action)
    at = game.summary.version - 2
    tab.go(f"game/{game.id}?at={at}&tab=Analysis").shows(at)
    expect(tab.page.get_by_label("Rollouts")).to_have_value("")
    tab.press("Play out")
    panel = tab.page.get_by_role("region", name="What if")
    expect(panel).to_contain_text("The 95% intervals are for play to the end", timeout=120_000)
