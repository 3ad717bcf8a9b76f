"""Steps 12 and 13: what changes hands in a deal."""

from collections import Counter
from typing import Final

from civlog.domain.forms import Goods, write_goods
from civlog.domain.rulesets.ffg2010.player import DIALS, Player
from civlog.domain.rulesets.ffg2010.state.tokens import back_of, hand_for, pieces_named
from civlog.domain.rulesets.ffg2010.steps.cities.culture import Discard
from civlog.domain.rulesets.ffg2010.steps.trade.offers import goods_of, possible_goods
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.trading.negotiation import Dealing
from civlog.domain.trading.offers import Offer
from civlog.domain.visibility.audience import NOBODY, includes

# Among a seat's `used`.
DEALT: Final = "dealt"
_OFFERED: Final = "offered"
_FINISHED: Final = "finished-dealing"


def _pieces(giver: Player, receiver: Player, goods: Goods) -> list[str]:
    """Copies that the receiver knows come first, or it would learn that there are more."""
    seen = giver.game.table.seen
    return [
        piece
        for name, count in goods.items()
        if name not in DIALS
        for piece in sorted(
            pieces_named(giver, name),
            key=lambda copy: not includes(seen.get(copy, NOBODY), receiver.seat),
        )[:count]
    ]


def _exchange(game: World, offer: Offer) -> None:
    maker, taker = game.player(offer.by), game.player(offer.to)
    given, got = offer.goods(game)
    for dial in DIALS:
        net = got.get(dial, 0) - given.get(dial, 0)
        maker.add_to_dial(dial, net)
        taker.add_to_dial(dial, -net)
    # Both sides' pieces are picked before any moves, so that none is handed straight back.
    parts = [(maker, taker, given), (taker, maker, got)]
    for (giver, receiver, goods), pieces in zip(parts, [_pieces(*p) for p in parts], strict=True):
        for piece in pieces:
            game.move(piece, hand_for(receiver, piece))
        visible = {dial: goods[dial] for dial in DIALS if dial in goods}
        visible |= Counter(sorted(back_of(game, piece) for piece in pieces))
        if visible:
            what = " ".join(write_goods(visible))
            game.tell("{who} gives {whom}: {what}", who=giver, whom=receiver, what=what)


class Deal(Dealing[World], frozen=True):
    def is_needed(self, game: World) -> bool:
        return not (self.seat in game.full_hands and game.player(self.seat).is_over_hand_limit)

    def run(self, game: World) -> None:
        game.then(Discard(self.seat), self)

    def called(self, game: World, seat: int) -> str:
        return str(game.player(seat))

    def offer_limit(self, game: World) -> int:
        return game.box.basics.offers_per_turn

    def offers_made(self, game: World) -> int:
        return game.player(self.seat).used.count(_OFFERED)

    def count_offer(self, game: World) -> None:
        game.player(self.seat).use(_OFFERED)

    def own_goods(self, game: World) -> Goods:
        return goods_of(game.player(self.seat))

    def goods_to_ask(self, game: World, rival: int) -> Goods:
        return possible_goods(game.player(rival))

    def show(self, game: World, offer: Offer) -> None:
        for piece in _pieces(game.player(offer.by), game.player(offer.to), offer.goods(game)[0]):
            if piece in game.table.seen:
                game.reveal(piece, (offer.to,))

    def exchange(self, game: World, offer: Offer) -> None:
        _exchange(game, offer)

    def after_deal(self, game: World, offer: Offer) -> None:
        for party in map(game.player, (offer.by, offer.to)):
            if DEALT not in party.used:
                party.use(DEALT)
        if game.player(offer.by).is_over_hand_limit:
            self.recall(game, offer.by)

    def retire(self, game: World) -> None:
        game.player(self.seat).use(_FINISHED)

    def recall(self, game: World, seat: int) -> None:
        player = game.player(seat)
        if _FINISHED in player.used:
            player.regain(_FINISHED)
            game.together({seat: [Deal(seat)]})
