"""The RPCs that add to a game that exists: an action, or a claim to a seat."""

from civlog.domain import commands
from civlog.domain.changes import fold
from civlog.domain.errors import BadToken, Conflict, IllegalAction, clipped
from civlog.domain.events import Event
from civlog.domain.game import Game
from civlog.domain.notation import Action, read_action, read_promise, write_action
from civlog.domain.table import Table
from civlog.replay.timeline import step
from civlog.service import messages
from civlog.service.access import Caller
from civlog.service.credentials import INVITATION, TOKEN, Mint, checked_key, game_of
from civlog.service.passing import answer_prompts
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
    table = before.table.copy()
    for upgrade in game.pending[:-1]:
        fold(table, upgrade.changes)
    passes = store.passes(listing.game)
    answer_prompts(store, game, passes)
    store.commit(game, unmoved=[(passes.originator_id, passes.originator_version)])
    return _receipt(table, event, seat, Listing.of(game), repeated=False)


def _repeat(
    caller: Caller, listing: Listing, version: int, request: pb.SubmitActionRequest
) -> pb.SubmitActionResponse:
    store = caller.store
    # A twin of this request may have landed since the listing was read.
    listing = store.listing(listing.game) or listing
    before = store.get(listing, version - 1)
    (event,) = store.history(listing.game, version - 1, version)
    used = f"the idempotency key was used at version {version}"
    if request.prompt and request.prompt != event.prompt:
        raise Conflict(f"{used} for prompt {event.prompt}")
    if not _spells(before, request.seat, read_action(request.action), event.action):
        raise Conflict(f"{used} for {clipped(event.action)}")
    if event.promise and read_promise(request.action) != event.promise:
        raise Conflict(f"{used} with the promise {clipped(event.promise)}")
    return _receipt(before.table.copy(), event, request.seat, listing, repeated=True)


def _spells(before: Game, seat: int, action: Action, recorded: str) -> bool:
    """The recorded spelling needs no rules, which may have changed since."""
    try:
        return write_action(action) == recorded or (
            write_action(commands.engine_for(before).spell(seat, action)) == recorded
        )
    except IllegalAction:
        return False


def _receipt(
    before: Table, event: Event, seat: int, now: Listing, *, repeated: bool
) -> pb.SubmitActionResponse:
    return pb.SubmitActionResponse(
        version=event.version,
        hash=event.hash,
        repeated=repeated,
        event=messages.event(step(before, event, seat)),
        game=messages.summary(now),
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
