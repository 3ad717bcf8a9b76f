import itertools

import pytest

from civlog.domain.actions import Menu, read_action
from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import GameOver, IllegalAction, InvalidInput, NotYourTurn, StalePrompt
from civlog.domain.game.commands import GameSettings, act, create_game, engine_for
from civlog.domain.table import Table
from tests.domain.toy import Auction
from tests.support import RULESET


@pytest.fixture
def auction():
    engine = Engine(Auction(), Table(), KeyedLuck("x"), recording=True)
    engine.start(3, {})
    return engine


def prompt_ids(engine):
    return {seat: prompt.id for seat, prompt in engine.table.prompts.items()}


def test_a_fork_asks_every_seat_at_once(auction):
    assert prompt_ids(auction) == {1: "1.1", 2: "1.2", 3: "1.3"}


def test_a_lane_runs_on_while_the_others_keep_their_prompts(auction):
    auction.act(2, ("bid", "3"))
    assert prompt_ids(auction) == {1: "1.1", 2: "2.2", 3: "1.3"}
    assert auction.table.counters["tips/2"] == 1
    assert "tips/1" not in auction.table.counters


def test_the_main_lane_waits_for_the_last_seat(auction):
    for seat, amount in [(1, "1"), (1, "1"), (2, "3"), (2, "3"), (3, "2")]:
        auction.act(seat, ("bid", amount))
    assert auction.table.result is None
    with pytest.raises(NotYourTurn, match="waiting for seat 3"):
        auction.act(1, ("bid", "1"))
    auction.act(3, ("bid", "2"))
    assert auction.table.result.ranks == (3, 1, 2)
    assert (auction.table.prompts, auction.table.agenda) == ({}, {})
    with pytest.raises(GameOver):
        auction.act(3, ("bid", "2"))


def test_an_answer_to_a_secret_question_is_for_its_seat_alone(auction):
    assert auction.act(2, ("bid", "3")).audience == (2,)


def test_a_refusal_offers_the_nearest_actions(auction):
    with pytest.raises(IllegalAction, match="nearest legal: bid"):
        auction.act(1, ("bid", "4"))
    with pytest.raises(IllegalAction, match="is asked to bid"):
        auction.act(1, ("fold",))


def test_the_number_of_players_is_checked():
    with pytest.raises(InvalidInput, match="2 to 3 players, not 4"):
        Engine(Auction(), Table()).start(4, {})


@pytest.fixture
def research():
    """Three seats are choosing their techs. Returns the game and what each will choose."""
    game = create_game(load_ruleset(RULESET), 3, {"deals": "off"}, GameSettings(seed="1"))
    prompts = game.table.prompts
    while len(prompts) < 3:
        legal = engine_for(game).legal(min(prompts))
        idle = next((a for a in legal if a[0] in ("arts", "done", "pass")), legal[0])
        act(game, min(prompts), " ".join(idle), actor="player")
    return game, {1: "research pottery", 2: "pass", 3: "research masonry"}


def test_simultaneous_research_ends_alike_in_any_order(research):
    start, chosen = research
    assert {prompt.question for prompt in start.table.prompts.values()} == {"research"}
    tables = []
    for order in itertools.permutations(chosen):
        game = start.copy()
        for seat in order:
            act(game, seat, chosen[seat], actor="player", prompt=start.table.prompts[seat].id)
        tables.append(game.table)
    assert all(table == tables[0] for table in tables)
    assert tables[0].counters["turn"] == start.table.counters["turn"] + 1


def test_an_answered_prompt_takes_no_second_answer(research):
    game, chosen = research
    prompt = game.table.prompts[1].id
    act(game, 1, "pass", actor="player", prompt=prompt)
    with pytest.raises(StalePrompt):
        act(game, 1, chosen[1], actor="player", prompt=prompt)


@pytest.mark.parametrize(
    "typed",
    [
        "  RESEARCH \t Code-Of-Laws\r\n",
        "research code_of_laws",
        "research,code\N{EN DASH}of\N{NON-BREAKING HYPHEN}laws",
        "\ufeffresearch\N{NO-BREAK SPACE}code-of-laws",
    ],
)
def test_an_action_reads_as_people_type_it(typed):
    assert read_action(typed) == ("research", "code-of-laws")


@pytest.mark.parametrize("typed", ["", " \n", "x" * 501])
def test_an_empty_or_endless_action_is_refused(typed):
    with pytest.raises(InvalidInput):
        read_action(typed)


def test_a_name_may_be_written_with_spaces_for_its_hyphens():
    menu = Menu().add("use", "horseback-riding", "2", "with", "hut-silk").add("done")
    typed = read_action("use Horseback Riding 2 with hut silk")
    assert menu.but_for_hyphens(typed) == menu[0]
    assert menu.but_for_hyphens(typed[:-1]) is None
    assert (
        Menu().add("go", "a-b", "c").add("go", "a", "b-c").but_for_hyphens(("go", *"abc")) is None
    )
