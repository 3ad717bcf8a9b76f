"""Two games that differ only in a deal's hidden cards look alike to all who weren't shown them."""

import pytest

from civlog.domain.views import view
from civlog.domain.visibility.audience import SPECTATOR, includes, mask_of
from tests.domain.rulesets.civilized_war.setups import STOPPED, stage

HANDS = (
    ["salt", "grain", "2 hides", "epidemic", "piracy"],
    ["3 cloth", "2 ochre"],
    ["3 gems"],
)
# Each makes three cards worth 7 with the Salt.
SENT = ("send epidemic grain", "send grain piracy", "send hides hides")
PROBES = ("offer 1 epidemic", "counter epidemic", "add piracy", "spend epidemic 1", "buy law")


def known_to(viewer, game):
    outcome = game.outcome
    told = [line.text for line in outcome.story if includes(mask_of(line.audience), viewer)]
    deed = (outcome.kind, outcome.action) if includes(mask_of(outcome.audience), viewer) else None
    known = [view(game.table, viewer), told, deed]
    if viewer in game.table.prompts:
        known += [game.legal(), [game.refusal(line, viewer) for line in PROBES]]
    return known


def assert_alike(viewers, *lines):
    seats = [{"hand": hand, "tokens": {"akkad": 1}} for hand in HANDS]
    games = [stage("trade", *seats, then=True).act("offer 2 salt") for _ in SENT]
    for step in (SENT, *([line] * len(SENT) for line in lines)):
        for game, line in zip(games, step, strict=True):
            game.act(line)
        for viewer in viewers:
            first, *others = (known_to(viewer, game) for game in games)
            assert all(other == first for other in others), (viewer, step)
    return games


COUNTERED = ("counter cloth", "send cloth cloth")


@pytest.mark.parametrize("ending", [["decline"], [*COUNTERED, "decline"]])
def test_a_deal_that_fails_tells_even_the_other_party_nothing(ending):
    assert_alike((2, 3, SPECTATOR), *ending, "pass", "pass", "done", "done")


def test_outsiders_learn_nothing_until_calamities_are_shown():
    games = assert_alike((3, SPECTATOR), *COUNTERED, "accept", *["pass"] * 5, "done", "done")
    assert [game.asked for game in games] == [{1: "acquire"}] * len(SENT)
    assert "Babylon holds Epidemic" in games[0].act("done").story


def test_a_calamity_may_be_passed_on_unseen_and_its_last_giver_is_the_trader():
    hands = {"hand": ["2 salt", "epidemic"]}, {"hand": ["3 cloth"]}, {"hand": ["3 gems"]}
    game = stage("trade", *hands, then=True)
    game.act("offer 2 salt", "send epidemic salt", *COUNTERED, "accept")
    for line in ("offer 3 salt", "send epidemic salt", "counter gems", "send gems gems", "accept"):
        assert "epidemic" not in str(view(game.act(line).table, 1).zones)
    game.act(*["pass"] * 4, *["done"] * 3)
    assert {"Epidemic strikes Egypt", "It came in a deal from Babylon"} < set(game.story)


def test_a_hand_over_the_limit_is_not_cut_before_its_calamity_is_shown():
    seats = ({"hand": ["6 salt", last]} for last in ("iron", "piracy"))
    assert [stage("advances", seat).act("done").asked for seat in seats] == [STOPPED] * 2
