"""Sixteen bots over gRPC, and an audit by someone who has only the file."""

import json
import subprocess
from collections import Counter

import pytest

from civlog.cli.commands.tournament.arguments import listed_entrants
from civlog.v1 import referee_pb2 as pb
from tests.service.handlers.tournaments.office import Office, call
from tests.support import CIVLOG, ROOT, clean_environment


def test_sixteen_bots_with_a_withdrawal_and_a_takeback(server, tmp_path):
    entrants, client = listed_entrants(str(ROOT / "examples/tournament/rivers.csv")), server.client
    # Amazon's bot is this test, so its game waits for the takeback.
    entrants[0].bot = ""
    office = Office(client, entrants=entrants, table_size=4, rounds=2, final_size=4)
    token = office.join("Amazon").token

    def amazons(round):
        seats = ((t.game, s.seat) for t in round.tables for s in t.seats if s.name == "Amazon")
        return next(seats, None)

    game, seat = amazons(office("PairRound").round)
    cursor = server.stub.WatchEvents(pb.WatchEventsRequest(game=game), timeout=120)
    next(each for each in cursor if seat in [prompt.seat for prompt in each.event.prompts])
    cursor.cancel()
    moved = office.play_once(game, token).version
    office.rule(game, f"takeback {moved - 1}", reason="a slip of the hand")
    office.rule(game, f"bot {seat} random")
    office.wait()
    office("WithdrawEntrant", entrant="Volga", reason="frozen over")
    for duplicate, sizes in ((False, [3, 4, 4, 4]), (True, [4])):
        round = office("PairRound", duplicate=duplicate).round
        assert sorted(len(table.seats) for table in round.tables) == sizes
        assert "Volga" not in [s.name for table in round.tables for s in table.seats]
        if place := amazons(round):
            office.rule(place[0], f"bot {place[1]} random")
        office.wait()
    office("FinishTournament")

    # The points, from the games' own results.
    points, rounds = Counter(), office("GetTournament", "").rounds
    for table in (table for round in rounds[:2] for table in round.tables):
        ranks = client.game(table.game).result.ranks
        for each, rank in zip(table.seats, ranks, strict=True):
            beaten = sum(rank < other for other in ranks) + (list(ranks).count(rank) - 1) / 2
            points[each.name] += beaten / (len(ranks) - 1)
    rows = office("GetStandings", "").standings
    assert {r.name: r.points for r in rows} == pytest.approx(dict(points), abs=0.001)
    assert {r.name for r in rows[:4]} == {s.name for s in rounds[2].tables[0].seats}

    (tmp_path / "rivers.civlog.jsonl").write_bytes(office.export())
    key = call(client, "ListKeys", "").keys[-1].key
    command = [*CIVLOG, "audit", "rivers.civlog.jsonl", "--key", key, "--workers", "2", "--json"]
    done = subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True)
    (verdict,) = json.loads(done.stdout)
    assert (done.returncode, verdict["game"], verdict["findings"]) == (0, office.id, [])
    assert [each["ok"] for each in verdict["games"]] == [True] * 9
    notes = "\n".join(verdict["notes"])
    assert "Volga withdrew after round 1 was paired: frozen over" in notes
    assert "play was taken back" in notes
    assert [path.name for path in tmp_path.iterdir()] == ["rivers.civlog.jsonl"]
