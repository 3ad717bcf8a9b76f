"""What cards do: a function for each `does` of the data."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from civlog.domain.rulesets.golden_ages.box import Effect, title
from civlog.domain.rulesets.golden_ages.counts import yield_of
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.steps import technology
from civlog.domain.rulesets.golden_ages.steps.agora import send_to_agora


class Behaviour(NamedTuple):
    apply: Callable[[Player, Effect, str], None]
    """Its last argument is the target, or for an effect with none, the card's title."""
    targets: Callable[[Player, Effect], Sequence[str]] | None = None
    needs: str = ""
    """What a target is, for refusals."""
    why_not: Callable[[Player, Effect, str], str | None] | None = None
    """What is wrong with the target that was named, where a list of the others wouldn't say."""


def _gold(player: Player, effect: Effect, card: str) -> None:
    player.earn(yield_of(player, effect), card)


def _points(player: Player, effect: Effect, card: str) -> None:
    player.score(yield_of(player, effect), card)


def _grant(player: Player, effect: Effect, card: str) -> None:
    if effect.tech in player.science.known:
        player.earn(effect.amount, card)
    elif effect.tech in player.science.within_reach:
        technology.develop(player, effect.tech)


def _free_techs(player: Player, effect: Effect, card: str) -> None:
    player.game.then(*[technology.FreeTech(player.seat)] * effect.amount)


def _leap(player: Player, effect: Effect, card: str) -> None:
    player.game.then(technology.Leap(player.seat))


def _discount(player: Player, effect: Effect, tech: str) -> None:
    technology.develop(player, tech, technology.price(player, tech, effect.amount))


def _why_no_tech(player: Player, effect: Effect, tech: str) -> str | None:
    return technology.why_not(player, tech, effect.amount)


def _invent(player: Player, effect: Effect, tech: str) -> None:
    technology.develop(player, tech)


def _lying(player: Player, effect: Effect) -> list[str]:
    return list(dict.fromkeys(player.colonist_squares(names.LYING)))


def _wake(player: Player, effect: Effect, square: str) -> None:
    player.game.flip(player.colonist(square, names.LYING), names.STANDING)
    player.game.tell("{who} stands up a colonist on {square}", who=player, square=square)


def _pilgrims(player: Player, effect: Effect) -> list[str]:
    return _lying(player, effect) + [names.AGORA] * bool(player.colonists_in(names.AGORA))


def _pilgrimage(player: Player, effect: Effect, start: str) -> None:
    if start != names.AGORA:
        send_to_agora(player, start, names.LYING)
        return
    game, colonist = player.game, player.colonists_in(names.AGORA)[0]
    game.move(colonist, player.capital)
    game.flip(colonist, names.STANDING)
    game.tell("{who} takes a colonist from the agora to its capital", who=player)


BEHAVIOURS: Final = {
    "gold": Behaviour(_gold),
    "points": Behaviour(_points),
    "grant": Behaviour(_grant),
    "free-techs": Behaviour(_free_techs),
    "leap": Behaviour(_leap),
    "discount": Behaviour(
        _discount,
        lambda player, effect: technology.affordable(player, effect.amount),
        "a technology that the seat can pay for",
        _why_no_tech,
    ),
    "invent": Behaviour(
        _invent,
        lambda player, _: player.science.within_reach,
        "a technology to develop",
        _why_no_tech,
    ),
    "wake": Behaviour(_wake, _lying, "the square of a lying colonist"),
    "pilgrimage": Behaviour(_pilgrimage, _pilgrims, "a lying colonist's square, or agora"),
}


def apply_now(player: Player, card: str) -> None:
    effect = player.game.box.cards[card].now
    if effect.does:
        BEHAVIOURS[effect.does].apply(player, effect, title(card))
