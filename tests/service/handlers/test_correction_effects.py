"""Each viewer is told a correction's effects as far as they may see, and of each attempt."""

import pytest

from civlog.domain.errors import CivlogError
from civlog.v1 import referee_pb2 as pb
from tests.sheets import EXAMPLES

SCENARIO = (EXAMPLES / "golden-ages" / "third-attack.toml").read_text()


@pytest.fixture
def made(local):
    request = pb.CreateGameRequest(scenario=SCENARIO, claim_all=True, with_arbiter=True)
    return local.call(request, pb.CreateGameResponse)


def correct(local, made, edit):
    request = pb.SubmitRulingRequest(game=made.game.game, ruling=f"correct {edit}", reason="x")
    return local.call(request, pb.SubmitRulingResponse, made.arbiter_token).event


def effects(event):
    return [line.text for line in event.story if line.text.startswith("Effect")]


def told(local, made, viewer):
    return effects(list(local.events(made.game.game, viewer))[-1])


def test_a_public_effect_is_in_the_reply_and_in_a_rivals_log(local, made):
    replied = effects(correct(local, made, "count gold/1 7"))
    assert replied == told(local, made, "2") == ["Effect: gold/1: 9 -> 7"]


def test_a_hidden_face_is_told_only_to_its_holder(local, made):
    replied = effects(correct(local, made, "move glory/1:4 glory/2"))
    assert replied == told(local, made, "3") == ["Effect: hidden glory: glory/1 -> glory/2"]
    assert told(local, made, "1") == ["Effect: 4: glory/1 -> glory/2"]


def test_each_refused_attempt_is_logged(local, made):
    for face in ("7", "8", "9"):
        with pytest.raises(CivlogError):
            correct(local, made, f"move glory/1:{face} glory/2")
    assert [note.text for note in local.notes(made.game.game)] == ["tried a correction"] * 3
