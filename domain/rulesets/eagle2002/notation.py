"""The verbs, with their arguments and the events that they record, and the standing passes."""

from typing import Final

from civlog.domain.declarations.verbs import Sort, Verb
from civlog.domain.ruleset import StandingPass
from civlog.domain.trading.verbs import DEAL_VERBS, DEALING_ENDED

# The kinds of event of the verbs that have several, which their handlers choose between.
UNITS_MOVED: Final = "UnitsMoved"
FLEET_SAILED: Final = "FleetSailed"
AIRCRAFT_FLOWN: Final = "AircraftFlown"
UNIT_PICKED: Final = "UnitPicked"
PICK_SHOWN: Final = "PickShown"
UNIT_BOUGHT: Final = "UnitBought"
IMPROVEMENT_BOUGHT: Final = "ImprovementBought"
WONDER_BOUGHT: Final = "WonderBought"
INTERCEPTION_DECLINED: Final = "InterceptionDeclined"
BATTLE_SHUNNED: Final = "BattleShunned"
SWAP_DECLINED: Final = "SwapDeclined"
MOVES_ENDED: Final = "MovesEnded"
CLAIMS_ENDED: Final = "ClaimsEnded"
PURCHASES_ENDED: Final = "PurchasesEnded"

VERBS: Final = (
    Verb(
        "start REGION",
        "Set-up: place a village, an army and a settler.",
        (Sort.PLACE,),
        ("HomeChosen",),
    ),
    Verb(
        "move FROM TO UNIT|FLEET|all",
        "Take one step, or fly an aircraft up to three.",
        (Sort.PLACE, Sort.PLACE, Sort.COMPONENT),
        (UNITS_MOVED, FLEET_SAILED, AIRCRAFT_FLOWN),
    ),
    Verb(
        "board REGION FLEET UNIT",
        "Put an army or a settler on a fleet off its coast.",
        (Sort.PLACE, Sort.COMPONENT, Sort.COMPONENT),
        ("UnitBoarded",),
    ),
    Verb(
        "land FLEET REGION UNIT",
        "Put an army or a settler ashore.",
        (Sort.COMPONENT, Sort.PLACE, Sort.COMPONENT),
        ("UnitLanded",),
    ),
    Verb(
        "look REGION",
        "Have a settler look at the marker. It moves no more this turn.",
        (Sort.PLACE,),
        ("RegionExplored",),
    ),
    Verb(
        "bomb REGION",
        "Manhattan Project: destroy everything in a region, once.",
        (Sort.PLACE,),
        ("RegionBombed",),
    ),
    Verb(
        "intercept SPACE",
        "Declare a battle on pieces that have just entered.",
        (Sort.PLACE,),
        ("MoveIntercepted",),
    ),
    Verb(
        "attack SPACE SEAT",
        "Fight a rival. Your first battle ends your movement.",
        (Sort.PLACE, Sort.SEAT),
        ("BattleBegun",),
    ),
    Verb(
        "fight SPACE",
        "Fight the battle where you were intercepted.",
        (Sort.PLACE,),
        ("BattleBegun",),
    ),
    Verb(
        "join attacker|defender",
        "Lend your units there to one side of a battle.",
        events=("BattleJoined",),
    ),
    Verb(
        "pick UNIT [AIRCRAFT]",
        "Battle: choose this round's unit, in secret.",
        (Sort.COMPONENT, Sort.COMPONENT),
        (UNIT_PICKED, PICK_SHOWN),
    ),
    Verb(
        "swap SEAT YOURS THEIRS",
        "Magellan's Voyage: force a swap of resource cards.",
        (Sort.SEAT, Sort.COMPONENT, Sort.COMPONENT),
        ("SwapForced",),
    ),
    *DEAL_VERBS,
    Verb(
        "buy FIGURE",
        "Pay for a unit or a settler, which you then place.",
        (Sort.COMPONENT,),
        (UNIT_BOUGHT,),
    ),
    Verb(
        "buy IMPROVEMENT|colony-ship",
        "Advanced: buy a card.",
        (Sort.COMPONENT,),
        (IMPROVEMENT_BOUGHT, WONDER_BOUGHT),
    ),
    Verb("found REGION", "Turn a settler into a village.", (Sort.PLACE,), ("VillageFounded",)),
    Verb("grow REGION", "Make a settlement one size larger.", (Sort.PLACE,), ("SettlementGrown",)),
    Verb(
        "research [TECH]",
        "Buy a tech, or take a free one. The advanced game names it.",
        (Sort.COMPONENT,),
        ("TechGained",),
    ),
    Verb(
        "sell UNIT SPACE",
        "Advanced: sell a unit of a past era to the bank.",
        (Sort.COMPONENT, Sort.PLACE),
        ("UnitSold",),
    ),
    Verb(
        "place FIGURE REGION [SEA]",
        "Put a new piece at a settlement; a fleet, off it.",
        (Sort.COMPONENT, Sort.PLACE, Sort.PLACE),
        ("UnitPlaced",),
    ),
    Verb(
        "claim WONDER",
        "Standard: take a wonder whose goal you meet.",
        (Sort.COMPONENT,),
        ("WonderClaimed",),
    ),
    Verb(
        "declare diplomatic|military",
        "United Nations or Apollo: end the game with this turn.",
        events=("EndingDeclared",),
    ),
    Verb(
        "pass",
        "Don't intercept, join or swap.",
        events=(INTERCEPTION_DECLINED, BATTLE_SHUNNED, SWAP_DECLINED),
    ),
    Verb(
        "done",
        "End your part of the phase.",
        events=(MOVES_ENDED, CLAIMS_ENDED, PURCHASES_ENDED, DEALING_ENDED),
    ),
)

PASSES: Final = (
    StandingPass("interceptions", "intercept", "pass", "Never intercept a move."),
    StandingPass("alliances", "join", "pass", "Never join others' battles."),
    StandingPass("swaps", "force-swap", "pass", "Never force a swap."),
    StandingPass("deals", "deal", "done", "Make no offers. You are still asked about others'."),
    StandingPass("offers", "deal", "decline", "Decline every offer."),
)
