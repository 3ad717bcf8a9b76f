"""A quick guess at each seat's final score."""

from typing import Final

from civlog.domain.rulesets.golden_ages.bot.outlook import Outlook
from civlog.domain.rulesets.golden_ages.box import COLONISTS, ERAS
from civlog.domain.rulesets.golden_ages.counts import COUNTS, yield_of
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import USED
from civlog.domain.rulesets.golden_ages.world import World

# How much of each prospect comes true, from a fit to the final scores of bots' games.
_FUTURE: Final = 0.75
_JUDGEMENTS: Final = 0.6
_CIVILIZATION: Final = 0.3
_STRUCTURES: Final = 0.5
_EACH_TECH: Final = 0.6
_EACH_CUBE: Final = 0.5


def _future(player: Player) -> float:
    """A lead counts for more as the end nears."""
    game, card = player.game, player.held(names.FUTURE)
    if card is None:
        return 0
    count = COUNTS[game.box.futures[game.face(card)]]
    lead = count(player) - max(map(count, player.rivals)) - 0.5
    doubt = 0.25 + 1.5 * (ERAS - game.era)
    return game.box.basics.future_points * (1 + lead / (abs(lead) + doubt)) / 2


def _judged(player: Player, outlook: Outlook) -> float:
    cards = player.game.box.judgements
    return sum(odds * yield_of(player, cards[name]) for name, odds in outlook.judgements.items())


def _to_come(player: Player, outlook: Outlook) -> float:
    """From its colonists, which can always be artists, and from its cards and technologies."""
    game, box, eras = player.game, player.game.box, outlook.eras_left
    total = eras * (COLONISTS * box.basics.artist + outlook.powers(player.science.powers))
    if player.civilization:
        powers = box.cards[player.civilization].powers
        total += _CIVILIZATION * min(eras, 1) * outlook.powers(powers)
    for card in player.structures:
        used = player.in_golden_age or USED.of(game, card)
        total += _STRUCTURES * outlook.lasting(box.cards[game.face(card)], used=used)
    return total + min(eras, 1) * (
        _EACH_TECH * len(player.developed) + _EACH_CUBE * COUNTS["cube"](player)
    )


def _strength(player: Player) -> float:
    game, outlook = player.game, Outlook(player)
    techs = sum(game.box.techs[tech].points for tech in player.developed)
    glory = sum(map(int, game.faces(player.names.glory)))
    banked = player.points + techs + glory + player.gold * outlook.gold
    scored = _FUTURE * _future(player) + _JUDGEMENTS * _judged(player, outlook)
    return banked + scored + _to_come(player, outlook)


def estimate(game: World) -> list[float]:
    return [player.points if game.table.result else _strength(player) for player in game.players]
