"""Other ways to write a name in an action."""

import re
from functools import lru_cache
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.eagle2002.box import BOX, FIGURES, RESOURCES

_FIGURE_OF: Final = {name: row.figure for name, row in BOX.types.items() if name not in FIGURES}
_TYPE: Final = re.compile(rf"(\d:)?({'|'.join(_FIGURE_OF)})(-\d+|[@/].*)?")

_NAMES: Final = (
    *(*BOX.regions, *RESOURCES, *FIGURES, *BOX.types),
    *(*BOX.techs, *BOX.improvements, *BOX.wonders, *BOX.milestones),
)
_SPACED: Final = re.compile(
    rf"(?<![^ :@])({'|'.join(n.replace('-', ' ') for n in _NAMES if '-' in n)})(?![^ @])"
)


@lru_cache(maxsize=1 << 12)
def _by_figure(word: str) -> str:
    typed = _TYPE.fullmatch(word)
    return f"{typed[1] or ''}{_FIGURE_OF[typed[2]]}{typed[3] or ''}" if typed else word


def respelt(action: Action) -> Action:
    """`gran chaco` is `gran-chaco`, and a type stands for its figure: `spearman` is `swordsman`."""
    joined = _SPACED.sub(lambda name: name[0].replace(" ", "-"), " ".join(action))
    return tuple(map(_by_figure, joined.split(" ")))
