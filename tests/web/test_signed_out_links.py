"""No link gives a seat to whoever uses a browser after its last user has signed out."""

import pytest
from playwright.sync_api import expect

from tests.service.handlers.tournaments.office import call
from tests.web.tab import new_game
from tests.web.test_ways_in import sign_in, sign_out

REFUSAL = "someone who has signed out"


def addresses(page):
    """Every entry of the tab's history, as the browser itself has it."""
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    return " ".join(entry["url"] for entry in history["entries"])


def test_a_hosts_invitations_work_again_only_with_the_code(tab):
    page = tab.create("guest", "guest", private=True).page
    opened, only_copied = (page.get_by_label(f"Seat {n}'s link").input_value() for n in (1, 2))
    page.goto(opened)
    expect(page.locator("h1")).to_have_text("This link is for a guest")
    page.get_by_role("link", name="Games").click()
    code = sign_out(tab)
    assert "invite_" not in addresses(page) + page.evaluate("JSON.stringify(localStorage)")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text(REFUSAL)
    for link in (opened, only_copied):
        tab.go().page.goto(link)
        expect(page.get_by_role("alert")).to_contain_text(REFUSAL)

    sign_in(tab, code)
    expect(page.get_by_role("region", name="Your games")).to_be_visible()
    page.goto(opened)
    expect(page.locator("h1")).to_have_text("This link is for a guest")


def invitation(site):
    return call(site.client, "CreateGame", "", ruleset="ffg2010", players=2).seats[0].invitation


def entry(site):
    fields = {"terms": {"ruleset": "ffg2010"}, "entrants": [{"name": "Nile"}]}
    return call(site.client, "CreateTournament", "", **fields).entrants[0].invitation


def token(site):
    return new_game(site, ruleset="ffg2010", players=2).tokens[1]


@pytest.mark.parametrize("credential", [invitation, entry, token])
def test_a_link_that_was_only_opened_is_signed_out_too(site, tab, credential):
    secret = credential(site)
    page = tab.go(f"join/{secret}").page
    expect(page.locator("button.act")).to_be_visible()
    assert secret not in addresses(page)
    if credential is not token:
        page.reload()
        expect(page.locator("h1")).to_contain_text("You are invited")
    page.get_by_role("link", name="Sign out").click()
    tab.press("Sign out")
    expect(page.locator("h1")).to_have_text("Games")
    tab.go(f"join/{secret}")
    expect(page.get_by_role("alert")).to_contain_text(REFUSAL)
    assert secret not in addresses(page) + page.evaluate("JSON.stringify(localStorage)")
