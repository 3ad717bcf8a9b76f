from collections import Counter
from itertools import combinations

import pytest

from civlog.domain.errors import IllegalAction, InvalidInput
from civlog.domain.tournament.events import Entered, Withdrew
from civlog.domain.tournament.pairing import meetings
from civlog.domain.tournament.standings import tallies
from tests.domain.tournament.field import Field


def seats_had(book):
    return Counter((e, seat) for table in book.tables for seat, e in enumerate(table.entrants))


def tables_of(round):
    return {frozenset(table.entrants) for table in round.tables}


@pytest.mark.parametrize(
    ("field", "size", "rounds"),
    [(2, 2, 1), (5, 2, 5), (8, 2, 7), (9, 3, 4), (8, 3, 4), (16, 4, 5), (15, 4, 5), (4, 4, 1)],
)
def test_in_a_round_robin_every_two_meet_once(field, size, rounds):
    book = Field(field, "round-robin", size).play_out()
    assert len(book.rounds) == rounds
    assert meetings(book) == Counter(map(frozenset, combinations(range(1, field + 1), 2)))


@pytest.mark.parametrize(("field", "size"), [(5, 4), (7, 3), (12, 4)])
def test_a_round_robin_with_no_perfect_schedule_goes_on_until_all_have_met(field, size):
    assert len(meetings(Field(field, "round-robin", size).play_out())) == field * (field - 1) // 2


def test_all_still_meet_after_a_round_robins_pairing_by_hand():
    field = Field(6, "round-robin")
    field.pair((1, 2), (3, 4), (5, 6))
    field.score()
    assert len(meetings(field.play_out())) == 15


@pytest.mark.parametrize("entrants", [5, 6, 9, 10])
def test_a_round_robin_shares_out_the_first_seat(entrants):
    had = seats_had(Field(entrants, "round-robin").play_out())
    assert {abs(had[e, 0] - had[e, 1]) for e in range(1, entrants + 1)} == {1 - entrants % 2}


def test_a_swiss_of_sixteen_pairs_equal_scores_and_leaves_one_unbeaten():
    book = Field(16).play_out()
    assert set(meetings(book).values()) == {1}
    # Four rounds among equals give the binomial coefficients.
    assert Counter(t.points for t in tallies(book)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


@pytest.mark.parametrize(("entrants", "size", "rounds"), [(12, 2, 6), (18, 3, 4), (24, 4, 4)])
def test_a_swiss_repeats_no_meeting_and_balances_seats(entrants, size, rounds):
    book = Field(entrants, size=size, rounds=rounds).play_out()
    assert set(meetings(book).values()) == {1}
    assert max(seats_had(book).values()) <= -(-rounds // size) + 1


def test_a_bye_goes_to_the_lowest_who_has_had_none():
    field = Field(5, rounds=5)
    field.pair((1, 2), (3, 4), byes=(5,))
    field.score()
    assert field.pair().byes in ((2,), (4,))
    field.score()
    assert sorted(e for r in field.play_out().rounds for e in r.byes) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("entrants", "size", "sizes"),
    [(15, 4, [3, 4, 4, 4]), (5, 4, [4]), (6, 4, [3, 3]), (4, 3, [2, 2]), (2, 4, [2]), (3, 2, [2])],
)
def test_tables_are_full_or_one_short(entrants, size, sizes):
    round = Field(entrants, size=size).pair()
    assert sorted(len(table.entrants) for table in round.tables) == sizes
    assert len(round.byes) == entrants - sum(sizes)


def test_the_withdrawn_are_not_paired_and_a_latecomer_is():
    field = Field(4)
    field.pair()
    field.score()
    field.add(Withdrew(2))
    field.add(Entered("Latecomer"))
    assert set().union(*tables_of(field.pair())) == {1, 3, 4, 5}


def test_a_final_gives_its_best_seeds_the_byes_and_the_weakest_opponents():
    book = Field(7, "round-robin", final=6).play_out()
    first, second, last = book.rounds[7:]
    assert (first.byes, tables_of(first)) == ((1, 2), {frozenset({3, 6}), frozenset({4, 5})})
    assert tables_of(second) == {frozenset({1, 4}), frozenset({2, 3})}
    assert tables_of(last) == {frozenset({1, 2})}


def test_the_final_outranks_points_and_a_tie_goes_to_the_higher_seed():
    field = Field(4, "round-robin", final=4)
    for _ in range(3):
        field.pair()
        field.score()
    field.pair((4, 1), (3, 2))
    field.score([1, 2], [1, 1])
    field.pair((4, 2))
    field.score([1, 2])
    assert [(t.rank, t.entrant) for t in tallies(field.book)] == [(1, 4), (2, 2), (3, 1), (4, 3)]
    with pytest.raises(IllegalAction, match="no round is left"):
        field.pair()


@pytest.mark.parametrize(
    ("entrants", "size", "fields"), [(16, 4, [16, 8, 4]), (9, 3, [9, 3]), (5, 2, [5, 4, 2])]
)
def test_a_knockout_narrows_to_one_table(entrants, size, fields):
    book = Field(entrants, "knockout", size).play_out()
    assert [len(round.paired.seeds) for round in book.rounds] == fields
    assert [t.entrant for t in tallies(book) if t.rank == 1] == [1]


@pytest.mark.parametrize(
    ("tables", "refusal"),
    [([(1, 2), (2, 3)], "'River 2' has 2 places"), ([(1, 2, 3)], "at most 2"), ([(1,)], "least 2")],
)
def test_a_bad_pairing_by_hand_is_refused(tables, refusal):
    with pytest.raises(InvalidInput, match=refusal):
        Field(6).pair(*tables)


def test_limits():
    with pytest.raises(InvalidInput, match="at most 32 entrants"):
        Field(33, "round-robin")
    with pytest.raises(InvalidInput, match="at most 20 rounds"):
        Field(2, rounds=21)
    field = Field(4, "round-robin")
    field.pair()
    with pytest.raises(IllegalAction, match="entries are closed"):
        field.add(Entered("Latecomer"))
    with pytest.raises(IllegalAction, match="waits for results, of table 1, 2"):
        field.pair()
