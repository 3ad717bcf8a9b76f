"""The results of analysis as messages, with the words that say what they mean."""

import math
from typing import Any, Final

from msgspec import structs

from civlog.domain.actions import write_action
from civlog.domain.ruleset import Ruleset
from civlog.domain.visibility.audience import OMNISCIENT, SPECTATOR
from civlog.replay.analysis.intervals import Interval
from civlog.replay.analysis.review import Review, ReviewSettings, TurningPoint
from civlog.replay.analysis.scoring import Option
from civlog.replay.analysis.whatif import Comparison, WhatIfQuery
from civlog.replay.bots.playout import PlayoutPolicy
from civlog.service.reports.formatting import gain_text, points
from civlog.v1 import analysis_pb2 as apb

_TELLING: Final = (apb.OPTION_VERDICT_BETTER, apb.OPTION_VERDICT_NOISE, apb.OPTION_VERDICT_WORSE)
_STOPPED: Final = {
    "clear": " It stopped early, once the best was clear.",
    "time": " The time ran out.",
    "budget": (
        " This game is slow to play out, so it stopped there and the intervals are wide. Ask for"
        " more rollouts to narrow them."
    ),
    "rollouts": "",
}


def _interval(interval: Interval | None) -> apb.ChanceInterval | None:
    return apb.ChanceInterval(**structs.asdict(interval)) if interval else None


def _verdict(difference: Interval | None) -> apb.OptionVerdict:
    if difference is None:
        return apb.OPTION_VERDICT_UNSPECIFIED
    if difference.low > 0:
        return apb.OPTION_VERDICT_BETTER
    return apb.OPTION_VERDICT_WORSE if difference.high < 0 else apb.OPTION_VERDICT_NOISE


def _option(option: Option, played: bool) -> apb.WhatIfOption:
    return apb.WhatIfOption(
        action=write_action(option.action),
        played=played and option.difference is None,
        win=_interval(option.win),
        difference=_interval(option.difference),
        verdict=_verdict(option.difference),
        victories=option.victories,
        defeats=option.defeats,
        estimated=option.estimated,
    )


def _summary(result: apb.WhatIfResult) -> str:
    others = [option for option in result.options if option.action != result.baseline]
    if not others:
        return f"There is nothing to compare '{result.baseline}' with."
    best = min(others, key=lambda option: _TELLING.index(option.verdict))
    other, baseline, gain = f"'{best.action}'", f"'{result.baseline}'", gain_text(best.difference)
    if best.verdict == apb.OPTION_VERDICT_BETTER:
        return f"{other} is better than {baseline}: {gain}."
    if best.verdict == apb.OPTION_VERDICT_WORSE:
        return (
            f"{baseline} is better than every other option tried. The nearest is {other}: {gain}."
        )
    if all(option.estimated == 1 for option in result.options):
        return (
            "There is no verdict, since no rollout reached the end. The estimate alone, whose "
            f"error is unknown, puts {other} at {points(best.difference.value)} points from "
            f"{baseline}."
        )
    return f"The difference between {other} and {baseline} may be noise: {gain}."


def _play(ruleset: Ruleset[Any]) -> str:
    bot = "heuristic" if PlayoutPolicy(ruleset, 1, "").is_skilled else "random"
    return f"These are chances under our bots' play ({bot}), not under best play."


def _estimate(ruleset: Ruleset[Any]) -> str:
    if ruleset.certainty:
        return "an estimate fitted to bots' games"
    return "an estimate that was never fitted to games, and so is only a guess"


def comparison(query: WhatIfQuery, compared: Comparison, played: bool) -> apb.WhatIfResult:
    ruleset, hindsight = query.position.ruleset, query.position.viewer == OMNISCIENT
    result = apb.WhatIfResult(
        seat=query.seat,
        options=[_option(option, played) for option in compared.options],
        baseline=write_action(compared.baseline),
        rollouts=compared.rollouts,
        stopped="time" if compared.stopped == "budget" else compared.stopped,
        hindsight=hindsight,
        horizon=query.horizon,
    )
    result.summary = _summary(result)
    result.method = f"{_play(ruleset)} {_rollouts(query, compared)}"
    return result


def _rollouts(query: WhatIfQuery, compared: Comparison) -> str:
    position, estimate = query.position, _estimate(query.position.ruleset)
    if not compared.rollouts:
        return f"The time ran out before every option had a rollout, so each chance is {estimate}."
    start = "the true position" if position.viewer == OMNISCIENT else f"what seat {query.seat} knew"
    times = "once" if compared.rollouts == 1 else f"{compared.rollouts} times"
    text = (
        f"Each option was played out {times} from {start}, with the same luck for each."
        f"{_STOPPED[compared.stopped]} The 95% intervals are for play to the end, and allow for "
        "the number of options compared."
    )
    if any(option.estimated for option in compared.options):
        where = f"the start of turn {position.turn + query.horizon}"
        text += (
            f" A rollout that reached {where if query.horizon else 'the limit of its length'} "
            f"was scored by {estimate}. The intervals allow that it was won, and that it was lost."
        )
    return text


def _turning_point(point: TurningPoint) -> apb.ReviewTurningPoint:
    clear = _verdict(point.gain) == apb.OPTION_VERDICT_BETTER
    fields: dict[str, Any] = structs.asdict(point) | {"gain": _interval(point.gain), "clear": clear}
    return apb.ReviewTurningPoint(**fields)


def review(ruleset: Ruleset[Any], terms: ReviewSettings, reviewed: Review) -> apb.ReviewResult:
    known = {OMNISCIENT: "the true position", SPECTATOR: "what a spectator knew"}
    method = (
        f"{_play(ruleset)} The chart is {_estimate(ruleset)}, from "
        f"{known.get(terms.viewer, f'what seat {terms.viewer} knew')}. Luck is what dice, draws "
        "and discoveries gave beyond their average; the rest is put down to the seats' decisions."
    )
    if any(point.compared for point in reviewed.turning_points):
        method += (
            f" A move and its alternative were each played to the end up to {terms.rollouts} "
            "times, from what their seat knew. The gains' 95% intervals allow for the number of "
            "turning points compared."
        )
        if terms.budget < math.inf:
            method += (
                " A slow game gets fewer rollouts and wider intervals, unless you ask for more."
            )
    return apb.ReviewResult(
        ruleset=ruleset.id,
        points=[
            apb.ReviewPoint(version=r.version, turn=r.turn, win=r.win) for r in reviewed.readings
        ],
        turning_points=map(_turning_point, reviewed.turning_points),
        seats=[apb.ReviewSeat(**structs.asdict(account)) for account in reviewed.accounts],
        method=method,
    )
