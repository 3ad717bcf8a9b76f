"""Seeded games between bots: whether they end, how, and whether the heuristic beats chance.

python -m benchmarks.bot_games [--games 200] [--processes 2]
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Final, NamedTuple

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.rulesets.ffg2010.ruleset import RULESET
from civlog.domain.table import TURN, Table
from civlog.domain.views import view
from civlog.replay.bots.registry import seat_bots

TURN_LIMIT: Final = 40
SHARE_TO_END: Final = 0.95
SHARE_TO_BEAT_RANDOM: Final = 0.9
VICTORIES: Final = ("culture", "tech", "economic", "military")


class Match(NamedTuple):
    seed: str
    bots: tuple[str, ...]
    """One for each seat."""


class Game(NamedTuple):
    victory: str
    """Empty if the game outlasted the limit."""
    winners: tuple[str, ...]
    turns: int
    actions: int
    thinking: float
    """Seconds of processor time inside the bots."""


def play(match: Match) -> Game:
    players, table = len(match.bots), Table()
    engine = Engine(RULESET, table, KeyedLuck(match.seed))
    engine.start(players, {})
    bots = seat_bots(RULESET, match.bots, players, match.seed)
    actions, thinking = 0, 0.0
    while not table.result and engine.game.number(TURN) <= TURN_LIMIT:
        seat = min(table.prompts)
        seen, legal = view(table, seat), engine.legal(seat)
        began = time.process_time()
        action = bots[seat].choose(seen, legal)
        thinking += time.process_time() - began
        engine.act(seat, action)
        actions += 1
    if not table.result:
        return Game("", (), TURN_LIMIT, actions, thinking)
    winners = tuple(match.bots[seat - 1] for seat in table.result.winners)
    return Game(table.result.victory, winners, engine.game.number(TURN), actions, thinking)


def mirror_matches(bot: str, count: int, seed: str) -> list[Match]:
    sizes = range(RULESET.min_players, RULESET.max_players + 1)
    return [Match(f"{seed}/{bot}/{n}", (bot,) * sizes[n % len(sizes)]) for n in range(count)]


def duels(count: int, seed: str) -> list[Match]:
    seatings = ("heuristic", "random"), ("random", "heuristic")
    return [Match(f"{seed}/duel/{n}", seatings[n % 2]) for n in range(count)]


def report(title: str, games: Sequence[Game]) -> float:
    """Print a summary, and return the share of games that ended within the limit."""
    victories = Counter(game.victory for game in games)
    ended = len(games) - victories[""]
    turns = statistics.median(game.turns for game in games)
    actions = statistics.median(game.actions for game in games)
    decision = sum(game.thinking for game in games) / sum(game.actions for game in games)
    print(f"{title}: {len(games)} games")
    print(f"  ended within {TURN_LIMIT} turns: {ended} ({ended / len(games):.1%})")
    print("  victories: " + ", ".join(f"{name} {victories[name]}" for name in VICTORIES))
    print(f"  median: {turns:g} turns, {actions:g} actions")
    print(f"  mean decision: {decision * 1000:.2f} ms")
    return ended / len(games)


def main() -> int:
    parser = argparse.ArgumentParser(description="Play seeded games between bots.")
    parser.add_argument("--games", type=int, default=200, help="heuristic games (default 200)")
    parser.add_argument("--seed", default="benchmark", help="prefix of every game's seed")
    parser.add_argument("--processes", type=int, default=2, help="default 2")
    options = parser.parse_args()
    if min(options.games, options.processes) < 1:
        parser.error("--games and --processes must be at least 1")
    count, seed = options.games, options.seed

    with ProcessPoolExecutor(options.processes) as pool:
        games = list(pool.map(play, mirror_matches("heuristic", count, seed)))
        ended = report("Heuristic, 2 to 4 players", games)
        games = list(pool.map(play, duels(max(count // 2, 1), seed)))
        report("Heuristic against random, 2 players", games)
        won = sum(game.winners == ("heuristic",) for game in games) / len(games)
        print(f"  won by the heuristic: {won:.1%}")
        games = list(pool.map(play, mirror_matches("random", max(count // 4, 1), seed)))
        report("Random, 2 to 4 players", games)
    return 0 if ended >= SHARE_TO_END and won >= SHARE_TO_BEAT_RANDOM else 1


if __name__ == "__main__":
    sys.exit(main())
