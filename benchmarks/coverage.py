"""Recorded, audited games between bots, and which of a ruleset's verbs and cards they reach.

python -m benchmarks.coverage [--games 1000] [--processes N] [--ruleset ID]
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final

from benchmarks.census import VICTORIES, Census, Sighting
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.errors import CivlogError
from civlog.domain.game.commands import GameSettings, create_game
from civlog.domain.game.events import Event
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import Table
from civlog.replay.audit.auditor import audit
from civlog.replay.bots.registry import seat_bots
from civlog.replay.bots.selfplay import play_out
from civlog.replay.formats.record import read_record, write_record

LINE_UPS: Final = (*[("heuristic",)] * 8, ("heuristic", "random"), *[("random",)] * 2)
"""Their number is prime, so that each meets every player count and every variant."""

CRASH: Final = "Crashes"
STALL: Final = "Stalls"
FAILED_AUDIT: Final = "Failed audits"
VERBS: Final = "Verbs"
KINDS: Final = "Kinds of event"
MOST_FAULTS_SHOWN: Final = 20


@dataclass(frozen=True)
class Match:
    ruleset: str
    seed: str
    players: int
    bots: tuple[str, ...]
    options: Mapping[str, str]

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options.items())
        return f"seed {self.seed}, {self.players} players, bots {','.join(self.bots)}{options}"


@dataclass
class Tally:
    games: int = 0
    events: int = 0
    seconds: float = 0
    """Of processor time."""
    sightings: Counter[Sighting] = field(default_factory=Counter)
    faults: list[tuple[str, str]] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.events += other.events
        self.seconds += other.seconds
        self.sightings.update(other.sightings)
        self.faults += other.faults


def census_of(ruleset: Ruleset[Any]) -> Census:
    """`CENSUS` of `census_ID.py`. Without one, victories, verbs and kinds are still counted."""
    module = f"benchmarks.census_{ruleset.id.replace('-', '_')}"
    census: Census = import_module(module).CENSUS if find_spec(module) else Census()
    return census


def matches(ruleset: Ruleset[Any], count: int, seed: str) -> Iterator[Match]:
    census, sizes = census_of(ruleset), range(ruleset.min_players, ruleset.max_players + 1)
    has_heuristic = True
    try:
        seat_bots(ruleset, ["heuristic"], sizes[0], seed)
    except CivlogError:
        has_heuristic = False
    for number in range(count):
        round_, size = divmod(number, len(sizes))
        bots = LINE_UPS[number % len(LINE_UPS)][: sizes[size]] if has_heuristic else ("random",)
        options = dict(census.variants[round_ % len(census.variants)])
        if "random" in bots:
            options |= census.time_limit
        yield Match(ruleset.id, f"{seed}/{number}", sizes[size], bots, options)


def sightings(census: Census, events: Sequence[Event], end: Table) -> Iterator[Sighting]:
    for event in events:
        yield KINDS, event.kind
        if event.action:
            yield VERBS, event.action.split()[0]
    if end.result:
        yield VICTORIES, end.result.victory
    yield from census.sightings(events, end)


def play(match: Match) -> Tally:
    tally, began = Tally(games=1), time.process_time()
    ruleset = load_ruleset(match.ruleset)
    try:
        game = create_game(ruleset, match.players, match.options, GameSettings(seed=match.seed))
        play_out(game, seat_bots(ruleset, match.bots, match.players, match.seed))
        events = game.pending
        verdict = audit(read_record(write_record(game.id.hex, events)))
    except Exception as error:
        tally.faults.append((CRASH, f"{match}: {error!r}"))
    else:
        if not game.table.result:
            tally.faults.append((STALL, f"{match}: no result after {len(events)} events"))
        for finding in verdict.findings[:1]:
            tally.faults.append(
                (FAILED_AUDIT, f"{match}: version {finding.version}: {finding.detail}")
            )
        tally.events = len(events)
        tally.sightings.update(sightings(census_of(ruleset), events, game.table))
    tally.seconds = time.process_time() - began
    return tally


def report(ruleset: Ruleset[Any], tally: Tally) -> str:
    faults = Counter(kind for kind, _ in tally.faults)
    catalogue: dict[str, Sequence[str]] = {
        VICTORIES: (),
        VERBS: [verb.usage.split()[0] for verb in ruleset.verbs],
        **census_of(ruleset).catalogue(),
        KINDS: (),
    }
    lines = [
        f"# Coverage of {ruleset.id}",
        "",
        f"| Games | Events | {CRASH} | {STALL} | {FAILED_AUDIT} | Processor time a game |",
        "|---|---|---|---|---|---|",
        f"| {tally.games} | {tally.events} | {faults[CRASH]} | {faults[STALL]} "
        f"| {faults[FAILED_AUDIT]} | {tally.seconds / tally.games:.2f} s |",
        "",
        "| What | Reached | Never reached | Counts |",
        "|---|---|---|---|",
    ]
    for heading, names in catalogue.items():
        seen = {name: n for (under, name), n in tally.sightings.most_common() if under == heading}
        missed = [name for name in dict.fromkeys(names) if name not in seen]
        reached = f"{len(seen)} of {len(seen) + len(missed)}" if names else len(seen)
        counts = ", ".join(f"{name} {n}" for name, n in seen.items())
        lines.append(f"| {heading} | {reached} | {', '.join(missed)} | {counts} |")
    if tally.faults:
        lines += ["", *(f"- {kind}: {text}" for kind, text in tally.faults[:MOST_FAULTS_SHOWN])]
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Play and audit games, and count what they reach.")
    parser.add_argument("--games", type=int, default=1000, help="default 1000")
    parser.add_argument(
        "--processes", type=int, default=os.cpu_count() or 1, help="default: one for each core"
    )
    parser.add_argument("--ruleset", default="ffg2010", metavar="ID", help="default ffg2010")
    parser.add_argument("--seed", default="coverage", help="prefix of every game's seed")
    options = parser.parse_args(arguments)
    if min(options.games, options.processes) < 1:
        parser.error("--games and --processes must be at least 1")
    try:
        ruleset = load_ruleset(options.ruleset)
    except CivlogError as error:
        parser.error(str(error))

    total, games = Tally(), matches(ruleset, options.games, options.seed)
    with ProcessPoolExecutor(options.processes) as pool:
        for tally in (pool.map if options.processes > 1 else map)(play, games):
            total.add(tally)
    print(report(ruleset, total))
    return 1 if total.faults else 0


if __name__ == "__main__":
    sys.exit(main())
