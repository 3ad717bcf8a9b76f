"""Bots that play through the API, each with its own seat's token and nothing more."""

import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Final

from civlog.domain.actions import write_action
from civlog.domain.ruleset import Bot
from civlog.replay.bots.selfplay import MAX_ACTIONS
from civlog.service.client.base import Client
from civlog.service.wire.from_proto import menu_of, view_of
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import table_pb2 as tb

_POLL_SECONDS: Final = 0.02


def play_through(
    client: Client, game: pb.GameSummary, tokens: Mapping[int, str], bots: Mapping[int, Bot]
) -> Iterator[tb.Event]:
    """Yields each bot's action once it is acknowledged, until the game ends. A seat with no bot
    here is waited for."""
    prompts, version = game.prompts, game.version
    while prompts and version < MAX_ACTIONS:
        if (seat := prompts[0].seat) not in bots:
            time.sleep(_POLL_SECONDS)
            game = client.game(game.game)
            prompts, version = game.prompts, game.version
            continue
        token = tokens[seat]
        state = client.call(pb.GetStateRequest(game=game.game), pb.GetStateResponse, token)
        listed = client.call(pb.ListActionsRequest(game=game.game), pb.ListActionsResponse, token)
        (choice,) = listed.choices
        action = bots[seat].choose(view_of(state), menu_of(choice))
        request = pb.SubmitActionRequest(
            game=game.game,
            seat=seat,
            action=write_action(action),
            prompt=choice.prompt.id,
            idempotency_key=uuid.uuid4().hex,
            by_bot=True,
        )
        done = client.call(request, pb.SubmitActionResponse, token)
        prompts, version = done.game.prompts, done.game.version
        yield done.event
