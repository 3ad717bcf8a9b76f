"""Non-interference: games that differ only in what a viewer can't see answer that viewer alike."""

import random

import pytest
from msgspec import structs

from civlog.domain.actions import read_action
from civlog.domain.changes import Move, SetSeen
from civlog.domain.commands import Founding, create_from_position, rules_of
from civlog.domain.engine import Engine
from civlog.domain.errors import CivlogError, IllegalAction
from civlog.domain.events import CardDraw
from civlog.domain.game import Game
from civlog.domain.luck import KeyedLuck
from civlog.domain.sampling import sample_table
from civlog.domain.views import view
from civlog.replay.record import write_record
from civlog.replay.timeline import step
from civlog.service.plain import view_of
from civlog.v1 import referee_pb2 as pb
from tests.properties.twins import secret_counters, twin_table
from tests.properties.walk import versions
from tests.support import Seated


def viewers(game):
    return range(game.origin.players + 1)


def answers(ruleset, table, viewer, action):
    """The viewer's view, its legal actions, and what it is told if it tries `action`."""
    engine = Engine(ruleset, table.copy(), KeyedLuck("x"))
    legal = list(engine.legal(viewer))
    try:
        refusal = engine.act(viewer, action) and None
    except IllegalAction as error:
        refusal = str(error)
    return view(table, viewer), legal, refusal


def test_views_legal_actions_and_refusals(events):
    generator, differing = random.Random(0), 0
    for game, _ in versions(events):
        ruleset = rules_of(game)
        for viewer in viewers(game):
            twin = twin_table(ruleset, game.table, viewer, generator)
            differing += twin != game.table
            action = read_action(generator.choice(events[1:]).action)
            assert answers(ruleset, twin, viewer, action) == answers(
                ruleset, game.table, viewer, action
            ), (game.version, viewer)
    assert differing > len(events)


def uncovered(table, event, viewer):
    """What the event lawfully shows the viewer: faces that it turns up or draws before its eyes,
    and private counters that it spends."""
    table, shown, private = table.copy(), [], secret_counters(table, viewer)
    values = dict(table.counters)
    drawn = {draw.piece for draw in event.draws if isinstance(draw, CardDraw)}
    for change in event.changes:
        covered = isinstance(change, Move | SetSeen) and change.piece in table.seen
        knew = covered and table.seen[change.piece] >> viewer & 1
        if isinstance(change, Move) and change.piece in drawn:
            ends = (table.where[change.piece], change.zone)
            knew = knew and not any(table.zone_sight.get(end, 0) >> viewer & 1 for end in ends)
        change.apply(table)
        if covered and not knew and table.seen[change.piece] >> viewer & 1:
            shown.append(table.pieces[change.piece].face)
    return shown, {name: values[name] for name in private if name not in table.counters}


def test_the_log(events):
    """The twin also has other luck, and answers another seat's secret question otherwise."""
    generator, compared = random.Random(1), 0
    for game, event in versions(events):
        for viewer in viewers(game) if event else ():
            ruleset = rules_of(game)
            twin = twin_table(ruleset, game.table, viewer, generator)
            luck = KeyedLuck(f"other {game.version}")
            engine = Engine(ruleset, twin.copy(), luck, version=game.version, recording=True)
            action, legal = read_action(event.action), engine.legal(event.seat)
            if event.audience != "all" and viewer != event.seat and len(game.table.prompts) > 1:
                action = generator.choice(legal)
            if action not in legal:
                continue
            other = structs.replace(event, **structs.asdict(engine.act(event.seat, action)))
            if uncovered(twin, other, viewer) == uncovered(game.table, event, viewer):
                assert step(twin, other, viewer) == step(game.table.copy(), event, viewer)
                compared += 1
    assert compared > 0.7 * len(events) * len(viewers(game))


def test_a_sampled_table_agrees_with_the_view_and_depends_on_nothing_else(events):
    generator = random.Random(2)
    for game, _ in versions(events):
        if game.version % 5 and len(game.table.prompts) < 2 and not secret_counters(game.table, 0):
            continue
        ruleset, viewer = rules_of(game), generator.choice(viewers(game))
        twin = twin_table(ruleset, game.table, viewer, generator)
        sample = sample_table(ruleset, game.table, viewer, random.Random(game.version))
        assert sample == sample_table(ruleset, twin, viewer, random.Random(game.version))
        assert view(sample, viewer) == view(game.table, viewer)
        assert sample.pieces.keys() == game.table.pieces.keys()
        assert secret_counters(sample, viewer) == secret_counters(game.table, viewer)
        engine = Engine(ruleset, sample, KeyedLuck("x"))
        for _ in range(30):
            for seat in list(sample.prompts)[:1]:
                engine.act(seat, generator.choice(engine.legal(seat)))


def without_identity(message):
    for field, value in message.ListFields():
        if field.name in ("game", "hash", "time", "updated", "token") and not field.message_type:
            message.ClearField(field.name)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for inner in value if field.is_repeated else [value]:
                without_identity(inner)
    return message


def every_route(client, game, viewer):
    token, moment = game.tokens.get(viewer, ""), pb.Moment(game=game.id)
    requests = [
        pb.GetGameRequest(game=game.id),
        pb.GetTreeRequest(game=game.id),
        pb.ExportGameRequest(game=game.id),
        pb.AuditGameRequest(game=game.id),
        pb.DiffGamesRequest(before=moment, after=moment),
        pb.ListActionsRequest(game=game.id),
        pb.BranchGameRequest(game=game.id, follow=True),
        pb.BranchGameRequest(game=game.id, luck=pb.LUCK_SAME),
    ]
    for eyes in ("", "all", "spectator", *map(str, game.tokens)):
        requests.append(pb.GetStateRequest(game=game.id, viewer=eyes, with_picture=True))
        requests.append(pb.ReadEventsRequest(game=game.id, viewer=eyes))
    for seat in game.tokens:
        requests.append(pb.ListActionsRequest(game=game.id, seat=seat))
        requests.append(pb.SubmitActionRequest(game=game.id, seat=seat, action="play nothing"))
    for request in requests:
        reply = getattr(pb, request.DESCRIPTOR.name.replace("Request", "Response"))
        try:
            yield without_identity(client.call(request, reply, token))
        except CivlogError as error:
            yield type(error), str(error)
    # Whoever makes a branch holds all of its seats, so all of it must be innocent.
    made = client.call(pb.BranchGameRequest(game=game.id, seed="s"), pb.BranchGameResponse, token)
    yield view_of(client.state(made.game.game, viewer="all"))


@pytest.mark.parametrize("share", [0.3, 0.9])
def test_every_route_of_the_service(events, share, local):
    generator = random.Random(3)
    game = Game.replayed(events[: int(len(events) * share)])
    for viewer in viewers(game):
        replies = []
        for table in (game.table, twin_table(rules_of(game), game.table, viewer, generator)):
            root = create_from_position(game.origin, table, Founding())
            request = pb.ImportGameRequest(
                record=write_record(root.id.hex, root.pending), claim_seats=viewers(game)[1:]
            )
            seated = Seated(local, local.call(request, pb.ImportGameResponse))
            replies.append(list(every_route(local, seated, viewer)))
        assert replies[0] == replies[1]
