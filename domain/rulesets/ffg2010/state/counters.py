"""The counters of the game as a whole. A seat's are in `player.py`."""

from typing import Final, NamedTuple

from civlog.domain.declarations.counters import Counter, CounterFamily
from civlog.domain.declarations.options import MAX_TURNS
from civlog.domain.declarations.values import Flag, Number, SeatNumber, ValueType, Word, Words
from civlog.domain.play import Play
from civlog.domain.table import BATTLES, PHASE, TURN, Value
from civlog.domain.vocabulary import POSITIVE

PHASES: Final = ("set-up", "start-of-turn", "trade", "city-management", "movement", "research")
LOOT: Final = "loot"
DEALS: Final = "deals"


class _Variant(ValueType[bool]):
    """Whether an option is at its other value, which is stored only then."""

    def __init__(self, value: str) -> None:
        super().__init__([value])
        self._value = value

    def decode(self, stored: Value | None) -> bool:
        return bool(stored)

    def encode(self, value: bool) -> Value | None:
        return self._value if value else None


class SeatTech(NamedTuple):
    seat: int
    tech: str


class _SeatTechs(ValueType[tuple[SeatTech, ...]]):
    """Stored as `1:biology 2:mathematics`."""

    def decode(self, stored: Value | None) -> tuple[SeatTech, ...]:
        pairs = [word.partition(":") for word in str(stored or "").split()]
        return tuple(SeatTech(int(seat), tech) for seat, _, tech in pairs)

    def encode(self, value: tuple[SeatTech, ...]) -> Value | None:
        return " ".join(f"{seat}:{tech}" for seat, tech in value) or None


class GameCounters(Play):
    max_turns = Counter(MAX_TURNS, Number(POSITIVE, keep_zero=False))
    faq_loot = Counter(LOOT, _Variant("faq"))
    deals_off = Counter(DEALS, _Variant("off"))

    turn = Counter(TURN, Number())
    phase = Counter(PHASE, Word(PHASES))
    first_player = Counter("first-player", SeatNumber())
    is_dealing = Counter("dealing", Flag())
    pending_depth = Counter("pending", Number(POSITIVE, keep_zero=False))
    """How many declared actions have yet to resolve."""

    boost = CounterFamily("boost", Number(POSITIVE), lambda game: game.board)
    """The production that cards have added to a city's next action."""
    boosted_by = CounterFamily(
        "boosted-by",
        Words(lambda game: [*game.box.techs, *game.box.events]),
        lambda game: game.board,
    )
    """The cards behind a boost. A tech can be used again if the action is cancelled."""

    locked_squares = Counter("locked", Words(lambda game: game.board))
    last_group = Counter("moving/figures", Words(lambda game: game.table.kinds["figure"]))
    """The figures that moved last, including any that have fallen since."""
    movement_left = Counter("moving/points", Number(POSITIVE, keep_zero=False))

    battles_fought = Counter(BATTLES, Number(keep_zero=False))
    battle_square = Counter("battle/square", Word(lambda game: game.board))
    """Empty outside a battle."""
    battle_target = Counter("battle/target", Word(["village", "figures", "city", "capital"]))
    fronts_opened = Counter("battle/fronts-opened", Number(keep_zero=False))
    used_in_battle = Counter("battle/used", _SeatTechs())
    """The free abilities that have been used in this battle."""
    attack_bonus = Counter("battle/attack-bonus", Number())
    wounds_left = Counter("battle/wounds-left", Number())
    """What an ability has yet to deal or to heal."""
