"""Annotated branches, changed draws, and comparisons in a game's own terms."""

import pytest

from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.errors import Forbidden, InvalidInput, NotFound
from civlog.domain.picture import Panel, Picture
from civlog.replay.formats.record import write_record
from civlog.replay.history.picture_diff import Contrast, contrasts
from civlog.service.sdk import Referee
from civlog.v1 import referee_pb2 as pb
from tests.support import game_id, history


@pytest.fixture
def referee(local):
    return Referee(local, local.token)


def stored(referee, ruleset, players=2):
    """A live game, its events, and the seats' tokens."""
    events = history(players, until=80, ruleset=ruleset)
    request = pb.ImportGameRequest(record=write_record(game_id(events), events), claim_seats=[1, 2])
    made = referee.call(request, pb.ImportGameResponse)
    return referee.game(made.game.game), events, {a.seat: a.token for a in made.seats}


def draws_of(referee, game, version=None):
    request = pb.ListDrawsRequest(game=game.id, version=version)
    return referee.call(request, pb.ListDrawsResponse).draws


def others(draw):
    return [
        each for each in draw.faces or map(str, range(1, draw.sides + 1)) if each != draw.result
    ]


def a_draw_to_change(referee, game, events):
    drawing = (event for event in events[1:] if event.draws)
    return next(
        (event, draw)
        for event in drawing
        for draw in draws_of(referee, game, event.version)
        if others(draw)
    )


def tree(referee, game):
    return referee.call(pb.GetTreeRequest(game=game.id), pb.GetTreeResponse).variations


@pytest.mark.parametrize("rules", installed_rulesets(), ids=lambda rules: rules.id)
def test_a_changed_draw_is_played_shown_and_passes_the_audit(referee, rules):
    game, events, _ = stored(referee, rules.id, rules.min_players)
    event, draw = a_draw_to_change(referee, game, events)
    wanted = others(draw)[0]
    branch = game.branch(event.version - 1, draws={draw.number: wanted.upper()})

    redrawn = draws_of(referee, branch)
    assert [(d.number, d.result) for d in redrawn if d.source != "seed"] == [(draw.number, wanted)]
    assert redrawn[: draw.number - 1] == draws_of(referee, game, event.version)[: draw.number - 1]
    assert referee.call(pb.AuditGameRequest(game=branch.id), pb.AuditGameResponse).ok
    _, variation = tree(referee, game)
    assert (variation.action, variation.given[0].result) == (event.action, wanted)
    tried = game.branch(event.version - 1, event.action, draws={draw.number: wanted})
    assert tried.view().zones == branch.view().zones

    # Changed to what it was anyway, the whole game follows.
    same = game.branch(event.version - 1, draws={draw.number: draw.result}, follow=True)
    assert (same.view().zones, same.view().counters) == (game.view().zones, game.view().counters)

    moments = {"before": pb.Moment(game=game.id, version=1), "after": pb.Moment(game=game.id)}
    found = referee.call(pb.DiffGamesRequest(**moments), pb.DiffGamesResponse).contrasts
    assert {contrast.seat for contrast in found} >= {1, 2}


def test_a_draw_that_cannot_be_is_refused_and_stores_nothing(referee):
    game, events, _ = stored(referee, "eagle2002")
    rolled = next(event for event in events[1:] if event.draws and event.draws[0].sides == 6)
    for at, draws, complaint in [
        (rolled.version - 1, {1: 7}, "a die, 1 to 6"),
        (rolled.version - 1, {99: 1}, "no draw 99"),
        (1, {1: 1}, "has no draws"),
        (len(events), {1: 1}, "no action comes next"),
    ]:
        with pytest.raises(InvalidInput, match=complaint):
            game.branch(at, draws=draws)
    with pytest.raises(InvalidInput, match="control characters"):
        game.branch(1, comment="\x1b[2J")
    assert len(referee.games()) == 1


def test_a_live_games_draws_are_closed_to_its_seats_and_spectators(referee, local):
    game, events, tokens = stored(referee, "ffg2010")
    event, draw = a_draw_to_change(referee, game, events)
    with pytest.raises(InvalidInput, match=f"{draw.origin} holds"):
        game.branch(event.version - 1, draws={draw.number: "joker"})
    branch = game.branch(event.version - 1, draws={draw.number: others(draw)[0]})
    for token in ("", tokens[1]):
        outsider = Referee(local, token)
        with pytest.raises(Forbidden):
            draws_of(outsider, game, event.version)
        with pytest.raises(Forbidden):
            outsider.game(game.id).branch(event.version - 1, draws={1: "joker"})
        with pytest.raises(NotFound):
            tree(outsider, branch)
    (own,) = tree(Referee(local, branch.tokens[event.seat]), branch)
    assert (own.action, list(own.given)) == (event.action, [])


def test_a_tree_keeps_a_secret_first_action_from_the_other_seat(referee, local):
    game, events, _ = stored(referee, "ffg2010")
    secret = next(event for event in events if event.audience == (1,))
    branch = game.branch(secret.version - 1, f"1: {secret.action}")
    seen = [tree(Referee(local, branch.tokens[seat]), branch)[0].action for seat in (1, 2)]
    assert seen == [secret.action, ""]


def test_panels_are_compared_by_seat_label_and_item():
    def picture(title, *rows):
        return Picture((), (Panel(title, rows, 1),))

    before = picture("Seat 1", ("gold", "3"), ("techs", "carts, law (1, 2)"), ("", "sails"))
    after = picture("Seat 1", ("gold", "5"), ("techs", "carts"), ("", "rail"), ("city", "Ur"))
    assert contrasts(before, before) == []
    assert contrasts(before, after) == [
        Contrast("Seat 1", 1, "gold", "3", "5"),
        Contrast(
            *("Seat 1", 1, "techs", "carts, law (1, 2), sails", "carts, rail"),
            gained=("rail",),
            lost=("law (1, 2)", "sails"),
        ),
        Contrast("Seat 1", 1, "city", "", "Ur"),
    ]


def test_a_seats_passing_panel_is_kept_apart_from_its_own():
    own, moves = (
        Panel("Seat 1: Egypt", (("Ur", "city"),), 1),
        Panel("Seat 1: move", (("Ur", "Susa"),), 1),
    )
    found = contrasts(Picture((), (own,)), Picture((), (moves, own)))
    assert found == [Contrast("Seat 1: move", 1, "Ur", "", "Susa")]
