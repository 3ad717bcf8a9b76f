"""The results of analysis as messages, with the words that say what they mean."""

from typing import Any, Final

from msgspec import structs

from civlog.domain.actions import write_action
from civlog.domain.audience import OMNISCIENT, SPECTATOR
from civlog.domain.ruleset import Ruleset
from civlog.replay.analysis.intervals import Interval
from civlog.replay.analysis.playout import Habit
from civlog.replay.analysis.review import Review, Terms, TurningPoint
from civlog.replay.analysis.whatif import Comparison, Inquiry, Option
from civlog.service.analysis_words import gain_text
from civlog.v1 import analysis_pb2 as apb

_TELLING: Final = (apb.OPTION_VERDICT_BETTER, apb.OPTION_VERDICT_NOISE, apb.OPTION_VERDICT_WORSE)
_STOPPED: Final = {
    "clear": " It stopped early, once the best was clear.",
    "time": " The time ran out.",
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
        return f"{baseline} is best. The next best is {other}: {gain}."
    return f"The difference between {other} and {baseline} may be noise: {gain}."


def _play(ruleset: Ruleset[Any]) -> str:
    bot = "heuristic" if Habit(ruleset, 1, "").is_skilled else "random"
    return f"These are chances under our bots' play ({bot}), not under best play."


def _estimate(ruleset: Ruleset[Any]) -> str:
    if ruleset.certainty:
        return "an estimate fitted to bots' games"
    return "an estimate that was never fitted to games, and so is only a guess"


def comparison(inquiry: Inquiry, compared: Comparison, played: bool) -> apb.WhatIfResult:
    ruleset, hindsight = inquiry.position.ruleset, inquiry.position.viewer == OMNISCIENT
    result = apb.WhatIfResult(
        seat=inquiry.seat,
        options=[_option(option, played) for option in compared.options],
        baseline=write_action(compared.baseline),
        rollouts=compared.rollouts,
        stopped=compared.stopped,
        hindsight=hindsight,
        horizon=inquiry.horizon,
    )
    result.summary = _summary(result)
    start = "the true position" if hindsight else f"what seat {inquiry.seat} knew"
    result.method = (
        f"{_play(ruleset)} Each option was played out {compared.rollouts} times from {start}, "
        f"with the same luck for each.{_STOPPED[compared.stopped]}"
    )
    if any(option.estimated for option in compared.options):
        where = f"the start of turn {inquiry.position.turn + inquiry.horizon}"
        result.method += (
            f" A rollout that reached {where if inquiry.horizon else 'the limit of its length'} "
            f"was scored by {_estimate(ruleset)}. The intervals leave out that estimate's error."
        )
    return result


def _turning_point(point: TurningPoint) -> apb.ReviewTurningPoint:
    clear = _verdict(point.gain) == apb.OPTION_VERDICT_BETTER
    fields: dict[str, Any] = structs.asdict(point) | {"gain": _interval(point.gain), "clear": clear}
    return apb.ReviewTurningPoint(**fields)


def review(ruleset: Ruleset[Any], terms: Terms, reviewed: Review) -> apb.ReviewResult:
    known = {OMNISCIENT: "the true position", SPECTATOR: "what a spectator knew"}
    method = (
        f"{_play(ruleset)} The chart is {_estimate(ruleset)}, from "
        f"{known.get(terms.viewer, f'what seat {terms.viewer} knew')}. Luck is what dice, draws "
        "and discoveries gave beyond their average; the rest is put down to the seats' decisions."
    )
    if any(point.compared for point in reviewed.turning_points):
        length = f"for {terms.horizon} turns" if terms.horizon else "to the end"
        method += (
            f" A better move was played out {length} up to {terms.rollouts} times, from what its "
            "seat knew, and comes with a 95% interval."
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
