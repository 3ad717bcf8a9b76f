"""The Python client tells a guest the terms, keeps a host's way in, and names what it agrees to."""

import warnings

import pytest

from civlog.domain.errors import StalePrompt
from civlog.service.sdk import Referee


@pytest.fixture
def referee(local):
    return Referee(local)


def test_join_warns_of_a_chosen_seed_before_it_takes_the_seat(referee):
    invitation = referee.new_game("ffg2010", 2, seed="1", invite=[2], wait=True).invitations[2]
    with warnings.catch_warnings(action="error"):
        with pytest.raises(UserWarning, match="chose its seed"):
            referee.join(invitation)
        assert not referee.invitation(invitation).used
        referee.join(invitation, accept=True).hand_back()
    with pytest.warns(UserWarning, match="chose its seed"):
        assert referee.join(invitation).number == 2


def test_a_hidden_game_or_branch_can_be_read_by_its_maker(referee):
    game = referee.new_game("ffg2010", 2, invite=[1, 2], private=True)
    assert game.summary().version == game.branch().summary().version == 1


def test_agree_never_takes_a_swapped_proposal(referee):
    game = referee.new_game("ffg2010", 2, seed="1", options={"nations": "rome,china"})
    game.seat(1).act("capital b2")
    for request in ("pause", "refuse", "takeback 1"):
        game.seat(1).request(request)
    for answer in ("agree", "agree pause", "refuse pause"):
        with pytest.raises(StalePrompt):
            game.seat(2).request(answer)
    assert game.seat(2).request("agree takeback 1").kind == "TakenBack"
