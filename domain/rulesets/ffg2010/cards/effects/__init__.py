"""Every effect, by the name that the component data gives it."""

from typing import Final

from civlog.domain.rulesets.ffg2010.cards.effect import Effect
from civlog.domain.rulesets.ffg2010.cards.effects import combat, economy, figures, havoc, politics

EFFECTS: Final[dict[str, type[Effect]]] = {
    member.name: member
    for module in (combat, economy, figures, havoc, politics)
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Effect) and "name" in vars(member)
}
