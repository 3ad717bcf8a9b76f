import pytest

from benchmarks.known_answers import STORM, SURE_WIN, WAIT


@pytest.fixture
def lost(civlog, tmp_path):
    """Rome could have won for sure, and waited."""
    (tmp_path / "siege.toml").write_text(SURE_WIN.scenario)
    game = civlog.json("new --scenario siege.toml --bot 2=heuristic")["game"]
    civlog(f"act {game} 1 {WAIT}")
    return game


def test_whatif(civlog, lost):
    line = f"whatif {lost} --at 1 --try '{STORM}' --rollouts 4 --seed 1 --workers 1"
    answer = civlog.json(line)
    assert answer["seat"] == 1
    assert [(o["action"], o["win"]) for o in answer["options"]] == [(STORM, 1), (WAIT, 0)]
    assert all(
        o["low"] <= o["win"] <= o["high"] and o["low"] < o["high"] for o in answer["options"]
    )
    text = " ".join(civlog(f"{line} --hindsight --save").stdout.split())
    for words in ("wins by military 100%", "under our bots' play", "true position", "typical line"):
        assert words in text


def test_review(civlog, lost, tmp_path):
    text = civlog(f"review {lost} --rollouts 8 --turning-points 1 --workers 1").stdout
    assert f"Better: '{STORM}'" in text
    assert "100% |" in text
    review = civlog.json(f"review {lost} -o page.html --turning-points 0 --workers 1")
    assert (review["points"][-1]["win"], review["turning_points"]) == ([0, 1], [])
    assert "<svg" in (tmp_path / "page.html").read_text()
    refused = civlog(f"review {lost} -o civlog.db --turning-points 0 --workers 1", code=1)
    assert "is a database" in refused.stderr


@pytest.mark.parametrize(
    ("flags", "code"),
    [("--rollouts -1", 1), ("--workers 0", 2), ("--workers 1 --cluster x", 2), ("--at 99", 1)],
)
def test_bad_flags_are_refused(civlog, lost, flags, code):
    assert civlog(f"whatif {lost} {flags}", code=code).stdout == ""


def test_a_server_takes_no_cluster_from_a_client(civlog, server):
    refused = civlog(f"whatif abc --server {server.address} --cluster {server.address}", code=2)
    assert "a server has its own" in refused.stderr


def test_a_horizon_prints_no_interval(civlog):
    game = civlog.json("new ffg2010 --players 2 --seed 1")["game"]
    text = civlog(f"whatif {game} --horizon 1 --rollouts 2 --workers 1 --save").stdout
    rows = text.split("95% interval")[1].splitlines()[1:4]
    assert all("unknown" in row and "% to " not in row for row in rows)
    assert "There is no verdict" in text
    assert "A typical line" in text
