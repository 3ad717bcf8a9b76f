"""Entering a withdrawn entrant again reinstates them, or says why it can't."""

import io

import pytest

from civlog.domain import errors
from civlog.replay.tournament.audit import audit_tournament
from tests.service.handlers.tournaments.office import Office


def play_round(office):
    tables = office("PairRound").round.tables
    for table in tables:
        office("EnterResult", table=table.table, places=[1, 2])
    return [seat.name for table in tables for seat in table.seats]


@pytest.mark.parametrize("format", ["SWISS", "ROUND_ROBIN"])
def test_a_reinstated_entrant_keeps_their_results_and_is_paired_again(local, format):
    rounds = 3 if format == "SWISS" else 0
    office = Office(local, cardboard=True, format=f"TOURNAMENT_FORMAT_{format}", rounds=rounds)
    winner = play_round(office)[0]
    office("WithdrawEntrant", entrant=winner)
    assert winner not in play_round(office)
    for _ in range(2):
        entrants = office("EnterTournament", entrants=[{"name": winner.upper()}]).entrants
        assert [each.withdrawn for each in entrants] == [False] * 4
    assert [row.points for row in office("GetStandings").standings if row.name == winner] == [1]
    assert winner in play_round(office)
    verdict = audit_tournament("", io.BytesIO(office.export()), workers=1).verdict
    assert verdict.ok
    assert verdict.notes.count(f"{winner} was reinstated after round 2 was paired") == 1


@pytest.mark.parametrize("format", ["KNOCKOUT", "ROUND_ROBIN"])
def test_no_one_is_reinstated_in_a_draw_that_was_made_without_them(local, format):
    office = Office(local, cardboard=True, format=f"TOURNAMENT_FORMAT_{format}")
    office("WithdrawEntrant", entrant="Nile")
    office("PairRound")
    with pytest.raises(errors.IllegalAction, match="can't be reinstated"):
        office("EnterTournament", entrants=[{"name": "Nile"}])
