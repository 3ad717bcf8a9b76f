"""Steps 12 and 13: all seats offer, counter, accept and decline at once, each in its own lane."""

from collections import Counter
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.forms import Goods, write_goods
from civlog.domain.notation import PROMISE
from civlog.domain.ruleset import listed
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.steps.culture import Discard
from civlog.domain.rulesets.ffg2010.steps.offers import (
    DIALS,
    OFFERS_MADE,
    Offer,
    form_of_terms,
    goods_of,
    open_offers,
)
from civlog.domain.rulesets.ffg2010.tokens import back_of, hand_for, pieces_named
from civlog.domain.rulesets.ffg2010.world import World

# Among a seat's `used`.
DEALT: Final = "dealt"
_OFFERED: Final = "offered"
_FINISHED: Final = "finished-dealing"


def _holds(player: Player, goods: Goods) -> bool:
    own = goods_of(player)
    return all(own.get(name, 0) >= count for name, count in goods.items())


def _pieces(giver: Player, receiver: Player, goods: Goods) -> list[str]:
    """Copies that the receiver knows come first, or it would learn that there are more."""
    seen = giver.game.table.seen
    return [
        piece
        for name, count in goods.items()
        for piece in sorted(
            pieces_named(giver, name), key=lambda copy: not seen.get(copy, 0) >> receiver.seat & 1
        )[:count]
    ]


def _recall(player: Player) -> None:
    """Bring back a seat that had finished dealing."""
    if _FINISHED in player.used:
        player.regain(_FINISHED)
        player.game.together({player.seat: [Deal(player.seat)]})


def _exchange(game: World, offer: Offer) -> None:
    maker, taker = game.player(offer.by), game.player(offer.to)
    given, got = offer.goods(game)
    for dial in DIALS:
        net = got.get(dial, 0) - given.get(dial, 0)
        setattr(maker, dial, getattr(maker, dial) + net)
        setattr(taker, dial, getattr(taker, dial) - net)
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


class Deal(Question[World], frozen=True):
    name = "deal"

    def is_needed(self, game: World) -> bool:
        return not game.player(self.seat).is_over_hand_limit

    def run(self, game: World) -> None:
        game.then(Discard(self.seat), self)

    def _offers_left(self, player: Player) -> int:
        return player.game.box.basics.offers_per_turn - player.used.count(_OFFERED)

    def options(self, game: World) -> Menu:
        player, menu, offers = game.player(self.seat), Menu(), open_offers(game)
        received = [offer for offer in offers if offer.to == self.seat]
        made = {offer.to: offer.name for offer in offers if offer.by == self.seat}
        if not received:
            menu.add("done")
        for offer in received:
            menu.add("decline", offer.name)
            if _holds(player, offer.goods(game)[1]):
                menu.add("accept", offer.name)
        menu.add_each(("withdraw",), list(made.values()))
        if self._offers_left(player):
            own = goods_of(player)
            for seat in game.rivals_of(self.seat):
                if seat not in made:
                    menu.add_form(form_of_terms(("offer", str(seat)), own, game.player(seat)))
            for offer in received:
                menu.add_form(form_of_terms(("counter", offer.name), own, game.player(offer.by)))
        return menu

    def why_not(self, game: World, action: Action) -> str | None:
        player, offers = game.player(self.seat), open_offers(game)
        received = [offer.name for offer in offers if offer.to == self.seat]
        made = {str(offer.to): offer.name for offer in offers if offer.by == self.seat}
        match action:
            case ("done",):
                return f"first accept, decline or counter {listed(received)}"
            case ("offer" | "counter", *_) if not self._offers_left(player):
                return f"a seat makes at most {game.box.basics.offers_per_turn} offers a turn"
            case ("offer", seat, *_) if seat in made:
                return f"{made[seat]} to that seat is still open; withdraw it first"
            case ("offer", *_):
                return f"name a rival's seat: {listed(map(str, game.rivals_of(self.seat)))}"
            case ("accept", name) if name in received:
                return f"{player} does not hold all that the offer asks for"
            case ("accept" | "decline" | "counter", *_):
                return f"the open offers to {player}: {listed(received)}"
            case ("withdraw", *_):
                return f"{player}'s open offers: {listed(made.values())}"
        return None

    def _named(self, game: World, name: str) -> Offer:
        return next(offer for offer in open_offers(game) if offer.name == name)

    def _propose(self, game: World, to: int, terms: Action) -> None:
        player, rival = game.player(self.seat), game.player(to)
        game.audience = tuple(sorted((self.seat, to)))
        game.add(OFFERS_MADE, 1)
        player.use(_OFFERED)
        offer = Offer(self.seat, to, game.number(OFFERS_MADE))
        offer.put(game, terms)
        for piece in _pieces(player, rival, offer.goods(game)[0]):
            if piece in game.table.seen:
                game.reveal(piece, (to,))
        game.tell("{who} makes {offer} to {whom}", who=player, offer=offer.name, whom=rival)
        _recall(rival)
        game.then(self)

    def on_offer(self, game: World, seat: str, *terms: str) -> str:
        self._propose(game, int(seat), terms)
        return "OfferMade"

    def on_counter(self, game: World, name: str, *terms: str) -> str:
        """It takes the place of any offer that the seat had open to that rival."""
        offer = self._named(game, name)
        offer.close(game)
        game.tell("{who} counters {offer}", who=game.player(self.seat), offer=name)
        for own in open_offers(game):
            if (own.by, own.to) == (self.seat, offer.by):
                game.tell("{offer} lapses", offer=own.name)
        self._propose(game, offer.by, terms)
        return "OfferCountered"

    def on_accept(self, game: World, name: str) -> str:
        """The two seats' other offers lapse, as what those name may have changed hands."""
        offer = self._named(game, name)
        maker, taker, parties = game.player(offer.by), game.player(offer.to), {offer.by, offer.to}
        game.tell("{who} accepts {whom}'s {offer}", who=taker, whom=maker, offer=name)
        if PROMISE in offer.terms(game):
            game.tell("Its promise is on record, and binds no one", tuple(sorted(parties)))
        _exchange(game, offer)
        for other in open_offers(game):
            if other.by in parties or other.to in parties:
                other.close(game)
                if other != offer:
                    game.tell("{offer} lapses", offer=other.name)
        for party in (maker, taker):
            if DEALT not in party.used:
                party.use(DEALT)
        if maker.is_over_hand_limit:
            _recall(maker)
        game.then(self)
        return "DealMade"

    def on_decline(self, game: World, name: str) -> str:
        self._named(game, name).close(game)
        game.tell("{who} declines {offer}", who=game.player(self.seat), offer=name)
        game.then(self)
        return "OfferDeclined"

    def on_withdraw(self, game: World, name: str) -> str:
        self._named(game, name).close(game)
        game.tell("{who} withdraws {offer}", who=game.player(self.seat), offer=name)
        game.then(self)
        return "OfferWithdrawn"

    def on_done(self, game: World) -> str:
        player = game.player(self.seat)
        player.use(_FINISHED)
        game.tell("{who} has finished dealing", who=player)
        return "DealingEnded"
