"""A game that an entrant did not play gives points, but is neither "played" nor rated."""

import io
import time

import pytest

from civlog.domain import errors
from civlog.replay.tournament.audit import audit_tournament
from tests.service.handlers.tournaments.office import RIVERS, Office, call


def paired(local, seats=2, **terms):
    office = Office(local, RIVERS[:seats], table_size=seats, rounds=2, **terms)
    (table,) = office("PairRound", tables=[{"entrants": RIVERS[:seats]}], reason="so").round.tables
    return office, table.game


def move(local, game, seats):
    """Play until each of these seats has moved."""
    waiting = set(seats)
    while waiting:
        choice = call(local, "ListActions", None, game=game).choices[0]
        seat = choice.prompt.seat
        call(local, "SubmitAction", None, game=game, seat=seat, action=choice.actions[0])
        waiting.discard(seat)


def outcome(office):
    """The table's result, and each entrant's points, games and rating."""
    verdict = audit_tournament("", io.BytesIO(office.export()), workers=1).verdict
    assert verdict.findings == []
    rows = sorted(office("GetStandings").standings, key=lambda row: row.entrant)
    result = office("GetTournament").rounds[0].tables[0].result
    return result, [(row.points, row.played, row.rating) for row in rows]


UNRATED_WIN = [(1, 0, 25), (0, 0, 25)]


@pytest.mark.parametrize("moved", [(), (1, 2)])
@pytest.mark.parametrize("how", ["forfeit", "withdrawal"])
def test_a_forfeit_or_a_withdrawal_is_not_rated(local, how, moved):
    office, game = paired(local)
    move(local, game, moved)
    if how == "forfeit":
        office.rule(game, "forfeit 2")
    else:
        office("WithdrawEntrant", entrant="Volga")
    assert outcome(office) == ("forfeit", UNRATED_WIN)


def test_a_no_show_who_runs_out_of_time_is_not_rated(local):
    office, game = paired(local, clock="1s", options={"max_turns": "1", "first_player": "2"})
    for seat in (1, 2):
        call(local, "SubmitAction", None, game=game, seat=seat, action="ready")
    time.sleep(1.1)
    with pytest.raises(errors.IllegalAction):
        office.rule(game, "pause")
    assert outcome(office) == ("forfeit", UNRATED_WIN)


def test_a_game_that_stand_ins_played_is_not_rated(local):
    office, game = paired(local)
    for seat in (1, 2):
        office.rule(game, f"bot {seat} random")
    result, rows = outcome(office)
    assert (result, [row[1:] for row in rows]) == ("forfeit", [(0, 25)] * 2)


def test_places_given_to_a_game_that_never_began_are_not_rated(local):
    office, _ = paired(local)
    office("EnterResult", table=1, places=[1, 2])
    assert outcome(office) == ("adjudicated", UNRATED_WIN)


def test_a_resignation_after_play_is_rated(local):
    office, game = paired(local)
    move(local, game, (1, 2))
    call(local, "SubmitRuling", None, game=game, seat=2, ruling="resign")
    result, (winner, loser) = outcome(office)
    assert (result, winner[:2], loser[:2]) == ("played", (1, 1), (0, 1))
    assert winner[2] > 25 > loser[2]


def test_the_others_at_a_no_shows_table_are_rated_among_themselves(local):
    office, game = paired(local, 3)
    office.rule(game, "forfeit 3")
    move(local, game, (1, 2))
    call(local, "SubmitRuling", None, game=game, seat=2, ruling="resign")
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    gain = variance / (2 * (variance + (25 / 6) ** 2)) ** 0.5 / 2
    rows = [(1, 1, round(25 + gain, 2)), (0.5, 1, round(25 - gain, 2)), (0, 0, 25)]
    assert outcome(office) == ("played", rows)
    seats = office("GetTournament").rounds[0].tables[0].seats
    assert [seat.unplayed for seat in seats] == [False, False, True]


def test_on_cardboard_a_withdrawal_is_a_forfeit_until_it_is_amended(local):
    office, _ = paired(local, cardboard=True)
    office("WithdrawEntrant", entrant="Volga")
    for _ in range(2):
        office("EnterResult", table=1, places=[1, 2], reason="gone")
        assert outcome(office) == ("forfeit", UNRATED_WIN)
    office("EnterResult", table=1, places=[1, 2], reason="she left after the game")
    assert [played for _, played, _ in outcome(office)[1]] == [1, 1]


def test_on_cardboard_the_organiser_names_a_no_show(local):
    office, _ = paired(local, cardboard=True)
    office("EnterResult", table=1, places=[1, 2], absent=["volga"])
    assert outcome(office) == ("forfeit", UNRATED_WIN)


def test_someone_who_has_moved_is_not_absent(local):
    office, game = paired(local)
    move(local, game, (1, 2))
    with pytest.raises(errors.InvalidInput, match="Volga' has moved"):
        office("EnterResult", table=1, places=[1, 2], absent=["Volga"])
