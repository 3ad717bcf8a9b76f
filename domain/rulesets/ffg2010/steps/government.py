"""Step 8: which governments a seat may turn to."""

from typing import Final

from civlog.domain.rulesets.ffg2010.box import title
from civlog.domain.rulesets.ffg2010.player import Player

ANARCHY: Final = "anarchy"
_GOVERNED: Final = "government"


def open_governments(player: Player) -> list[str]:
    """Only a newly unlocked government can be had without Anarchy, or as a second change."""
    unlocked = player.science.governments
    if len(unlocked) == 1 and player.government_name != ANARCHY:
        return []
    fresh = player.new_governments
    if _GOVERNED in player.used:
        return list(fresh)
    return list(unlocked) if player.government_name == ANARCHY else [*fresh, ANARCHY]


def govern(player: Player, government: str) -> None:
    game = player.game
    player.government_name = government
    del player.new_governments
    if _GOVERNED not in player.used:
        player.use(_GOVERNED)
    game.tell("{who} turns to {government}", who=player, government=title(government))


def why_not_govern(player: Player, name: str) -> str | None:
    current = player.government_name
    if _GOVERNED in player.used:
        # A revolt's victim has changed nothing itself.
        lasting = "Anarchy lasts until the next turn, as " * (current == ANARCHY)
        return f"{lasting}the government changes once a turn"
    if name == current:
        return "that is the government already"
    if name in player.science.governments:
        return "only a newly unlocked government can be had without a turn of Anarchy"
    if name == ANARCHY:
        return f"{player} has unlocked no other government for Anarchy to lead to"
    if name in player.game.box.governments:
        return f"{player} has not unlocked {title(name)}"
    return None
