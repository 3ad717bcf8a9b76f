"""An entrant finds their place again, in the same browser or on another device."""

from playwright.sync_api import expect

from tests.service.handlers.tournaments.office import call
from tests.web.tab import new_game
from tests.web.test_ways_in import sign_in


def test_an_entrant_is_told_what_comes_next_and_can_change_devices(site, tab, open_tab):
    terms = {"ruleset": "ffg2010", "private": True, "clock": "1h"}
    entrants = [{"name": "Nile"}, {"name": "Indus", "bot": "heuristic"}]
    made = call(site.client, "CreateTournament", "", terms=terms, entrants=entrants)
    link = f"join/{made.entrants[0].invitation}"
    tab.go(link).press("Join the tournament")
    place = tab.page.get_by_role("region", name="Your place")
    expect(place).to_contain_text("You are Nile. Wait for the organiser to pair round 1.")

    call(site.client, "PairRound", made.organiser_token, tournament=made.tournament.tournament)
    tab.go(link)
    expect(place).to_contain_text("at table 1. It is your turn.")
    place.get_by_role("link", name="Go to your game").click()
    tab.press("Table")
    tab.page.get_by_text("Play on another device").click()
    phone = open_tab()
    sign_in(phone, tab.page.get_by_label("Whoever has this token").input_value())
    phone.page.get_by_role("region", name="Your games").get_by_role("link").click()
    expect(phone.page.get_by_role("region", name="Your turn")).to_be_visible()


def test_a_player_can_add_seats_but_not_lose_their_name(site, tab):
    nile, indus = (call(site.client, "RegisterPlayer", "", name=n).token for n in ("Nile", "Indus"))
    game, page = new_game(site, ruleset="ffg2010", players=2), tab.page
    sign_in(tab, nile)
    expect(page.get_by_text("Signed in as")).to_contain_text("Nile")
    sign_in(tab, f"{game.tokens[1]} {game.tokens[2][:-5]}")
    expect(page.get_by_role("alert")).to_have_text(
        "1 of the code's 2 parts is not valid here, and the rest is signed in. "
        "Check that you copied all of it."
    )
    expect(page.get_by_role("region", name="Your games")).to_be_visible()
    page.fill("[name=token]", indus)
    tab.press("Sign in")
    expect(page.get_by_role("alert")).to_have_text("Sign out first, to sign in as Indus.")
