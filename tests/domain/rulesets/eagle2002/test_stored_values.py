import pytest

from civlog.domain.rulesets.eagle2002.state.forces import Unit, stack_of
from civlog.domain.rulesets.eagle2002.state.values import NamesWithSeats, Seats, Setting, Units

LENGTH = Setting("long", "medium", "short")


@pytest.mark.parametrize(
    ("value_type", "value", "stored"),
    [
        (LENGTH, "long", None),
        (LENGTH, "short", "short"),
        (Seats(), (), None),
        (Seats(), (3, 1, 3), "3 1 3"),
        (NamesWithSeats(), (), None),
        (NamesWithSeats(), (("nile", 2), ("gaul", 3)), "nile:2 gaul:3"),
    ],
)
def test_a_value_is_stored_as_recorded_games_hold_it(value_type, value, stored):
    assert (value_type.encode(value), value_type.decode(stored)) == (stored, value)


def test_a_stack_is_stored_in_order_with_its_ships_and_spent_moves():
    stack = stack_of([Unit("settler", ship=2), Unit("caravel", ship=2, spent=1)])
    assert Units().encode(stack) == "caravel#2*1 settler#2"
    assert Units().decode("caravel#2*1 settler#2").units == stack.units
    assert Units().encode(stack_of([])) is None


def test_a_correction_may_store_one_seat_as_a_number():
    assert Seats().decode(2) == (2,)


def test_a_corrected_claim_that_names_no_seat_survives_the_next_claim():
    claims = NamesWithSeats()
    added = (*claims.decode("ancient-gold"), ("ancient-armies", 1))
    assert claims.encode(added) == "ancient-gold ancient-armies:1"
