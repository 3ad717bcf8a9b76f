import io
import uuid

import pytest

from civlog.domain import errors
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.game.signatures import public_key
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.formats.record import read_record
from civlog.replay.tournament.audit import audit_tournament
from civlog.service.client.in_process import LocalClient
from civlog.v1 import analysis_pb2 as apb
from tests.service.handlers.tournaments.office import RIVERS, Office, call
from tests.sheets import CLUB_NIGHT, OPENING
from tests.support import analysed


@pytest.fixture
def client(server):
    return server.client


def seed_of(client, game):
    record = read_record(call(client, "ExportGame", None, game=game).record)
    return record.events[0].opened["seed"].text


def mover(client, table):
    return table.seats[client.game(table.game).prompts[0].seat - 1].name


def audited(office, **evidence):
    return audit_tournament(
        "", io.BytesIO(office.export()), Evidence(**evidence), workers=1
    ).verdict


def test_an_invitation_works_once_and_its_token_plays_in_each_round(client):
    office, key = Office(client, RIVERS[:2], rounds=2), str(uuid.uuid4())
    entropy = f"{office.commitment}-1"
    tokens = {"Nile": office.join("Nile", idempotency_key=key, entropy=entropy).token}
    assert office.join("Nile", idempotency_key=key, entropy=entropy).token == tokens["Nile"]
    with pytest.raises(errors.Conflict, match="taken up already"):
        office.join("Nile")
    for round in (1, 2):
        (table,) = office("PairRound").round.tables
        if round == 1:
            tokens["Volga"] = office.join("Volga").token
        token = tokens[mover(client, table)]
        (game,) = call(client, "ListGames", token, my_turn=True).games
        assert office.play_once(game.game, token).game.game == table.game
        office("EnterResult", table=1, places=[1, 2])
    assert [row.points for row in office("GetStandings", "").standings] == [1, 1]


@pytest.mark.parametrize(
    ("rpc", "fields"),
    [
        ("PairRound", {"preview": True}),
        ("EnterTournament", {}),
        ("EnterResult", {"table": 1, "places": [1, 2]}),
        ("SwapEntrants", {"first": "1", "second": "2"}),
        ("WithdrawEntrant", {"entrant": "Volga"}),
        ("JoinTournament", {"name": "Tigris"}),
        ("ReplaceEntrant", {"entrant": "Volga", "reason": "lost"}),
        ("FinishTournament", {"reason": "now"}),
    ],
)
def test_only_its_own_organiser_runs_a_tournament(client, rpc, fields):
    office = Office(client)
    for token in (office.join("Nile").token, Office(client).token):
        with pytest.raises(errors.Forbidden):
            office(rpc, token, **fields)
    with pytest.raises(errors.BadToken):
        office(rpc, "", **fields)


def test_an_open_tournament_takes_a_registered_player_once(client):
    office = Office(client, [], open=True)
    token = call(client, "RegisterPlayer", "", name="Tigris").token
    assert office("JoinTournament", token).entrant.name == "Tigris"
    with pytest.raises(errors.Conflict, match="joined already"):
        office("JoinTournament", token, name="Euphrates")
    with pytest.raises(errors.InvalidInput, match="hash of version 1"):
        office("JoinTournament", "", name="Jordan", entropy="abc")
    assert office("GetTournament").tournament.entrant_count == 1


def test_a_private_tournament_is_its_entrants_alone(client):
    office = Office(client, private=True)
    token = office.join("Nile").token
    game = office("PairRound").round.tables[0].game
    for rpc in ("GetTournament", "GetStandings", "ExportTournament"):
        assert office(rpc, token).tournament
        with pytest.raises(errors.NotFound):
            office(rpc, "")
    with pytest.raises(errors.NotFound):
        call(client, "GetGame", "", game=game)
    listed = call(client, "ListTournaments", "").tournaments
    assert office.id not in [each.tournament for each in listed]


def test_a_duplicate_round_shows_nothing_until_its_last_table_ends(client):
    office = Office(client, duplicate=True)
    tokens = {name: office.join(name).token for name in RIVERS[:4]}
    one, two = office("PairRound").round.tables
    assert seed_of(client, one.game) == seed_of(client, two.game)

    def public():
        rpcs = "GetTournament", "GetStandings", "ExportTournament"
        return [office(rpc, "") for rpc in rpcs], call(client, "ListTournaments", "")

    before, own = public(), tokens[one.seats[0].name]
    call(client, "SubmitRuling", own, game=one.game, seat=1, ruling="resign")
    assert public() == before
    with pytest.raises(errors.InvalidInput, match="parts 0 to 0"):
        office("ExportTournament", "", part=1)
    for token, table in [("", one), (tokens[two.seats[0].name], one), ("", two), (own, two)]:
        with pytest.raises(errors.NotFound):
            call(client, "GetState", token, game=table.game)
    for rpc in ("ExportGame", "BranchGame"):
        with pytest.raises(errors.Forbidden):
            call(client, rpc, own, game=one.game)
    for request in (apb.WhatIfRequest(game=one.game), apb.ReviewGameRequest(game=one.game)):
        for token in (own, None):
            with pytest.raises(errors.Forbidden, match=r"analyse .* every game of the round"):
                analysed(client, request, token)

    office("EnterResult", table=2, places=[1, 1])
    tables = office("GetTournament", "").rounds[0].tables
    assert [[seat.rank for seat in table.seats] for table in tables] == [[2, 1], [1, 1]]
    assert call(client, "ExportGame", "", game=one.game).record in office.export()
    assert analysed(client, apb.ReviewGameRequest(game=one.game), "").points[-1].win == [0, 1]
    assert audited(office).ok


def test_a_live_export_holds_no_seed_of_a_live_game(client):
    office = Office(client)
    one, two = office("PairRound").round.tables
    office("EnterResult", table=1, places=[1, 2])
    live = office.export().decode()
    assert seed_of(client, one.game) in live
    assert seed_of(client, two.game) not in live
    office("EnterResult", table=2, places=[1, 2])
    assert office("FinishTournament", reason="rain").tournament.master_seed not in live


def test_a_retry_changes_nothing(client):
    key, terms = str(uuid.uuid4()), {"ruleset": "golden-ages"}
    first, again = (
        call(client, "CreateTournament", "", terms=terms, idempotency_key=key) for _ in range(2)
    )
    assert first == again
    office = Office(client)
    for rpc, fields in [
        ("EnterTournament", {"entrants": [{"name": "Loire"}, {"name": "Niger"}]}),
        ("PairRound", {"idempotency_key": key}),
        ("SwapEntrants", {"first": "1", "second": "2", "reason": "r", "idempotency_key": key[1:]}),
        *(("EnterResult", {"table": table, "places": [2, 1]}) for table in (1, 2, 3)),
        ("WithdrawEntrant", {"entrant": "nile"}),
        ("FinishTournament", {"reason": "rain"}),
    ]:
        assert office(rpc, **fields) == office(rpc, **fields)
    with pytest.raises(errors.Conflict):
        office("PairRound", idempotency_key=key, duplicate=True)


@pytest.mark.parametrize(("duplicate", "dealt_anew"), [(False, 2), (True, 3)])
def test_a_swap_deals_anew_but_never_voids_play(client, duplicate, dealt_anew):
    office = Office(client, RIVERS, duplicate=duplicate)
    tokens = {name: office.join(name).token for name in RIVERS}
    fixed = [{"entrants": RIVERS[i : i + 2]} for i in (0, 2, 4)]
    old = office("PairRound", tables=fixed, reason="by club").round.tables
    new = office("SwapEntrants", first="Volga", second="Indus", reason="kin").round.tables
    assert [s.name for s in new[0].seats] == ["Nile", "Indus"]
    assert len({t.game for t in new} - {t.game for t in old}) == dealt_anew
    assert seed_of(client, new[0].game) != seed_of(client, old[0].game)
    office.play_once(new[0].game, tokens[mover(client, new[0])])
    with pytest.raises(errors.IllegalAction, match="play has begun at round 1, table 1"):
        office("SwapEntrants", first="Nile", second="Congo", reason="kin")
    for table in (1, 2, 3):
        office("EnterResult", table=table, places=[1, 2])
    office("FinishTournament", reason="rain")
    verdict = audited(office)
    assert verdict.ok
    assert "in round 1, Volga and Indus were swapped by hand: kin" in verdict.notes


def test_a_preview_stores_nothing_and_is_what_follows(client):
    office = Office(client, clock="1h")
    preview = office("PairRound", preview=True).round
    assert office("GetTournament").tournament.round == 0
    real = office("PairRound").round
    assert [t.seats for t in preview.tables] == [t.seats for t in real.tables]
    assert [seat.deadline for seat in client.game(real.tables[0].game).seats] == ["", ""]


def test_an_entrant_who_withdraws_forfeits(client):
    office = Office(client, RIVERS[:2])
    token = office.join("Nile").token
    office("PairRound")
    office("WithdrawEntrant", token)
    rows = office("GetStandings").standings
    assert [(r.name, r.points, r.withdrawn) for r in rows] == [("Volga", 1, 0), ("Nile", 0, 1)]


def test_the_revision_is_pinned(local, monkeypatch):
    playing, waiting = Office(local, RIVERS[:2]), Office(local)
    game = playing("PairRound").round.tables[0].game
    rules = load_ruleset("ffg2010")
    monkeypatch.setattr(rules, "upgrades", {rules.revision: lambda game: None})
    monkeypatch.setattr(rules, "revision", rules.revision + 1)
    with pytest.raises(errors.RulesUnavailable, match="pinned"):
        waiting("PairRound")
    assert waiting("GetTournament").tournament.round == 0
    with pytest.raises(errors.RulesUnavailable, match="pinned"):
        playing.play_once(game, None)


def test_tournaments_outlive_a_restart_and_rebuilt_projections(tmp_path):
    with LocalClient(tmp_path / "games.db") as client:
        office = Office(client)
        paired = office("PairRound")
    with LocalClient(tmp_path / "games.db") as office.client:
        office.client.dispatcher.store.rebuild_projections()
        assert call(office.client, "ListTournaments", "").tournaments == [paired.tournament]
        assert office("GetTournament").rounds == [paired.round]


def test_a_lost_token_is_replaced_for_the_whole_tournament(local):
    office, key = Office(local, RIVERS[:2], rounds=3, private=True), str(uuid.uuid4())
    lost = office.join("Nile").token
    first = office("PairRound").round.tables[0]
    office("EnterResult", table=1, places=[1, 1])
    live = office("PairRound").round.tables[0]
    seat = next(seat.seat for seat in live.seats if seat.name == "Nile")
    call(
        local, "SubmitRuling", lost, game=live.game, seat=seat, ruling=f"key {public_key('a' * 64)}"
    )
    with pytest.raises(errors.InvalidInput, match="needs its reason"):
        office("ReplaceEntrant", entrant="Nile")
    fields = {"entrant": "Nile", "reason": "a lost laptop", "idempotency_key": key}
    replaced = office("ReplaceEntrant", **fields)
    assert office("ReplaceEntrant", **fields) == replaced
    with pytest.raises(errors.BadToken):
        office.join("Nile")
    office.invitations["Nile"] = replaced.entrant.invitation
    new = office.join("Nile").token
    call(local, "SubmitRuling", new, game=live.game, seat=seat, ruling="resign")
    games = [first.game, live.game, office("PairRound").round.tables[0].game]
    assert {g.game for g in call(local, "ListGames", new, mine=True).games} == set(games)
    assert not call(local, "ListGames", lost).games
    with pytest.raises(errors.NotFound):
        office("WithdrawEntrant", lost, entrant="Nile")
    office("EnterResult", table=1, places=[1, 1])
    office("FinishTournament")
    verdict = audited(office)
    assert verdict.ok
    assert any("Nile" in note and "a lost laptop" in note for note in verdict.notes)


def test_a_table_on_cardboard_gets_its_score_sheet_even_after_the_seal(local):
    sheet = call(local, "ImportGame", None, record=CLUB_NIGHT.encode()).game
    office = Office(local, cardboard=True, rounds=1)
    other = Office(local, cardboard=True, table_size=4)
    for each in (office, other):
        each("PairRound")
    with pytest.raises(errors.IllegalAction, match="not over"):
        office("EnterResult", table=1, game=sheet.game)
    call(local, "SubmitRuling", None, game=sheet.game, ruling="adjudicate 2 1")
    with pytest.raises(errors.InvalidInput, match="see its players"):
        other("EnterResult", table=1, game=sheet.game)
    for table in (1, 2):
        office("EnterResult", table=table, places=[1, 2])
    office("FinishTournament")
    one, two = (
        {"table": t.table, "game": sheet.game, "seats": [seat.name for seat in t.seats]}
        for t in office("GetTournament").rounds[0].tables
    )
    with pytest.raises(errors.InvalidInput, match="needs its reason"):
        office("EnterResult", **one)
    for _ in range(2):
        table = office("EnterResult", **one, reason="misheard").round.tables[0]
    assert (table.game, [seat.rank for seat in table.seats]) == (sheet.game, [2, 1])
    with pytest.raises(errors.IllegalAction, match="record of round 1, table 1"):
        office("EnterResult", **two, reason="again")
    assert call(local, "ExportGame", "", game=sheet.game).record in office.export()
    verdict = audited(office, keys=(call(local, "ListKeys", "").keys[0].key,))
    assert verdict.ok
    assert any("other options" in note and "first_player=1" in note for note in verdict.notes)


def test_naming_a_tables_sheet_again_restores_its_places(local):
    sheet = call(local, "ImportGame", None, record=OPENING.encode()).game.game
    office = Office(local, RIVERS[:2], ruleset="golden-ages", options={}, cardboard=True)
    office("PairRound")
    office("EnterResult", table=1, game=sheet, places=[1, 2])
    office("EnterResult", table=1, places=[2, 1], reason="protest")
    with pytest.raises(errors.InvalidInput, match="needs its reason"):
        office("EnterResult", table=1, game=sheet)
    (table,) = office("EnterResult", table=1, game=sheet, reason="appeal").round.tables
    assert [seat.rank for seat in table.seats] == [1, 2]
    assert audited(office).ok


def test_a_bot_entrant_consents_to_no_takeback_or_pause(local):
    office = Office(local, entrants=[{"name": "Nile"}, {"name": "Volga", "bot": "random"}])
    token = office.join("Nile").token
    (table,) = office("PairRound", tables=[{"entrants": RIVERS[:2]}], reason="so").round.tables
    before = local.game(table.game).version
    office.play_once(table.game, token)
    for ruling in ("pause", f"takeback {before}"):
        with pytest.raises(errors.Forbidden, match="ask the arbiter"):
            call(local, "SubmitRuling", token, game=table.game, seat=1, ruling=ruling)
    assert office.rule(table.game, f"takeback {before}").event.kind == "TakenBack"


def test_the_play_of_an_entrants_own_bot_is_not_voided(local):
    office = Office(local)
    one, two = office("PairRound").round.tables
    (choice,) = call(local, "ListActions", None, game=one.game).choices
    move = {"game": one.game, "seat": choice.prompt.seat, "action": choice.actions[0]}
    call(local, "SubmitAction", office.join(mover(local, one)).token, by_bot=True, **move)
    with pytest.raises(errors.IllegalAction, match="play has begun"):
        office("SwapEntrants", first=one.seats[0].name, second=two.seats[0].name, reason="kin")


def test_a_late_retry_of_a_result_under_embargo_leaves_the_next_round_alone(local):
    office = Office(local, duplicate=True)
    office("PairRound")
    fields = {"table": 1, "places": [1, 2], "idempotency_key": str(uuid.uuid4())}
    office("EnterResult", **fields)
    office("EnterResult", table=2, places=[1, 2])
    game = office("PairRound").round.tables[0].game
    assert office("EnterResult", **fields).round.round == 1
    assert not local.game(game).HasField("result")
