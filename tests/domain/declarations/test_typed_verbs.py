"""A typed verb is held to its handlers, gives them numbers, and names the event."""

import pytest

from civlog.domain.actions import Menu
from civlog.domain.agenda import Choice
from civlog.domain.declarations.options import TurnLimit
from civlog.domain.declarations.verbs import Argument, Sort, Verb
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import InvalidInput
from civlog.domain.play import Play
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import Table

BID = Verb("bid N", "Bid", (Sort.NUMBER,), ("BidMade",))
PASS = Verb("pass", "Pass", events=("Folded", "Checked"))


class Bid(Choice[Play], frozen=True):
    name = "bid"
    most: int

    def choices(self, game):
        return Menu().add_each(("bid",), [str(n) for n in range(1, self.most + 1)])

    def on_bid(self, game, amount: int) -> None:
        game.add("pot", amount)


def passing(kind):
    class Pass(Bid, frozen=True):
        def choices(self, game):
            return super().choices(game).add("pass")

        def on_pass(self, game) -> str:
            return kind

    return Pass


def auction(question, *declared, limits=(3, 3)):
    class Auction(Ruleset[Play]):
        id = "auction"
        min_players = max_players = 2
        world = Play
        steps = (question,)
        verbs = declared

        def set_up(self, game, options):
            game.then(*(question(1, most) for most in limits))

    engine = Engine(Auction(), Table())
    engine.start(2, {})
    return engine


def test_a_handler_gets_a_number_and_the_verb_names_the_event():
    engine = auction(Bid, BID)
    assert engine.act(1, ("bid", "3")).kind == "BidMade"
    assert engine.game.number("pot") == 3


def test_a_handler_picks_only_among_the_declared_events():
    assert auction(passing("Checked"), BID, PASS).act(1, ("pass",)).kind == "Checked"
    with pytest.raises(RuntimeError, match="pass does not declare the event Raised"):
        auction(passing("Raised"), BID, PASS).act(1, ("pass",))


@pytest.mark.parametrize(
    ("verbs", "fault"),
    [
        ([Verb("bid N", "", (), ("A",))], "needs 1 sorts, and has 0"),
        ([Verb("bid CARD", "", (Sort.COMPONENT,), ("A",))], "Bid.on_bid does not fit"),
        ([Verb("bid", "", (), ("A",))], "Bid.on_bid does not fit"),
        ([Verb("bid N N", "", (Sort.NUMBER,) * 2, ("A",))], "Bid.on_bid does not fit"),
        ([Verb("bid [N]", "", (Sort.NUMBER,), ("A",))], "no question handles all of 'bid"),
        ([Verb("bid N", "", (Sort.NUMBER,), ("A", "B"))], "must return one of A, B"),
        ([BID, PASS], "no question handles all of 'pass'"),
        ([PASS], "Bid.on_bid handles no verb"),
    ],
)
def test_a_ruleset_is_refused_if_a_verb_and_its_handler_disagree(verbs, fault):
    with pytest.raises(TypeError, match=fault):
        auction(Bid, *verbs)


def test_a_usage_is_read_as_arguments():
    sorts = (Sort.PLACE, Sort.NUMBER, Sort.COMPONENT)
    assert Verb("build CITY [rush N|free] ITEM...", "", sorts, ("Built",)).arguments == (
        Argument("CITY", Sort.PLACE, (), optional=False, repeated=False),
        Argument("rush", Sort.KEYWORD, ("rush",), optional=True, repeated=False),
        Argument("N|free", Sort.NUMBER | Sort.KEYWORD, ("free",), optional=True, repeated=False),
        Argument("ITEM", Sort.COMPONENT, (), optional=False, repeated=True),
    )


def test_a_choice_is_skipped_with_no_answer_and_plays_its_only_one():
    engine = auction(Bid, BID, limits=(0, 1, 2))
    assert engine.game.number("pot") == 1
    assert list(engine.legal(1)) == [("bid", "1"), ("bid", "2")]


def test_a_turn_limit_can_be_off_only_if_that_is_its_default():
    optional, fixed = TurnLimit(""), TurnLimit("", default="30", digits=3)
    assert [optional.read({"max_turns": text}) for text in ("OFF", "9999")] == [None, 9999]
    for text in ("off", "0", "1000", "-1"):
        with pytest.raises(InvalidInput, match="max_turns is 1 to 999; not"):
            fixed.read({"max_turns": text})
