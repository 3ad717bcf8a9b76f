from types import SimpleNamespace

import pytest

from civlog.domain import registry
from civlog.domain.errors import InvalidInput
from civlog.domain.options import MAX_OPTION_BYTES
from civlog.domain.ruleset import Option
from civlog.v1 import referee_pb2 as pb
from tests.domain.toy import Auction
from tests.quiet import exported

TEXT = "Zoë's vase\na fake"


class Catalogued(Auction):
    id = "catalogued"
    options = (
        Option("lot_list", "none", "What is for sale", is_file=True),
        Option("room", "hall", "Where"),
    )

    def set_up(self, game, options):
        game.keep_private("lots", (1,))
        game.set("lots", options["lot_list"])
        super().set_up(game, options)


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    points = registry._entry_points() | {"catalogued": SimpleNamespace(load=Catalogued)}
    monkeypatch.setattr(registry, "_entry_points", lambda: points)
    yield
    registry.load_ruleset.cache_clear()


def lots(civlog, game):
    return civlog.json(f"show {game}")["table"]["counters"]["lots"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_new_sends_the_files_text(civlog, tmp_path, encoding):
    (tmp_path / "a=b.txt").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    new = civlog.json("new catalogued --players 2 --option Lot-List=a=b.txt --option room=x.txt")
    assert lots(civlog, new["game"]) == TEXT


def test_selfplay_does_too_and_the_default_is_no_file_name(civlog, tmp_path):
    for name in ("lots.txt", "none"):
        (tmp_path / name).write_text(TEXT, "utf-8")
    for value, text in (("lots.txt", TEXT), ("none", "none"), ("./none", TEXT)):
        line = f"selfplay catalogued --players 2 --games 2 --bots random --option lot_list={value}"
        assert [lots(civlog, played["game"]) for played in civlog.json(line)] == [text] * 2


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "can't read lots.txt"),
        (b" \n", "is empty"),
        ("Zoë".encode("latin-1"), "not text in UTF-8 or UTF-16"),
        ("Zoë".encode("utf-32"), "not text in UTF-8 or UTF-16"),
        (b"x" * (MAX_OPTION_BYTES + 1), "larger than 256 KiB"),
    ],
    ids=["missing", "empty", "latin-1", "utf-32", "large"],
)
def test_a_bad_file_is_a_clear_error(civlog, tmp_path, data, words):
    if data:
        (tmp_path / "lots.txt").write_bytes(data)
    told = civlog("new catalogued --players 2 --option lot_list=lots.txt", code=1).stderr
    assert told.startswith("error: --option lot_list: ")
    assert words in told
    assert civlog.json("games") == []


def test_rulesets_says_which_options_are_files(civlog):
    options = civlog.json("rulesets")[-1]["options"]
    assert [(o["name"], o["is_file"]) for o in options] == [("lot_list", True), ("room", False)]
    assert "lot_list=none|FILE" in civlog("rulesets").stdout


def test_the_referee_limits_a_files_text_and_keeps_it_from_spectators(local):
    def create(text):
        request = pb.CreateGameRequest(ruleset="catalogued", players=2, options={"lot_list": text})
        return local.call(request, pb.CreateGameResponse).game

    with pytest.raises(InvalidInput, match="256 KiB"):
        create("x" * (MAX_OPTION_BYTES + 1))
    assert create("none").options["lot_list"] == "none"
    game = create("a fake")
    assert dict(game.options) == {"lot_list": "(file)", "room": "hall"}
    sampled = local.call(pb.BranchGameRequest(game=game.game), pb.BranchGameResponse, "").game
    assert b"a fake" in exported(local, game.game)
    assert b"a fake" not in exported(local, sampled.game)
