"""The scores that a picture shows are those that decide the game, and hidden parts are marked."""

import re
from fractions import Fraction
from functools import cache

import pytest

from civlog.domain.arbitration.state import last_placed
from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import Finish, Move, fold
from civlog.domain.game.commands import GameSettings, create_from_position, create_game
from civlog.domain.scenario import read_scenario
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT, SPECTATOR
from civlog.replay.bots.registry import seat_bots
from civlog.replay.bots.selfplay import play_out
from civlog.replay.formats.record import read_record
from tests.release import contents
from tests.support import ROOT


@cache
def played(ruleset, players, seed, **options):
    rules = load_ruleset(ruleset)
    game = create_game(rules, players, options, GameSettings(seed=seed))
    return play_out(game, seat_bots(rules, ["heuristic"], players, seed))


def released(name):
    return Game.replayed(read_record(contents(f"{name}.civlog.jsonl")).events)


def shown(ruleset, table, viewer=SPECTATOR):
    """For each seat, what the browser has above the board, and the rows of the terminal."""
    panels = load_ruleset(ruleset).picture(view(table, viewer)).panels
    own = sorted((panel for panel in panels if panel.seat and panel.stats), key=lambda p: p.seat)
    return [({stat.name: stat.text for stat in panel.stats}, dict(panel.rows)) for panel in own]


def places(standings):
    return tuple(1 + sum(other > own for other in standings) for own in standings)


@pytest.mark.parametrize("viewer", [SPECTATOR, 1, OMNISCIENT])
def test_civilized_war_ends_with_the_scores_that_its_log_announces(viewer):
    game = played("civilized-war", 4, "12", max_turns="11")
    told = {line.args["who"]: line.args["points"] for line in game.pending[-1].story[-4:]}
    seats = shown("civilized-war", game.table, viewer)
    for seat, (stats, rows) in enumerate(seats, 1):
        due = told[game.table.counters[f"nation/{seat}"].title()]
        assert stats["score"] == re.match(r"\d+", rows["Score"])[0] == str(due)
    assert places([(int(s["space"]), int(s["score"])) for s, _ in seats]) == game.table.result.ranks


def test_a_live_score_in_civilized_war_counts_sets_only_for_those_who_see_them():
    table = released("civilized-war-half").table
    fold(table, [Move(card, "discards") for card in table.zones.get("hand/1", ())])
    without = int(shown("civilized-war", table)[0][0]["score"])
    poor = fold(table.copy(), [Move("hides.1", "hand/1"), Move("ochre.1", "hand/1")])
    rich = fold(table.copy(), [Move("gold.1", "hand/1"), Move("gold.2", "hand/1")])
    for each in (poor, rich):
        each.seen |= dict.fromkeys(each.zones["hand/1"], 1 << 1)
    # Two cards of the ninth stack are worth 2 x 2 x 9.
    assert shown("civilized-war", rich, 1)[0][0]["score"] == str(without + 36)
    for viewer in (SPECTATOR, 2):
        stats, rows = shown("civilized-war", rich, viewer)[0]
        assert (stats["score"], "hidden" in rows["Score"]) == (f"{without}+", True)
        assert (stats, rows) == shown("civilized-war", poor, viewer)[0]


def test_eagle2002_keeps_its_endings_bonus_when_the_winner_had_resigned():
    race = read_scenario((ROOT / "examples/eagle2002/space-race.toml").read_text(), KeyedLuck(""))
    race.table.counters["ending"] = "space"
    game = create_from_position(race.origin, race.table, GameSettings(seed="1"))
    play_out(game, seat_bots(load_ruleset("eagle2002"), ["heuristic"], 2, "1"))
    told = [line.args for line in game.pending[-1].story if "points" in line.args]
    assert all("space ending" in each["how"] for each in told)
    last_placed(Finish("space", game.table.result.ranks), game.table.result.winners).apply(
        game.table
    )
    assert game.table.result.victory == "forfeit"
    due = [(str(each["points"]),) * 2 for each in told]
    assert [(s["score"], r["Score"]) for s, r in shown("eagle2002", game.table)] == due


def test_eagle2002_is_placed_by_the_scores_shown():
    table = released("eagle2002-finished").table
    assert places([int(s["score"]) for s, _ in shown("eagle2002", table)]) == table.result.ranks


def test_the_golden_ages_is_placed_by_the_points_and_cities_shown():
    table = released("golden-ages-finished").table
    seats = shown("golden-ages", table)
    assert places([(int(s["VP"]), int(s["cities"])) for s, _ in seats]) == table.result.ranks
    assert all(f"{s['VP']} VP" in r["Has"] and s["cities"] in r["Cities"] for s, r in seats)


def test_live_points_in_the_golden_ages_say_that_glory_is_still_to_come():
    table = released("golden-ages-half").table
    fold(table, [Move(tile, "deck/glory") for tile in table.zones.get("glory/1", ())])
    fold(table, [Move("glory-4.1", "glory/1")])
    (own, _), (watched, rows) = (shown("golden-ages", table, v)[0] for v in (1, SPECTATOR))
    assert own["VP so far"] == watched["VP so far"] == str(table.counters["points/1"])
    assert (own["glory"], watched["glory"]) == ("4", "?")
    assert "so far" in rows["Has"]


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_ffg2010_at_its_turn_limit_is_placed_by_the_three_paths_shown(seed):
    table = played("ffg2010", 4, seed, max_turns="5").table
    standings = []
    for stats, rows in shown("ffg2010", table):
        paths = [Fraction(stats[path]) for path in ("track", "techs", "coins")]
        assert rows["progress"].startswith(f"{float(max(paths)):.0%}")
        assert rows["progress"].startswith(stats["progress"])
        standings.append((max(paths), sum(paths)))
    assert places(standings) == table.result.ranks
