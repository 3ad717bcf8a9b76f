"""The trade phase: Magellan's swap, and then deals."""

from collections.abc import Sequence

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Step
from civlog.domain.forms import Goods, write_goods
from civlog.domain.rulesets.eagle2002.notation import SWAP_DECLINED
from civlog.domain.rulesets.eagle2002.science import partners
from civlog.domain.rulesets.eagle2002.steps import goods
from civlog.domain.rulesets.eagle2002.steps.asking import (
    Announcing,
    AnnouncingChoice,
    add_announcements,
    why_not_announce,
)
from civlog.domain.rulesets.eagle2002.steps.gifts import check_modern_techs
from civlog.domain.rulesets.eagle2002.world import World
from civlog.domain.text import listed
from civlog.domain.trading.negotiation import Dealing
from civlog.domain.trading.offers import Offer


def _lendable(game: World, seat: int) -> list[str]:
    return sorted({settlement.ground for settlement in goods.lendable(game, seat)})


class ForceSwap(AnnouncingChoice, frozen=True):
    name = "force-swap"

    def choices(self, game: World) -> Menu:
        menu = Menu()
        if game.has_power(self.seat, "swap"):
            for rival in partners(game, self.seat):
                for own in _lendable(game, self.seat):
                    others = [theirs for theirs in _lendable(game, rival) if theirs != own]
                    menu.add_each(("swap", str(rival), own), others)
        return menu.add("pass") if menu else menu

    def rule_against(self, game: World, action: Action) -> str | None:
        seats = listed(map(str, partners(game, self.seat)))
        return f"write 'pass', or 'swap SEAT YOURS THEIRS' for unlike cards; in range: {seats}"

    def on_swap(self, game: World, rival: int, own: str, theirs: str) -> None:
        goods.exchange(game, self.seat, rival, {own: 1}, {theirs: 1})
        game.tell(
            "Seat {seat} makes seat {rival} swap {theirs} for {own} this turn",
            seat=self.seat,
            rival=str(rival),  # Recorded games hold it as text.
            own=own,
            theirs=theirs,
        )

    def on_pass(self, game: World) -> str:
        game.tell("Seat {seat} forces no swap", seat=self.seat)
        return SWAP_DECLINED


class OpenDeals(Step[World], frozen=True):
    name = "open-deals"

    def run(self, game: World) -> None:
        if game.deals == "on":
            game.together({s: [Deal(s)] for s in game.turn_order() if partners(game, s)})


class CloseDeals(Step[World], frozen=True):
    name = "close-deals"

    def run(self, game: World) -> None:
        game.offered = ()


class Deal(Dealing[World], Announcing, frozen=True):
    def partners(self, game: World) -> Sequence[int]:
        return partners(game, self.seat)

    def offer_limit(self, game: World) -> int:
        return game.box.basics.offers_per_turn

    def offers_made(self, game: World) -> int:
        return game.offered.count(self.seat)

    def count_offer(self, game: World) -> None:
        game.offered += (self.seat,)

    def own_goods(self, game: World) -> Goods:
        return goods.goods_of(game, self.seat)

    def goods_to_ask(self, game: World, rival: int) -> Goods:
        return goods.goods_of(game, rival)

    def obstacle(self, game: World, offer: Offer) -> str | None:
        """All goods are public, and an offer lapses when either seat's change."""
        for seat, named in zip((offer.by, offer.to), offer.goods(game), strict=True):
            if game.realms[seat] and game.realms[seat].keys() <= named.keys():
                return f"seat {seat} may not part with its last settlement"
        return None

    def exchange(self, game: World, offer: Offer) -> None:
        given, got = offer.goods(game)
        goods.exchange(game, offer.by, offer.to, given, got)
        for giver, taker, named in ((offer.by, offer.to, given), (offer.to, offer.by, got)):
            if named:
                what = " ".join(write_goods(named))
                game.tell("Seat {seat} gives seat {to}: {what}", seat=giver, to=taker, what=what)
                if not game.advanced:
                    check_modern_techs(game, taker)

    def options(self, game: World) -> Menu:
        return add_announcements(game, self.seat, super().options(game))

    def why_not(self, game: World, action: Action) -> str | None:
        near = set(partners(game, self.seat))
        if action[0] == "offer" and action[1:2] in [
            (str(s),) for s in game.rivals_of(self.seat) if s not in near
        ]:
            return f"seat {action[1]} has no settlement within the range of trade"
        return why_not_announce(game, self.seat, action) or super().why_not(game, action)
