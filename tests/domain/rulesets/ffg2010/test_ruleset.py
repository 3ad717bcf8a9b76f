"""The game as a whole: its secrets, and what holds through any play."""

import random

import pytest

from civlog.domain.actions import write_action
from civlog.domain.errors import IllegalAction
from civlog.domain.rulesets.ffg2010.board.grid import BIT
from civlog.domain.rulesets.ffg2010.box import BOX
from civlog.domain.rulesets.ffg2010.ruleset import RULESET
from civlog.domain.views import view
from civlog.domain.visibility.audience import SPECTATOR
from tests.domain.rulesets.ffg2010.setups import Game, Position, public


@pytest.mark.parametrize(
    ("has", "zone"),
    [
        ({"units": "infantry-3"}, "forces/1"),
        ({"events": "ruin-2"}, "events/1"),
        ({"huts": "spy"}, "tokens/1"),
    ],
)
def test_only_the_owner_sees_its_cards_though_all_can_count_them(game, rome, china, has, zone):
    rome.has(**has)
    assert (rome.sees(zone), china.sees(zone)) == ([*has.values()], ["?"])
    assert [piece.face for piece in view(game.engine.table, SPECTATOR).zones[zone]] == [""]


def test_nobody_sees_into_a_deck():
    game = Game(4)
    decks = [zone for zone in game.engine.table.zones if zone.startswith("deck/")]
    assert {face for seat in game.seats for deck in decks for face in seat.sees(deck)} == {"?"}


def test_battle_hand_is_hidden_until_each_card_is_played(game, rome, china):
    game.battle("infantry-3", "mounted-1 mounted-2")
    assert (rome.sees("battle-hand/2"), china.sees("battle-hand/1")) == (["?", "?"], ["?"])
    china.does("play mounted-2")
    assert (rome.sees("battle/fronts"), rome.sees("battle-hand/2")) == (["mounted-2"], ["?"])


def test_unit_seen_in_one_battle_is_not_followed_into_the_next_hand(game, rome, china):
    rome.has(armies="h7")
    china.has(armies="i7")
    game.battle("infantry-3", "mounted-1").play_out()
    assert china.sees("forces/1") == ["infantry-3"]
    rome.does("move h7 i7 army")
    assert china.sees("battle-hand/1") == ["?"]


@pytest.mark.parametrize("viewer", [SPECTATOR, 2])
def test_passing_in_research_looks_just_like_choosing(viewer):
    shown = []
    for choice in ("pass", "research pottery", "research writing"):
        game = Position()
        rome, _ = (seat.has(trade=6) for seat in game.seats)
        game.begin("research")
        outcome = rome.does(choice)
        assert outcome.audience == (1,)
        shown.append(public(game, outcome, viewer))
    assert shown[0] == shown[1] == shown[2]


@pytest.mark.parametrize(
    ("deck", "faces", "action"),
    [
        ("infantry", ("infantry-1", "infantry-3"), "build c3 infantry"),
        ("event-1", ("gift-1", "ruin-1"), "advance"),
    ],
)
def test_card_drawn_makes_no_difference_to_a_rival(deck, faces, action):
    shown = []
    for face in faces:
        game = Position().production(5).only(deck, face)
        rome = game.seats[0].has(culture=3)
        game.begin("city-management")
        shown.append(public(game, rome.does(action), 2))
    assert shown[0] == shown[1]


def test_third_seat_does_not_see_a_stolen_token():
    shown = []
    for face in ("spy", "silk"):
        game = Position(players=3)
        rome, china, _ = game.seats
        china.has(huts=face)
        game.put(b2="barracks").battle()
        shown.append(public(game, rome.does("loot hut"), 3))
    assert shown[0] == shown[1]


def advanced_game(players, seed):
    """A real set-up, with a random half of the techs, so that random play meets their powers."""
    game, generator = Game(players, seed=str(seed), max_turns="12"), random.Random(seed)
    for seat in game.seats:
        unknown = [tech for tech in seat.holds("unlearned") if BOX.techs[tech].level < 5]
        seat.has(techs=" ".join(generator.sample(unknown, 18)), culture=20)
    return game, generator


def hand_out_events(game, generator):
    """Random play earns few, so each turn every hand is filled from the decks."""
    decks = [card for level in "123" for card in game.on(f"deck/event-{level}")]
    generator.shuffle(decks)
    for seat in game.seats:
        while decks and len(seat.holds("events")) < 2:
            seat.has(events=decks.pop())


def check_map(game, stranded):
    world = game.world
    under_way = world.number("moving/points") or game.pending
    paused = world.word("moving/figures").split() if under_way else []
    assert (
        sum(len(world.player(seat).stacks) for seat in world.seats)
        == world.figures.occupied.bit_count()
    )
    for seat in game.seats:
        assert 0 <= seat.trade <= 27
        assert seat.culture >= 0
        for square, stack in seat.stacks.items():
            assert len(stack) <= seat.science.stacking
            assert not BIT[square] & (world.huts | world.villages)
            stranded.update(stack if BIT[square] & world.locked else ())
            assert BIT[square] & seat.footing or set(stack) <= {*paused, *stranded}
            assert square not in world.cities or seat.asked == "step-aside" or game.result
    for city in world.cities.values():
        assert (city.outskirts & world.structures.starred).bit_count() <= 1
        assert (city.outskirts & world.structures.wonders).bit_count() <= 1


def check_nothing_is_left_in_play(game):
    leftovers = ("pending", "boost", "offer/", "terms/", "battle/", "moving/", "dealing")
    assert [name for name in game.engine.table.counters if name.startswith(leftovers)] == []
    assert game.on("in-play") == []


def near_miss(generator, action):
    words = list(action)
    spare = ["a1", "h4", "z9", "army", "scout", "rush", "2", "walls", "anarchy", "iron", "explore"]
    at = generator.randrange(len(words) + 1)
    words[at : at + generator.randrange(2)] = generator.sample(spare, generator.randrange(2))
    return tuple(words or ["nothing"])


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (2, 2), (3, 3), (4, 4)])
def test_random_play_keeps_the_map_lawful_survives_typos_and_ends(players, seed):
    game, generator = advanced_game(players, seed)
    engine, verbs = game.engine, {verb.usage.split()[0] for verb in RULESET.verbs}
    stranded, dealt_in = set(), 0
    while not game.result:
        if game.phase == "research" and dealt_in < game.world.turn:
            check_nothing_is_left_in_play(game)
            hand_out_events(game, generator)
            dealt_in = game.world.turn
        seat = generator.choice(game.waiting_for)
        legal = engine.legal(seat)
        cards = [action for action in legal if action[0] in ("use", "event")]
        action = (
            generator.choice(cards) if cards and generator.randrange(2) else legal.pick(generator)
        )
        assert action[0] in verbs, write_action(action)
        try:
            engine.act(seat, near_miss(generator, action))
        except IllegalAction:
            engine.act(seat, action)
        check_map(game, stranded)
        if engine.version % 50 == 0:
            assert RULESET.picture(view(engine.table, seat)).boards[0].cells
    assert game.world.turn <= 12
