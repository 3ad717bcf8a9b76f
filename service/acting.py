"""The RPCs that add to a game that exists: an action, or a claim to a seat."""

from civlog.domain import commands
from civlog.domain.actions import read_action, write_action
from civlog.domain.errors import BadToken, Conflict, clipped
from civlog.domain.events import Event
from civlog.domain.game import Game
from civlog.replay.timeline import step
from civlog.service import messages
from civlog.service.access import Caller
from civlog.service.credentials import INVITATION, TOKEN, Mint, checked_key, game_of
from civlog.service.projections import Listing
from civlog.service.seating import hashed
from civlog.v1 import referee_pb2 as pb


def submit_action(caller: Caller, request: pb.SubmitActionRequest) -> pb.SubmitActionResponse:
    store, seat, key = caller.store, request.seat, checked_key(request.idempotency_key)
    listing = caller.find(request.game)
    caller.require_seat(listing, seat)
    # Looked up after the listing, so that a twin of this request is either seen or races it.
    if key and (version := store.recorder.version_of_command(listing.game, seat, key)):
        return _repeat(caller, listing, version, request)
    before = store.get(listing)
    game = before.copy()
    actor = "bot" if request.by_bot else caller.actor
    event = commands.act(
        game, seat, request.action, actor=actor, prompt=request.prompt, command=key
    )
    store.commit(game)
    return _receipt(before, event, seat, repeated=False)


def _repeat(
    caller: Caller, listing: Listing, version: int, request: pb.SubmitActionRequest
) -> pb.SubmitActionResponse:
    before = caller.store.get(listing, version - 1)
    (event,) = caller.store.history(listing.game, version - 1, version)
    if request.prompt and request.prompt != event.prompt:
        raise Conflict(
            f"the idempotency key was used at version {version} for prompt {event.prompt}"
        )
    action = commands.engine_for(before).spell(request.seat, read_action(request.action))
    if write_action(action) != event.action:
        raise Conflict(
            f"the idempotency key was used at version {version} for {clipped(event.action)}"
        )
    return _receipt(before, event, request.seat, repeated=True)


def _receipt(before: Game, event: Event, seat: int, *, repeated: bool) -> pb.SubmitActionResponse:
    seen = messages.event(step(before.table.copy(), event, seat))
    return pb.SubmitActionResponse(
        version=event.version, hash=event.hash, repeated=repeated, event=seen
    )


def claim_seat(caller: Caller, request: pb.ClaimSeatRequest) -> pb.ClaimSeatResponse:
    invitation, store = request.invitation.strip(), caller.store
    game = game_of(invitation, INVITATION)
    seating = store.seating(game) if game else None
    if not (game and seating and hashed(invitation) in seating.invitations):
        raise BadToken("that is no invitation to a game here")
    seat = seating.invitations[hashed(invitation)]
    token = Mint(store.secret, request.idempotency_key).credential(TOKEN, game, invitation)
    if hashed(token) not in seating.tokens:
        if seat in seating.tokens.values():
            raise Conflict(f"the invitation to seat {seat} has been used")
        seating.claim(seat, hashed(token))
        store.commit(None, seating)
    return pb.ClaimSeatResponse(game=game, seat=seat, token=token)
