"""`agree` and `refuse` never land on a proposal that their sender has not seen."""

import pytest

from civlog.domain.errors import InvalidInput, StalePrompt
from tests.service.handlers.tournaments.office import call
from tests.support import Seated


@pytest.fixture
def game(local):
    game = Seated.new(local, seed="1")
    game.submit(game.first_legal())
    return game


def say(game, seat, ruling, **fields):
    fields |= {"game": game.id, "seat": seat, "ruling": ruling}
    return call(game.client, "SubmitRuling", game.tokens[seat], **fields).event.kind


@pytest.mark.parametrize(
    ("answer", "kind"), [("agree", "TakenBack"), ("refuse", "ProposalRefused")]
)
def test_a_swapped_proposal_is_answered_only_by_name(game, answer, kind):
    for ruling in ("pause", "refuse", "takeback 1"):
        say(game, 1, ruling)
    with pytest.raises(StalePrompt, match=f"{answer} takeback 1"):
        say(game, 2, answer)
    with pytest.raises(StalePrompt):
        say(game, 2, answer, proposal="pause")
    assert game.summary.proposal == "takeback 1"
    assert say(game, 2, answer, proposal="Takeback  1") == kind


def test_a_proposal_that_its_maker_let_lapse_counts_as_swapped(game):
    move = game.first_legal()
    say(game, move.seat, "pause")
    game.submit(move)
    say(game, move.seat, "takeback 1")
    with pytest.raises(StalePrompt):
        say(game, 3 - move.seat, "agree")
    assert say(game, 3 - move.seat, "agree", if_version=game.summary.version) == "TakenBack"


def test_a_bare_answer_serves_while_the_seat_has_answered_all_before(game):
    say(game, 1, "pause")
    assert say(game, 2, "refuse") == "ProposalRefused"
    move = game.first_legal()
    say(game, 3 - move.seat, "pause")
    game.submit(move)
    say(game, 3 - move.seat, "takeback 1")
    assert say(game, move.seat, "agree") == "TakenBack"


def test_only_an_answer_names_a_proposal(game):
    say(game, 1, "pause")
    with pytest.raises(InvalidInput):
        say(game, 2, "resign", proposal="pause")
