"""What play could have left on the agenda."""

from typing import Final

from civlog.domain.agenda import Step
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.eagle2002.steps import (
    exploration,
    gifts,
    movement,
    production,
    purchases,
    setup,
    trading,
)
from civlog.domain.rulesets.eagle2002.steps.combat import battle, encounters
from civlog.domain.rulesets.eagle2002.steps.turn import BeginTurn, after_phase
from civlog.domain.rulesets.eagle2002.world import (
    MOVEMENT,
    PRODUCTION,
    PURCHASE,
    SET_UP,
    TRADE,
    World,
)
from civlog.domain.table import MAIN_LANE, StoredStep

_Kinds = tuple[type[Step[World]], ...]

_GIFTS: Final[_Kinds] = (gifts.PlaceFree, gifts.GrowFree, gifts.TakeFreeTech)
_IN_BATTLE: Final[_Kinds] = (
    encounters.Join,
    battle.Round,
    battle.Pick,
    battle.ShowPick,
    battle.Clash,
)
_HOMES: Final[_Kinds] = (setup.ChooseHome, setup.DealTech, setup.OpenHomes, exploration.OpenHome)
_MOVES: Final[_Kinds] = (movement.Move, movement.Fight, movement.EndMoves, encounters.Intercept)
_STEPS: Final[dict[str, _Kinds]] = {
    SET_UP: (*_HOMES, setup.RollForFirst, *_GIFTS),
    MOVEMENT: (*_MOVES, exploration.ArmTribe, *_GIFTS),
    TRADE: (trading.ForceSwap, trading.OpenDeals, trading.Deal, trading.CloseDeals),
    PRODUCTION: (production.Claim, production.SettleClaims),
    PURCHASE: (purchases.Purchase, purchases.PlaceBought, *_GIFTS),
}


def _written(step: StoredStep) -> str:
    return " ".join(map(str, step))


def check_agenda(game: World) -> None:
    phase, lanes = game.phase, dict(game.table.agenda)
    last = (BeginTurn() if phase == SET_UP else after_phase(phase)).stored()
    if lanes.get(MAIN_LANE, ())[:1] != (last,):
        raise InvalidInput(f"the main lane must end with {_written(last)}")
    lanes[MAIN_LANE] = lanes[MAIN_LANE][1:]
    in_battle = phase == MOVEMENT and bool(game.battle_space)
    names = {kind.name for kind in (*_STEPS[phase], *_IN_BATTLE * in_battle)}
    for step in (step for lane in lanes.values() for step in lane):
        if step[0] not in names:
            raise InvalidInput(f"no play leaves {_written(step)} at this point of {phase}")
        match step:
            case (exploration.ArmTribe.name, int(seat), region) if region not in game.realms[seat]:
                raise InvalidInput(f"seat {seat} has no tribe's village in {region}")
