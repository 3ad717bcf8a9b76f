"""The verbs."""

from typing import Final

from civlog.domain.ruleset import Verb

VERBS: Final = (
    Verb("adopt", "Play the era's civilization, in place of the old one"),
    Verb("keep", "Keep the civilization that is in play"),
    Verb("place A B [C]", "Lay the drawn tile, naming where each of its squares goes"),
    Verb("capital SQUARE", "Put the capital on the tile just laid"),
    Verb("stay", "Leave the capital where it is"),
    Verb("explore FROM TO", "Explorer: move a standing colonist, or name one square to stay"),
    Verb("found SQUARE CUBES", "Found a city where the explorer or soldier is"),
    Verb("take SQUARE", "Take a cube from that city, for want of one in the reserve"),
    Verb("pass", "Found no city, or buy no further technology"),
    Verb("build BUILDING [SQUARE]", "Builder: send the colonist there to the agora for a building"),
    Verb("discard BUILDING", "Make room for the new building"),
    Verb("artist SQUARE", "Artist: send the colonist there to the agora for points"),
    Verb("attack FROM TO", "Soldier: move a standing colonist and attack; one square to stay"),
    Verb("strike SQUARE", "Soldier, with Rocketry: attack with no colonist"),
    Verb("wonder WONDER [free]", "Build a wonder; free is Greece's once a game"),
    Verb("activate CARD [TARGET]", "Use a building or wonder, on a technology or a colonist"),
    Verb("develop TECHNOLOGY", "Buy a technology, or choose a free one"),
    Verb("golden-age", "Take no more actions this era"),
    Verb("judge JUDGEMENT", "Choose the History's Judgement that ends this era"),
)
