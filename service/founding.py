"""The RPCs that bring a game into the store: create, branch and import."""

from typing import Final

from civlog.domain import commands
from civlog.domain.audience import OMNISCIENT
from civlog.domain.commands import Founding
from civlog.domain.errors import BrokenRecord, Conflict, Forbidden, InvalidInput
from civlog.domain.game import Game
from civlog.domain.registry import load_ruleset
from civlog.replay.audit import audit
from civlog.replay.branch import follow, sampled_branch, try_action
from civlog.replay.record import read_record
from civlog.service import messages
from civlog.service.access import Caller
from civlog.service.credentials import Mint, seating_for
from civlog.service.lineage import ancestors, check_shared_history
from civlog.service.projections import Listing
from civlog.service.queries import game_at
from civlog.v1 import referee_pb2 as pb

MAX_TRIED_ACTIONS: Final = 1000
MAX_BRANCH_DEPTH: Final = 100


class _NewGame:
    """A request for a new game, which may be the retry of one that succeeded."""

    def __init__(self, caller: Caller, request: pb.CreateGameRequest | pb.BranchGameRequest):
        self._store = caller.store
        self._claimed = request.claim_seats
        self._claims_all = isinstance(request, pb.CreateGameRequest) and request.claim_all
        self._mint = Mint(self._store.secret, request.idempotency_key)
        serialised = request.SerializeToString(deterministic=True)
        self._fingerprint = self._mint.derive(request.DESCRIPTOR.name, serialised.hex())
        self.founding = Founding(
            game=self._mint.derive("game"), seed=request.seed, name=request.name, actor=caller.actor
        )

    def earlier(self) -> tuple[Listing, bytes] | None:
        """The game that an earlier try made, and the reply that was kept for it."""
        seating = self._store.seating(self.founding.game)
        listing = self._store.listing(self.founding.game)
        if seating is None or listing is None:
            return None
        if seating.request != self._fingerprint:
            raise Conflict("the idempotency key was used for a different request")
        return listing, bytes.fromhex(seating.reply)

    def seats(self, listing: Listing) -> list[pb.SeatAccess]:
        players = listing.origin.players
        claimed = range(1, players + 1) if self._claims_all else self._claimed
        return self._mint.seats(listing.game, players, claimed)

    def store(self, game: Game, reply: bytes = b"", source: str = "") -> tuple[Listing, bytes]:
        listing = Listing.of(game)
        seating = seating_for(
            listing.game, self.seats(listing), self._fingerprint, reply.hex(), source
        )
        self._store.commit(game, seating)
        return listing, reply


def create_game(caller: Caller, request: pb.CreateGameRequest) -> pb.CreateGameResponse:
    new = _NewGame(caller, request)
    listing, _ = new.earlier() or new.store(_create(request, new.founding))
    return pb.CreateGameResponse(game=messages.summary(listing), seats=new.seats(listing))


def _create(request: pb.CreateGameRequest, founding: Founding) -> Game:
    if request.scenario:
        ruleset = load_ruleset(request.ruleset) if request.ruleset else None
        return commands.create_from_scenario(
            request.scenario, founding, ruleset, request.players or None, request.options
        )
    ruleset = load_ruleset(request.ruleset)
    return commands.create_game(ruleset, request.players, request.options, founding)


def branch_game(caller: Caller, request: pb.BranchGameRequest) -> pb.BranchGameResponse:
    new = _NewGame(caller, request)
    listing, reply = new.earlier() or new.store(*_branch(caller, request, new.founding))
    response = pb.BranchGameResponse(game=messages.summary(listing), seats=new.seats(listing))
    response.MergeFromString(reply)
    return response


def _branch(
    caller: Caller, request: pb.BranchGameRequest, founding: Founding
) -> tuple[Game, bytes, str]:
    """The branch, its reply, and the game whose secrets it holds if its record won't say."""
    listing, parent = game_at(caller, request)
    viewer, reply = caller.viewer(listing), pb.BranchGameResponse()
    if len(request.try_actions) > MAX_TRIED_ACTIONS:
        raise InvalidInput(f"a branch tries at most {MAX_TRIED_ACTIONS} actions")
    if request.luck not in pb.Luck.values():
        raise InvalidInput("luck is the same or fresh")
    if parent.table.result:
        raise InvalidInput(f"the game is over at version {parent.version}; branch before that")
    if len(list(ancestors(caller.store, listing))) >= MAX_BRANCH_DEPTH:
        raise InvalidInput(f"branches of branches go at most {MAX_BRANCH_DEPTH} deep")
    if viewer == OMNISCIENT:
        fresh = request.luck == pb.LUCK_FRESH or (not request.luck and bool(request.seed))
        branch = commands.create_branch(parent, fresh, founding)
        later = caller.store.history(listing.game, parent.version, listing.version)
    elif request.follow or request.luck == pb.LUCK_SAME:
        raise Forbidden(
            "a live game's luck and later actions are secret, so its branch has neither"
        )
    else:
        branch, later, reply.sampled = sampled_branch(parent, viewer, founding), [], True

    own_seat = [viewer] if viewer > 0 else []
    first_come = [*own_seat, *(event.seat for event in later if event.seat)]
    tried = [try_action(branch, text, caller.actor, first_come) for text in request.try_actions]
    if request.follow:
        followed = follow(branch, later, tried, caller.actor)
        reply.followed, reply.stopped_at = followed.actions, followed.stopped_at
        reply.stop_reason = followed.reason
    return branch, reply.SerializeToString(), listing.game if own_seat else ""


def import_game(caller: Caller, request: pb.ImportGameRequest) -> pb.ImportGameResponse:
    if not caller.operator:
        raise Forbidden("only the operator may import a record")
    store, record = caller.store, read_record(request.record)
    verdict, game_id, events = audit(record), record.header.game, record.events
    if fault := verdict.proven_fault:
        raise BrokenRecord(
            f"nothing was imported: the record fails its audit at version {fault.version} "
            f"({fault.kind}): {fault.detail}"
        )
    response = pb.ImportGameResponse(findings=messages.findings(verdict.findings))
    # Read before the check, so that a game which goes on meanwhile makes this lose the race.
    listing, seating = store.listing(game_id), None
    check_shared_history(store, game_id, events)
    if listing:
        game = store.get(listing).copy()
        for event in events[listing.version :]:
            game.append(event)
    elif store.recorder.first_version(game_id):
        raise Conflict(f"the id {game_id} is taken")
    else:
        game = Game.replayed(events, game_id)
        if not game.table.result:
            seats = Mint(store.secret).seats(game_id, game.origin.players, request.claim_seats)
            response.seats.extend(seats)
            seating = seating_for(game_id, seats)
    response.added = len(game.pending)
    if response.added:
        store.commit(game, seating)
    response.game.CopyFrom(messages.summary(Listing.of(game)))
    return response
