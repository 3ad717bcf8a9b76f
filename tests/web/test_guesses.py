from playwright.sync_api import expect

from civlog.v1 import referee_pb2 as pb
from tests.sheets import bots_game, without_glory


def test_a_guessed_game_shows_its_names_and_its_guesses_and_no_winner(site, tab):
    sheet = without_glory(bots_game("golden-ages", 2, 35)[0])
    request = pb.ImportGameRequest(record=sheet.replace("Players: 2", "Players: Ann, Bob").encode())
    game = site.client.call(request, pb.ImportGameResponse).game
    tab.go(f"game/{game.game}").shows(game.version)
    expect(tab.page.locator(".seats")).to_contain_text("Ann")
    expect(tab.page.locator(".seats")).not_to_contain_text("won")
    expect(tab.page.locator("body")).to_contain_text("result unknown (guessed draws)")
    expect(tab.page.locator(".log")).to_contain_text("Guessed, as no one noted it: glory")
