import random

import pytest

from civlog.domain.actions import read_action, write_action
from civlog.domain.commands import act, engine_for
from civlog.domain.errors import IllegalAction
from tests.properties.walk import versions


def test_each_listed_action_is_accepted_and_its_notation_round_trips(events):
    for game, _ in versions(events):
        lister = engine_for(game)
        game.table.memo = lister.table.memo
        assert bool(game.table.prompts) != bool(game.table.result)
        for seat in game.table.prompts:
            menu = lister.legal(seat)
            listed = list(menu)
            assert listed, f"seat {seat} is stalled at version {game.version}"
            assert len(set(listed)) == len(menu)
            for index, action in enumerate(listed):
                text = write_action(action)
                assert menu[index] == read_action(text) == action
                sloppy = read_action(" " + text.upper().replace(" ", " \t"))
                engine = engine_for(game)
                assert engine.act(seat, sloppy).action == text
                assert all(engine.legal(asked) for asked in engine.table.prompts), text


def near_misses(generator, legal, vocabulary):
    for _ in range(6):
        words = list(generator.choice(legal))
        at = generator.randrange(len(words) + 1)
        words[at : at + generator.randrange(2)] = generator.sample(
            vocabulary, generator.randrange(2)
        )
        if words:
            yield tuple(words)


def test_other_actions_are_refused_and_change_nothing(events):
    generator = random.Random(0)
    played = [read_action(event.action) for event in events[1:]]
    vocabulary = sorted({word for action in played for word in action} | {"0", "-1", "z99", "{x}"})
    refused = 0
    for game, _ in versions(events):
        engine, before, version = engine_for(game), game.table.copy(), game.version
        for seat in range(1, game.origin.players + 1):
            legal = list(engine.legal(seat))
            tries = generator.sample(played, 4 if legal else 1)
            for action in [*tries, *(near_misses(generator, legal, vocabulary) if legal else ())]:
                if legal and engine.spell(seat, action) in legal:
                    continue
                with pytest.raises(IllegalAction):
                    engine.act(seat, action)
                with pytest.raises(IllegalAction):
                    act(game, seat, write_action(action), actor="player")
                refused += 1
        assert engine.table == game.table == before
        assert len(game.pending_events) == game.version == version
    assert refused > 5 * len(events)
