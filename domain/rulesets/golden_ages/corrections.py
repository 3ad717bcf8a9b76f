"""The option `components`: an organiser's corrections to the box."""

from typing import Final

from msgspec import structs

from civlog.domain.component_overrides import Correctable, Reader
from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.golden_ages.board.grid import CENTRE_CORNERS, XY
from civlog.domain.rulesets.golden_ages.box import BOX, ERAS, RESOURCES, Box, Effect, Powers
from civlog.domain.rulesets.golden_ages.counts import COUNTS

_MOST_SEATS: Final = 4
_MOST_SYMBOLS: Final = 2
_COUNTED: Final = ("gold", "points")


def _number(low: int, high: int) -> Reader:
    return lambda entry: entry.number(low, high)


def _count(entry: Entry) -> str:
    return entry.name(COUNTS, "count")


def _resources(entry: Entry) -> tuple[str, ...]:
    resources = tuple(item.name(RESOURCES, "resource") for item in entry.each())
    if len(resources) > _MOST_SYMBOLS:
        raise entry.refusal(f"a square shows at most {_MOST_SYMBOLS} resources")
    return resources


def _edges(entry: Entry) -> str:
    edges = "".join(entry.words()).upper()
    if len(edges) != 4 or set(edges) - set("LS"):
        raise entry.refusal("this takes L or S for each of the four sides, as in SLLS")
    return edges


def _prices(entry: Entry) -> tuple[int, ...]:
    prices = tuple(item.number(0, 99) for item in entry.each())
    if not 1 <= len(prices) <= 8:
        raise entry.refusal("the invasion track has 1 to 8 spaces")
    return prices


_AMOUNTS: Final = [name for name, blank in structs.asdict(Powers()).items() if blank is not False]


def _check_effect(effect: Effect, standard: Effect, entry: Entry) -> None:
    if effect.does not in _COUNTED and (effect.per or effect.every != 1):
        raise entry.refusal("only gold and points are given by a count")
    if effect.amount and not (standard.amount or standard.tech):
        raise entry.refusal("this takes no amount")


def _check(box: Box, document: Entry) -> None:
    needed = _MOST_SEATS * len(box.basics.attack_prices)
    if sum(box.glory.values()) < needed:
        entry = document["glory"] if document["glory"].given else document["basics"]
        raise entry.refusal(f"{_MOST_SEATS} full invasion tracks need {needed} glory tiles")
    for name, tech in box.techs.items():
        entry = document["techs"][name]
        if tech.level == 1 and (tech.cost or tech.cubes or tech.points):
            raise entry.refusal("it is known from the start, so has no cost, cubes or points")
        _check_effect(tech.now, BOX.techs[name].now, entry["now"])
    if not sum(tech.powers.spaces for tech in box.techs.values() if tech.level == 1):
        raise document["techs"].refusal("a seat must start with a building space")
    for section in ("civilizations", "buildings", "wonders"):
        for name, card in getattr(box, section).items():
            entry = document[section][name]
            if card.powers.spaces:
                raise entry.refusal("only technologies give building spaces")
            for moment in ("now", "use", "end"):
                standard = getattr(BOX.cards[name], moment)
                _check_effect(getattr(card, moment), standard, entry[moment])


# What a card does, and in which era, stays: a tireless explorer before era IV would never stop.
CORRECTABLE: Final = Correctable(
    BOX,
    {
        "basics.reserve": _number(2, 20),
        "basics.judgements": _number(ERAS, len(BOX.judgements)),
        "basics.gold_per_point": _number(1, 99),
        "basics.attack_prices": _prices,
        "basics.*": _number(0, 99),
        "glory.*": _number(0, 32),
        "futures.*": _count,
        "islands.*": _resources,
        "tiles.*.resources": _resources,
        "tiles.*.edges": _edges,
        "techs.*.cubes": _number(0, 4),
        "civilizations.*.number": _number(1, 99),
        "buildings.*.mark": _number(2, _MOST_SEATS),
        "wonders.*.patron": lambda e: e.name(BOX.civilizations, "civilization") if e.value else "",
        "*.per": lambda entry: _count(entry) if entry.value else "",
        "*.every": _number(1, 99),
        **{f"*.{key}": _number(0, 99) for key in ("cost", "rebate", "points", "amount")},
        **{f"*.powers.{power}": _number(0, 20) for power in _AMOUNTS},
    },
    {"glory": [str(points) for points in range(1, 10)], "islands": XY.keys() - CENTRE_CORNERS},
    check=_check,
)
