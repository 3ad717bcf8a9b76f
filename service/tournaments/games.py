"""A tournament's games: starting them, seating their players, and ruling on them."""

from typing import Any

from eventsourcing.domain import Aggregate

from civlog.domain.commands import Founding, create_game
from civlog.domain.errors import RulesUnavailable
from civlog.domain.game import Game
from civlog.domain.officiating import rule
from civlog.domain.registry import load_ruleset
from civlog.domain.ruleset import Ruleset
from civlog.domain.tournament.book import Table
from civlog.domain.tournament.events import Terms
from civlog.domain.tournament.seeds import table_seed
from civlog.service.downtime import with_downtime_returned
from civlog.service.projections import Listing
from civlog.service.seating import Seating
from civlog.service.tournaments.desk import Desk


def pinned_rules(terms: Terms) -> Ruleset[Any]:
    rules = load_ruleset(terms.ruleset)
    if (rules.revision, rules.components_digest) != (terms.revision, terms.components):
        raise RulesUnavailable(
            f"the tournament is pinned to revision {terms.revision} of {terms.ruleset}, and other "
            f"rules or components are installed (revision {rules.revision})"
        )
    return rules


def start(desk: Desk, tables: list[Table]) -> list[Aggregate]:
    """What to commit. In a duplicate round, `tables` are all of the round's."""
    book, terms, made = desk.book, desk.book.terms, list[Aggregate]()
    for table in (table for table in tables if table.game):
        founding = Founding(
            game=table.game,
            seed=table_seed(desk.tournament.master.text, book, table),
            name=f"{terms.name or 'Tournament'}, {table}",
            actor=desk.caller.actor,
            source="tournament",
            clock=terms.clock,
            tournament=book.id,
            # No clock runs against someone who doesn't yet know that the round has begun.
            wait_for_seats=terms.clock is not None,
        )
        game = create_game(pinned_rules(terms), len(table.entrants), terms.options, founding)
        twins = [twin.game for twin in tables if table.duplicate and twin is not table]
        seating = Seating.open(
            table.game, {}, {}, private=terms.private, delay=terms.delay, embargo=twins
        )
        for seat, entrant in enumerate(map(book.entrant, table.entrants), 1):
            if entrant.bot:
                rule(game, None, f"bot {seat} {entrant.bot}", actor="arbiter", history=tuple)
            elif entrant.player:
                seating.claim(seat, "", entrant.player, table.game)
            if entrant.withdrawn and not game.table.result:
                rule(game, None, f"forfeit {seat}", actor="arbiter", history=tuple)
        made += [game, seating]
    return made


def ruled(desk: Desk, listing: Listing, ruling: str, reason: str) -> Game:
    """A copy of the game with the arbiter's ruling pending."""
    game = with_downtime_returned(desk.store, desk.store.get(listing))
    rule(game, None, ruling, actor="arbiter", history=tuple, reason=reason, command=desk.command)
    return game


def ruled_earlier(desk: Desk, number: int) -> Table | None:
    """Under embargo, a request leaves its key in a game, and none in the tournament."""
    tables = (t for t in desk.book.tables if desk.command and t.duplicate and t.number == number)
    return next((t for t in tables if desk.store.version_of_command(t.game, 0, desk.command)), None)


def live_table(desk: Desk, entrant: int) -> tuple[Table, int] | None:
    """The entrant's table and seat, if its game isn't scored yet."""
    tables = (table for table in desk.book.waiting if table.game and entrant in table.entrants)
    return next(((table, table.entrants.index(entrant) + 1) for table in tables), None)
