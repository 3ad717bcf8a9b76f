"""What a card does, in a few words made from its data."""

from typing import Final

from msgspec import structs

from civlog.domain.rulesets.golden_ages.box import RESOURCES, Card, Effect, Powers, Tech, title

_POWERS: Final = {
    "range": "range {}",
    "spaces": "{} building space",
    **{resource: f"{{}} gold a {resource} taken" for resource in RESOURCES},
    "cube": "{} gold a cube placed",
    "city_gold": "{} gold a city founded",
    "large_cities": "cities of two cubes",
    "seam_gold": "{} gold for crossing the rim",
    "contact_gold": "{} gold for a move that ends with a rival",
    "tireless": "explorers stay standing",
    "agora_gold": "{} gold a colonist sent to the agora",
    "agora_points": "{} VP a colonist sent to the agora",
    "builds_alone": "builds with no colonist",
    "attack_discount": "attacks cost {} less",
    "attack_gold": "{} gold after attacking",
    "picks_glory": "the better of two glory tiles",
    "strikes": "attacks anywhere with no colonist",
    "toll": "attacking you costs {} more",
    "war_gold": "{} gold when a rival attacks",
    "collects_attacks": "receives what rivals pay to attack",
    "tech_discount": "technologies cost {} less",
    "buys_several": "several in one action",
    "free_wonder": "one free wonder",
}
_EFFECTS: Final = {
    "gold": "{amount} gold",
    "points": "{amount} VP",
    "grant": "{tech}",
    "free-techs": "{amount} free {technologies}",
    "leap": "a level 5 technology",
    "discount": "a technology for {amount} less",
    "invent": "a free technology",
    "wake": "stand up a colonist on the map",
    "pilgrimage": "a lying colonist to the agora, or one from there to the capital",
}
_COUNTS: Final = {
    "advanced-technology": "technology of level 4 or 5",
    "standing-colonist": "standing colonist of yours",
    "lying-colonist": "colonist lying on the map, anyone's",
    "agora-colonist": "colonist in the agora, anyone's",
}


def count_text(count: str) -> str:
    return _COUNTS.get(count, count.replace("-", " "))


def effect_text(effect: Effect) -> str:
    text = _EFFECTS[effect.does].format(
        amount=effect.amount,
        tech=title(effect.tech),
        technologies="technology" if effect.amount == 1 else "technologies",
    )
    if effect.tech and effect.amount:
        return f"{text}, or {effect.amount} gold if known"
    every = f"{effect.every} " * (effect.every > 1)
    return f"{text} per {every}{count_text(effect.per)}" if effect.per else text


def _powers_text(powers: Powers) -> list[str]:
    return [_POWERS[name].format(value) for name, value in structs.asdict(powers).items() if value]


def card_text(card: Card | Tech) -> str:
    moments = {"now": card.now}
    if isinstance(card, Card):
        moments |= {"use": card.use, "at the end": card.end}
    effects = [f"{when}: {effect_text(effect)}" for when, effect in moments.items() if effect.does]
    return "; ".join(effects + _powers_text(card.powers))
