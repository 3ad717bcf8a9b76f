"""Whether one card decides golden-ages, and whether its heuristic bot beats chance.

python -m benchmarks.balance_golden_ages [--games 300]
"""

import argparse
import statistics
import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.rulesets.golden_ages.box import BOX
from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.table import Table
from civlog.domain.views import view
from civlog.replay.bots.registry import seat_bots

SHARE_TO_BEAT_RANDOM: Final = 0.9
NEARLY_ALWAYS: Final = 0.75
FEWEST_SEATS: Final = 20
"""A rate from fewer says too little to fail on."""
SHAPED_BY_US: Final = ("terraforming", "portugal", "india", "wall", "notre-dame", "rocketry")
"""Our own card, and those whose strength rests on a house ruling."""
SIZES: Final = (2, 3, 4)


def play(bots: Sequence[str], seed: str) -> list[tuple[list[str], float, int]]:
    """For each seat: the cards that it was dealt or ended with, its share of the win, its VP."""
    table = Table()
    engine, game = Engine(RULESET, table, KeyedLuck(seed)), World(table)
    engine.start(len(bots), {})
    deals = [[player.civilization, *game.faces(player.names.hand)] for player in game.players]
    seated = seat_bots(RULESET, bots, len(bots), seed)
    while not table.result:
        seat = min(table.prompts)
        engine.act(seat, seated[seat].choose(view(table, seat), engine.legal(seat)))
    for deal, player in zip(deals, game.players, strict=True):
        deal += {*map(game.face, player.structures), *player.developed}
    winners = table.result.winners
    return [
        (deal, (player.seat in winners) / len(winners), player.points)
        for deal, player in zip(deals, game.players, strict=True)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description="Play seeded games of golden-ages between bots.")
    parser.add_argument("--games", type=int, default=300, help="of each size (default 300)")
    parser.add_argument("--seed", default="balance", help="prefix of every game's seed")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")

    seatings = ("heuristic", "random"), ("random", "heuristic")
    duels = [play(seatings[n % 2], f"{options.seed}/duel/{n}")[n % 2] for n in range(options.games)]
    beaten = statistics.mean(won == 1 for _, won, _ in duels)
    print(f"The heuristic beats random in {beaten:.1%} of {options.games} two-player games.")

    shares: dict[tuple[str, int], list[float]] = defaultdict(list)
    for size in SIZES:
        scores = []
        for number in range(options.games):
            for deal, won, points in play(("heuristic",) * size, f"{options.seed}/{size}/{number}"):
                scores.append(points)
                for card in deal:
                    shares[card, size].append(won)
        print(f"The mean score of {size} heuristic bots is {statistics.mean(scores):.0f}.")
    rates = {key: statistics.mean(wins) for key, wins in shares.items()}
    print("\n| Wins with (seats) | 2 players | 3 players | 4 players |\n|---|---|---|---|")
    for card in (*BOX.cards, *BOX.futures, "rocketry"):
        cells = [f"{rates.get((card, n), 0):.0%} ({len(shares[card, n])})" for n in SIZES]
        print(f"| {card} | {' | '.join(cells)} |")
    judged = [key for key in rates if key[0] in SHAPED_BY_US and len(shares[key]) >= FEWEST_SEATS]
    ours = max((rates[key] for key in judged), default=0)
    return 0 if beaten >= SHARE_TO_BEAT_RANDOM and ours < NEARLY_ALWAYS else 1


if __name__ == "__main__":
    sys.exit(main())
