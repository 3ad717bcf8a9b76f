"""The RPCs that make a tournament and its field."""

import random
import secrets
from collections.abc import Sequence

from civlog.domain.chain import salted
from civlog.domain.clocks import read_clock
from civlog.domain.commands import Founding, check_text, create_game
from civlog.domain.errors import Conflict, InvalidInput, clipped
from civlog.domain.registry import load_ruleset
from civlog.domain.tournament.aggregate import Tournament
from civlog.domain.tournament.entrants import MAX_ENTRANTS, check_name, name_key, tidy_name
from civlog.domain.tournament.events import (
    Entered,
    Event,
    Joined,
    Reinstated,
    Replaced,
    Terms,
    Withdrew,
)
from civlog.replay.bots import make_bot
from civlog.replay.proof import Receipt
from civlog.service.access import Caller
from civlog.service.credentials import ARBITER, Mint
from civlog.service.identity import name_of, new_player
from civlog.service.keyring import current_key
from civlog.service.messages import receipt
from civlog.service.seating import NO_SEAT, Seating, hashed
from civlog.service.tournaments import games, messages, seats
from civlog.service.tournaments.desk import Desk, command_of
from civlog.service.tournaments.invitations import invitation_of, invited_by
from civlog.service.tournaments.loading import load
from civlog.v1 import tournament_pb2 as tp


def create_tournament(
    caller: Caller, request: tp.CreateTournamentRequest
) -> tp.CreateTournamentResponse:
    store, key = caller.store, request.idempotency_key
    mint = Mint(store.secret, key)
    tournament = mint.derive("tournament")
    token = mint.credential(ARBITER, tournament)
    if found := load(store, tournament):
        desk = Desk(caller, found)
        desk.earlier(key, request)
    else:
        check_text("seed", request.seed)
        found = Tournament.found(
            tournament,
            _terms(request.terms),
            salted(request.seed or secrets.token_hex(32)),
            caller.actor,
            seed_chosen=bool(request.seed),
            command=command_of(store, key, request),
        )
        desk = Desk(caller, found)
        _enter(desk, request.entrants)
        desk.commit(Seating.open(tournament, {hashed(token): NO_SEAT}, {}))
    return tp.CreateTournamentResponse(
        tournament=messages.summary(desk.book), organiser_token=token, entrants=_invited(desk)
    )


def _terms(asked: tp.TournamentTerms) -> Terms:
    rules = load_ruleset(asked.ruleset)
    size, formats = asked.table_size or rules.min_players, messages.FORMATS.items()
    if asked.format not in tp.TournamentFormat.values():
        raise InvalidInput("the format is a Swiss, a round robin or a knockout")
    # A trial set-up refuses a bad option now, and not at the first pairing.
    origin = create_game(rules, size, asked.options, Founding()).origin
    return Terms(
        name=tidy_name(asked.name),
        ruleset=rules.id,
        revision=origin.revision,
        components=origin.components,
        options=origin.options,
        format=next((name for name, value in formats if value == asked.format), "swiss"),
        table_size=size,
        smallest_table=max(2, rules.min_players),
        rounds=asked.rounds,
        final=asked.final_size,
        duplicate=asked.duplicate,
        clock=read_clock(asked.clock, asked.on_timeout),
        delay=asked.delay_seconds,
        private=asked.private,
        open=asked.open,
        cardboard=asked.cardboard,
    )


def _enter(desk: Desk, entrants: Sequence[tp.NewEntrant]) -> None:
    if len(entrants) > MAX_ENTRANTS:
        raise InvalidInput(f"a tournament has at most {MAX_ENTRANTS} entrants")
    seen = set()
    for entrant in entrants:
        name, bot = tidy_name(entrant.name[:1000]), entrant.bot.strip().lower()
        if name_key(name) in seen:
            raise InvalidInput(f"{clipped(name)} is named twice")
        seen.add(name_key(name))
        if bot:
            try:
                make_bot(load_ruleset(desk.book.terms.ruleset), bot, 1, random.Random(0))
            except InvalidInput as error:
                raise InvalidInput(f"entrant {clipped(name)}: {error}") from None
        known = desk.book.named(name)
        if known and known.withdrawn and bot in ("", known.bot):
            desk.add(Reinstated(known.number))
        elif not (known and known.bot == bot):
            desk.add(Entered(name, bot))


def _invited(desk: Desk) -> list[tp.Entrant]:
    return [
        messages.entrant(
            e, "" if e.player or e.bot or e.withdrawn else invitation_of(desk, e.number)
        )
        for e in desk.book.entrants.values()
    ]


def enter_tournament(
    caller: Caller, request: tp.EnterTournamentRequest
) -> tp.EnterTournamentResponse:
    desk = Desk.of_organiser(caller, request.tournament)
    _enter(desk, request.entrants)
    desk.commit()
    return tp.EnterTournamentResponse(
        tournament=messages.summary(desk.book), entrants=_invited(desk)
    )


def join_tournament(caller: Caller, request: tp.JoinTournamentRequest) -> tp.JoinTournamentResponse:
    if request.invitation:
        desk, number = invited_by(caller, request.invitation)
        desk.collect_results()
        name = desk.book.entrants[number].name
    else:
        desk, number = Desk.open(caller, request.tournament), 0
        name = tidy_name(request.name[:1000]) or name_of(caller, caller.player)
        check_name(name)
        if not desk.book.terms.open:
            desk.require_organiser("the tournament isn't open, so to join without an invitation")
    player, token, identity = caller.player, "", None
    if not player:
        player, token, identity = new_player(Mint(desk.store.secret, request.idempotency_key), name)
    if not (event := desk.earlier(request.idempotency_key, request)):
        if identity and desk.store.seating(player):
            raise Conflict("the idempotency key was used for a different request")
        if not number:
            desk.add(Entered(name))
        number = number or len(desk.book.entrants)
        desk.add(Joined(number, player, request.entropy))
        desk.commit(identity, *seats.taken(desk, number, player))
        event = desk.book.events[-1]
    return _joined(desk, event, token)


def _joined(desk: Desk, event: Event, token: str) -> tp.JoinTournamentResponse:
    book, fact, signer = desk.book, event.fact, current_key(desk.store)
    assert isinstance(fact, Joined)
    unsigned = Receipt(book.id, event.version, event.hash, fact.entrant, "", "join", fact.entropy)
    return tp.JoinTournamentResponse(
        tournament=messages.summary(book),
        entrant=messages.entrant(book.entrants[fact.entrant]),
        token=token,
        receipt=receipt(unsigned.signed(signer.private_key, signer.key)),
    )


def replace_entrant(caller: Caller, request: tp.ReplaceEntrantRequest) -> tp.ReplaceEntrantResponse:
    desk = Desk.of_organiser(caller, request.tournament)
    entrant = desk.book.entrant(request.entrant)
    if not desk.earlier(request.idempotency_key, request):
        player, reason = entrant.player, " ".join(request.reason.split())
        desk.add(Replaced(entrant.number, reason))
        desk.commit(*seats.vacated(desk, entrant.number, player, reason))
    return tp.ReplaceEntrantResponse(
        tournament=messages.summary(desk.book), entrant=_invited(desk)[entrant.number - 1]
    )


def withdraw_entrant(
    caller: Caller, request: tp.WithdrawEntrantRequest
) -> tp.WithdrawEntrantResponse:
    desk = Desk.open(caller, request.tournament)
    if not (request.entrant or desk.own_entrant):
        raise InvalidInput("name the entrant who withdraws, or send that entrant's token")
    entrant = desk.book.entrant(request.entrant or desk.own_entrant)
    if entrant.number != desk.own_entrant:
        desk.require_organiser("to withdraw someone else")
    if not entrant.withdrawn:
        desk.add(Withdrew(entrant.number, " ".join(request.reason.split())))
        game = None
        if place := games.live_table(desk, entrant.number):
            listing, seat = desk.listing(place[0]), place[1]
            if not listing.result and seat not in listing.conduct.out:
                game = games.ruled(desk, listing, f"forfeit {seat}", "withdrew from the tournament")
        desk.commit_ruling(game)
    return tp.WithdrawEntrantResponse(
        tournament=messages.summary(desk.book), entrant=messages.entrant(entrant)
    )
