import csv
import io
from fractions import Fraction

import pytest

from civlog.domain.tournament.events import Amended, Entered, Withdrew
from civlog.domain.tournament.standings import tallies
from civlog.replay.tournament.report import standings, write_csv
from tests.domain.tournament.field import Field


def played(entrants, *rounds, size=2):
    """Each round maps its tables to their places."""
    field = Field(entrants, size=size, rounds=len(rounds))
    for round in rounds:
        field.pair(*round)
        field.score(*round.values())
    return field


def column(field, name):
    return [getattr(t, name) for t in sorted(tallies(field.book), key=lambda t: t.entrant)]


def test_a_game_scores_the_share_of_opponents_beaten_and_a_bye_half():
    field = played(5, {(1, 2, 3, 4): [1, 2, 2, 4]}, size=4)
    assert column(field, "points") == [1, Fraction(1, 2), Fraction(1, 2), 0, Fraction(1, 2)]
    assert column(field, "rank") == [1, 2, 2, 5, 4]


def test_buchholz_favours_who_met_the_stronger_opponents():
    field = played(
        6,
        {(1, 2): [1, 2], (3, 4): [1, 2], (5, 6): [1, 2]},
        {(1, 3): [1, 2], (2, 6): [1, 2], (4, 5): [1, 1]},
    )
    assert column(field, "points") == [2, 1, 1, 0.5, 1.5, 0]
    assert column(field, "buchholz") == [2, 2, 2.5, 2.5, 0.5, 2.5]
    assert column(field, "rank") == [1, 4, 3, 5, 2, 6]


def test_sonneborn_berger_favours_who_beat_the_stronger_opponents():
    field = played(
        4,
        {(1, 2): [1, 2], (3, 4): [1, 2]},
        {(1, 3): [1, 2], (2, 4): [1, 2]},
        {(4, 1): [1, 2], (2, 3): [1, 2]},
    )
    assert column(field, "points") == [2, 2, 1, 1]
    assert column(field, "sonneborn_berger") == [3, 2, 1, 2]
    assert column(field, "rank") == [1, 2, 4, 3]


@pytest.mark.parametrize("terms", [{"format": "knockout"}, {"rounds": 1, "final": 4}])
@pytest.mark.parametrize("leaver", [0, 1])
def test_a_finalist_who_withdraws_is_second(terms, leaver):
    field = Field(4, **terms)
    while not field.pair().is_knockout:
        field.score()
    finalists = [min(table.entrants) for table in field.book.waiting]
    field.score()
    field.add(Withdrew(finalists[leaver]))
    top = [(tally.rank, tally.entrant) for tally in tallies(field.book)[:2]]
    assert top == [(1, finalists[1 - leaver]), (2, finalists[leaver])]


def test_a_champion_who_withdraws_keeps_the_title():
    field = Field(4, "knockout")
    field.play_out()
    field.add(Withdrew(1))
    assert column(field, "rank")[0] == 1


def test_an_amendment_replaces_the_result():
    field = played(2, {(1, 2): [1, 2]})
    field.add(Amended(1, 1, (2, 1), "miscounted"))
    assert column(field, "points") == [0, 1]


def test_a_first_win_moves_ratings_as_weng_and_lin_say():
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    gain = variance / (2 * (variance + (25 / 6) ** 2)) ** 0.5 / 2
    rows = standings(played(2, {(1, 2): [1, 2]}).book)
    assert [row.rating for row in rows] == pytest.approx([25 + gain, 25 - gain], abs=0.005)


def test_names_stay_text_in_a_spreadsheet():
    field = Field(0)
    for name in ("=1+1", "@SUM(A1)", "-2", "007", "Nile;=1+1", 'Rhône, "Upper"'):
        field.add(Entered(name))
    rows = csv.DictReader(io.StringIO(write_csv(standings(field.book)).decode("utf-8-sig")))
    names = ["'=1+1", "'@SUM(A1)", "'-2", "'007", "Nile;'=1+1", 'Rhône, "Upper"']
    assert [row["name"] for row in rows] == names
