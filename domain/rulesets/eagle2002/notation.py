"""The verbs and the standing passes, as `DescribeRuleset` explains them."""

from civlog.domain.ruleset import StandingPass, Verb
from civlog.domain.trading.verbs import DEAL_VERBS

VERBS = (
    Verb("start REGION", "Set-up: place a village, an army and a settler."),
    Verb("move FROM TO UNIT|FLEET|all", "Take one step, or fly an aircraft up to three."),
    Verb("board REGION FLEET UNIT", "Put an army or a settler on a fleet off its coast."),
    Verb("land FLEET REGION UNIT", "Put an army or a settler ashore."),
    Verb("look REGION", "Have a settler look at the marker. It moves no more this turn."),
    Verb("bomb REGION", "Manhattan Project: destroy everything in a region, once."),
    Verb("intercept SPACE", "Declare a battle on pieces that have just entered."),
    Verb("attack SPACE SEAT", "Fight a rival. Your first battle ends your movement."),
    Verb("fight SPACE", "Fight the battle where you were intercepted."),
    Verb("join attacker|defender", "Lend your units there to one side of a battle."),
    Verb("pick UNIT [AIRCRAFT]", "Battle: choose this round's unit, in secret."),
    Verb("swap SEAT YOURS THEIRS", "Magellan's Voyage: force a swap of resource cards."),
    *DEAL_VERBS,
    Verb("buy FIGURE", "Pay for a unit or a settler, which you then place."),
    Verb("buy IMPROVEMENT|colony-ship", "Advanced: buy a card."),
    Verb("found REGION", "Turn a settler into a village."),
    Verb("grow REGION", "Make a settlement one size larger."),
    Verb("research [TECH]", "Buy a tech, or take a free one. The advanced game names it."),
    Verb("sell UNIT SPACE", "Advanced: sell a unit of a past era to the bank."),
    Verb("place FIGURE REGION [SEA]", "Put a new piece at a settlement; a fleet, off it."),
    Verb("claim WONDER", "Standard: take a wonder whose goal you meet."),
    Verb("declare diplomatic|military", "United Nations or Apollo: end the game with this turn."),
    Verb("pass", "Don't intercept, join or swap."),
    Verb("done", "End your part of the phase."),
)

PASSES = (
    StandingPass("interceptions", "intercept", "pass", "Never intercept a move."),
    StandingPass("alliances", "join", "pass", "Never join others' battles."),
    StandingPass("swaps", "force-swap", "pass", "Never force a swap."),
    StandingPass("deals", "deal", "done", "Make no offers. You are still asked about others'."),
    StandingPass("offers", "deal", "decline", "Decline every offer."),
)
