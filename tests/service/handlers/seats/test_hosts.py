"""Whoever makes a game or a branch can find and open it, and gains no seat's secrets by that."""

import pytest

from civlog.domain.errors import BadToken, Forbidden, NotFound
from tests.service.handlers.tournaments.office import call
from tests.support import Seated

PRIVATE = {"ruleset": "ffg2010", "players": 2, "private": True}


def listed(local, token, **which):
    return [game.game for game in call(local, "ListGames", token, **which).games]


@pytest.mark.both_databases
@pytest.mark.parametrize("registered", [True, False])
def test_the_host_of_a_private_game_watches_it_and_no_more(local, registered):
    player = call(local, "RegisterPlayer", "", name="Nile").token if registered else ""
    made, other = call(local, "CreateGame", player, **PRIVATE), Seated.new(local, private=True)
    game, host = made.game.game, player or made.host_token
    assert call(local, "GetState", host, game=game).viewer == "spectator"
    assert not call(local, "GetGame", host, game=game).has_arbiter
    local.dispatcher.store.rebuild_projections()
    assert listed(local, host) == listed(local, host, hosted=True) == [game]
    assert listed(local, host, mine=True) == []
    for rpc, fields in [
        ("GetState", {"viewer": "1"}),
        ("GetState", {"viewer": "all"}),
        ("ExportGame", {}),
        ("SubmitRuling", {"ruling": "pause"}),
        ("SubmitRuling", {"seat": 1, "ruling": "resign"}),
    ]:
        with pytest.raises(Forbidden):
            call(local, rpc, host, game=game, **fields)
    for token, hidden in ("", game), (host, other.id):
        with pytest.raises(NotFound):
            call(local, "GetGame", token, game=hidden)


def test_a_seats_branch_opens_to_its_maker_and_its_branches_stay_hidden(local):
    game = Seated.new(local)
    made = call(local, "BranchGame", game.tokens[1], game=game.id)
    assert call(local, "GetState", made.host_token, game=made.game.game).viewer == "spectator"
    further = call(local, "BranchGame", made.host_token, game=made.game.game)
    assert listed(local, further.host_token, hosted=True) == [further.game.game]
    assert listed(local, "") == listed(local, game.tokens[2]) == [game.id]


def test_a_hosts_token_comes_again_with_a_retry_and_can_be_renewed(local):
    first, again = (
        call(local, "CreateGame", "", **PRIVATE, idempotency_key="k" * 16) for _ in "12"
    )
    assert first.host_token == again.host_token
    renewed = call(local, "RenewToken", first.host_token).token
    who = call(local, "WhoAmI", renewed)
    assert (who.role, who.of, who.seat) == ("host", first.game.game, 0)
    with pytest.raises(BadToken):
        call(local, "WhoAmI", first.host_token)


@pytest.mark.both_databases
def test_games_can_be_paged_from_the_newest(local):
    player = call(local, "RegisterPlayer", "", name="Nile").token
    games = [call(local, "CreateGame", player, **PRIVATE).game.game for _ in range(3)]
    for which in ({}, {"hosted": True}):
        asked = {"newest_first": True, "page_size": 2, **which}
        more = call(local, "ListGames", player, **asked).next_page_token
        pages = [listed(local, player, **asked, page_token=token) for token in ("", more)]
        assert pages == [games[:0:-1], games[:1]]
