"""The menu is the one source of legality."""

import random
from collections.abc import Iterator, Sequence
from typing import Final

import pytest

from civlog.domain.actions import Action, Menu, read_action, write_action
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import IllegalAction
from civlog.domain.game.commands import act, engine_for
from civlog.kit.games import History, examined, versions

MOST_TRIED: Final = 60
"""Of a longer menu, this many actions and one of each verb are played."""


def to_try(menu: Menu, generator: random.Random) -> list[Action]:
    listed = list(menu)
    if len(listed) > MOST_TRIED:
        of_each_verb = {action[0]: action for action in listed}
        listed = [*of_each_verb.values(), *generator.sample(listed, MOST_TRIED)]
    return listed + [filled for form in menu.forms if (filled := form.sample(generator))]


def test_no_seat_is_ever_stalled_and_the_notation_round_trips(events: History) -> None:
    for game, _ in versions(events):
        engine = engine_for(game)
        assert bool(game.table.prompts) != bool(game.table.result)
        for seat in game.table.prompts:
            menu = engine.legal(seat)
            listed = list(menu)
            assert listed, f"seat {seat} is stalled at version {game.version}"
            assert len(set(listed)) == len(menu), f"an action is listed twice at {game.version}"
            assert (menu[0], menu[len(menu) - 1]) == (listed[0], listed[-1])
            for action in listed:
                assert engine.spell(seat, read_action(write_action(action))) == action


def test_each_listed_action_is_accepted(events: History) -> None:
    generator = random.Random(0)
    for game, _ in examined(events):
        lister = engine_for(game)
        game.table.memo = lister.table.memo
        for seat in game.table.prompts:
            for action in to_try(lister.legal(seat), generator):
                text, engine = write_action(action), engine_for(game)
                sloppy = read_action(" " + text.upper().replace(" ", " \t"))
                assert engine.act(seat, sloppy).action == text
                assert all(engine.legal(asked) for asked in engine.table.prompts), text


def near_misses(
    generator: random.Random, menu: Menu, vocabulary: Sequence[str]
) -> Iterator[Action]:
    for _ in range(6 if menu else 0):
        words = list(menu.pick(generator))
        at = generator.randrange(len(words) + 1)
        words[at : at + generator.randrange(2)] = generator.sample(
            vocabulary, generator.randrange(2)
        )
        if words:
            yield tuple(words)


def is_on_menu(engine: Engine, seat: int, action: Action) -> bool:
    menu = engine.legal(seat)
    try:
        return bool(menu) and (
            (spelt := engine.spell(seat, action)) in menu or bool(menu.form_of(spelt))
        )
    except IllegalAction:
        return False


def test_other_actions_are_refused_and_change_nothing(events: History) -> None:
    generator = random.Random(0)
    played = [read_action(event.action) for event in events[1:]]
    vocabulary = sorted({word for action in played for word in action} | {"0", "-1", "z99", "{x}"})
    refused = checked = 0
    for game, _ in examined(events):
        engine, before, version = engine_for(game), game.table.copy(), game.version
        for seat in range(1, game.origin.players + 1):
            menu = engine.legal(seat)
            tries = generator.choices(played, k=4 if menu else 1)
            for action in [*tries, *near_misses(generator, menu, vocabulary)]:
                if not is_on_menu(engine, seat, action):
                    with pytest.raises(IllegalAction):
                        engine.act(seat, action)
                    with pytest.raises(IllegalAction):
                        act(game, seat, write_action(action), actor="player")
                    refused += 1
        assert engine.table == game.table == before
        assert len(game.pending_events) == game.version == version
        checked += 1
    assert refused > 2 * checked
