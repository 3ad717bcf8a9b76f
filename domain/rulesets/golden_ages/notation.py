"""The verbs, with their arguments and the events that they record."""

from typing import Final

from civlog.domain.declarations.verbs import Sort, Verb

FOUNDING_DECLINED: Final = "FoundingDeclined"
PURCHASE_DECLINED: Final = "PurchaseDeclined"

VERBS: Final = (
    Verb(
        "adopt",
        "Play the era's civilization, in place of the old one",
        events=("CivilizationAdopted",),
    ),
    Verb("keep", "Keep the civilization that is in play", events=("CivilizationKept",)),
    Verb(
        "place A B [C]",
        "Lay the drawn tile, naming where each of its squares goes",
        (Sort.PLACE, Sort.PLACE, Sort.PLACE),
        ("TilePlaced",),
    ),
    Verb(
        "capital SQUARE",
        "Put the capital on the tile just laid",
        (Sort.PLACE,),
        ("CapitalSettled",),
    ),
    Verb("stay", "Leave the capital where it is", events=("CapitalKept",)),
    Verb(
        "explore FROM TO",
        "Explorer: move a standing colonist, or name one square to stay",
        (Sort.PLACE, Sort.PLACE),
        ("Explored",),
    ),
    Verb(
        "found SQUARE CUBES",
        "Found a city where the explorer or soldier is",
        (Sort.PLACE, Sort.NUMBER),
        ("CityFounded",),
    ),
    Verb(
        "take SQUARE",
        "Take a cube from that city, for want of one in the reserve",
        (Sort.PLACE,),
        ("CubeTaken",),
    ),
    Verb(
        "pass",
        "Found no city, or buy no further technology",
        events=(FOUNDING_DECLINED, PURCHASE_DECLINED),
    ),
    Verb(
        "build BUILDING [SQUARE]",
        "Builder: send the colonist there to the agora for a building",
        (Sort.COMPONENT, Sort.PLACE),
        ("BuildingBuilt",),
    ),
    Verb(
        "discard BUILDING",
        "Make room for the new building",
        (Sort.COMPONENT,),
        ("BuildingDiscarded",),
    ),
    Verb(
        "artist SQUARE",
        "Artist: send the colonist there to the agora for points",
        (Sort.PLACE,),
        ("ArtMade",),
    ),
    Verb(
        "attack FROM TO",
        "Soldier: move a standing colonist and attack; one square to stay",
        (Sort.PLACE, Sort.PLACE),
        ("Attacked",),
    ),
    Verb(
        "strike SQUARE",
        "Soldier, with Rocketry: attack with no colonist",
        (Sort.PLACE,),
        ("Attacked",),
    ),
    Verb(
        "wonder WONDER [free]",
        "Build a wonder; free is Greece's once a game",
        (Sort.COMPONENT,),
        ("WonderBuilt",),
    ),
    Verb(
        "activate CARD [TARGET]",
        "Use a building or wonder, on a technology or a colonist",
        (Sort.COMPONENT, Sort.COMPONENT | Sort.PLACE),
        ("CardActivated",),
    ),
    Verb(
        "develop TECHNOLOGY",
        "Buy a technology, or choose a free one",
        (Sort.COMPONENT,),
        ("TechnologyDeveloped",),
    ),
    Verb("golden-age", "Take no more actions this era", events=("GoldenAgeStarted",)),
    Verb(
        "judge JUDGEMENT",
        "Choose the History's Judgement that ends this era",
        (Sort.COMPONENT,),
        ("JudgementChosen",),
    ),
)
