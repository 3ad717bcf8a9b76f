"""Games whose course doesn't hang on a bot's judgement: every seat does as little as it can."""

from functools import cache

from civlog.domain.actions import write_action
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.game.commands import GameSettings, act, create_game, engine_for
from civlog.replay.formats.record import write_record
from civlog.v1 import referee_pb2 as pb
from tests.support import RULESET, Seated, game_id

NATIONS = ("rome", "china", "egypt", "germany")


class QuietBot:
    """It buys infantry where it can, so that its games hold draws."""

    def choose(self, view, actions):
        wanted = (a for a in actions if a in [("done",), ("pass",)] or "infantry" in a)
        return next(wanted, actions[0])


@cache
def quiet(players=3, until="", turns=6):
    """The events up to where every seat is asked the question `until`, or to the end."""
    options = {"nations": ",".join(NATIONS[:players]), "first_player": "1", "max_turns": str(turns)}
    game = create_game(load_ruleset(RULESET), players, options, GameSettings(seed="1"))
    prompts = game.table.prompts
    while prompts and [prompt.question for prompt in prompts.values()] != [until] * players:
        action = QuietBot().choose(None, engine_for(game).legal(min(prompts)))
        act(game, min(prompts), write_action(action), actor="player")
    assert bool(prompts) == bool(until)
    return tuple(game.pending)


def seated(client, events):
    """That history, imported with all of its seats."""
    seats = range(1, events[0].origin.players + 1)
    request = pb.ImportGameRequest(record=write_record(game_id(events), events), claim_seats=seats)
    return Seated(client, client.call(request, pb.ImportGameResponse))


def dealing(client):
    """A new game of three, who are all asked to deal."""
    first, *rest = quiet(until="deal")
    game = Seated.new(client, 3, seed="1", options=first.origin.options)
    for event in rest:
        game.act(event.seat, event.action)
    return game


def exported(client, game, token=None):
    return client.call(pb.ExportGameRequest(game=game), pb.ExportGameResponse, token).record


def audited(client, game):
    verdict = client.call(pb.AuditGameRequest(game=game), pb.AuditGameResponse)
    assert verdict.ok == (not verdict.findings)
    return [(finding.version, finding.kind) for finding in verdict.findings]
