"""All seats offer, counter, accept and decline at once, each in its own lane."""

from collections.abc import Sequence
from typing import TypeVar

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question
from civlog.domain.forms import Basket, Form, Goods
from civlog.domain.notation import PROMISE
from civlog.domain.play import Play
from civlog.domain.text import listed
from civlog.domain.trading.offers import OFFERS_MADE, Offer, open_offers
from civlog.domain.trading.verbs import DEALING_ENDED

_World = TypeVar("_World", bound=Play)


class Dealing(Question[_World], frozen=True):
    """The haggling. A ruleset says what the goods are, and hands them over."""

    name = "deal"

    def called(self, game: _World, seat: int) -> str:
        return f"Seat {seat}"

    def partners(self, game: _World) -> Sequence[int]:
        return game.rivals_of(self.seat)

    def offer_limit(self, game: _World) -> int:
        """For each turn, so that no seat can prolong the phase for ever."""
        raise NotImplementedError

    def offers_made(self, game: _World) -> int:
        raise NotImplementedError

    def count_offer(self, game: _World) -> None:
        raise NotImplementedError

    def own_goods(self, game: _World) -> Goods:
        raise NotImplementedError

    def goods_to_ask(self, game: _World, rival: int) -> Goods:
        """The most of each thing that the rival might hold, judged from what is public."""
        raise NotImplementedError

    def obstacle(self, game: _World, offer: Offer) -> str | None:
        """Why the seat can't accept an offer, if it can't."""
        own = self.own_goods(game)
        if all(own.get(name, 0) >= count for name, count in offer.goods(game)[1].items()):
            return None
        return f"{self.called(game, self.seat)} does not hold all that the offer asks for"

    def show(self, game: _World, offer: Offer) -> None:
        """Let the rival see any hidden goods that it is offered."""

    def exchange(self, game: _World, offer: Offer) -> None:
        raise NotImplementedError

    def after_deal(self, game: _World, offer: Offer) -> None:
        """Once the two seats' offers are closed."""

    def retire(self, game: _World) -> None:
        """The seat has finished dealing."""

    def recall(self, game: _World, seat: int) -> None:
        """Bring back a seat, if it had finished dealing."""
        if seat not in game.table.agenda:
            game.together({seat: [type(self)(seat)]})

    def _may_offer(self, game: _World) -> bool:
        return self.offers_made(game) < self.offer_limit(game)

    def options(self, game: _World) -> Menu:
        menu, offers = Menu(), open_offers(game)
        received = [offer for offer in offers if offer.to == self.seat]
        made = {offer.to: offer.name for offer in offers if offer.by == self.seat}
        if not received:
            menu.add("done")
        for offer in received:
            menu.add("decline", offer.name)
            if self.obstacle(game, offer) is None:
                menu.add("accept", offer.name)
        menu.add_each(("withdraw",), list(made.values()))
        if self._may_offer(game):
            give = Basket("give", self.own_goods(game))
            heads = [(("offer", str(s)), s) for s in self.partners(game) if s not in made]
            for head, rival in heads + [(("counter", o.name), o.by) for o in received]:
                get = Basket("get", self.goods_to_ask(game, rival))
                menu.add_form(Form(head, (give, get), promise=True))
        return menu

    def tidy(self, action: Action) -> Action:
        """An offer may go by its number alone."""
        verb, *rest = action
        if verb in ("accept", "decline", "counter", "withdraw"):
            number, *terms = (rest[1:] if rest[:1] == ["offer"] else rest) or [""]
            if number.isdigit():
                return verb, f"offer-{number}", *terms
        return super().tidy(action)

    def why_not(self, game: _World, action: Action) -> str | None:
        who, offers = self.called(game, self.seat), open_offers(game)
        received = {offer.name: offer for offer in offers if offer.to == self.seat}
        made = {str(offer.to): offer.name for offer in offers if offer.by == self.seat}
        match action:
            case ("done", *_) if received:
                return f"first accept, decline or counter {listed(received)}"
            case ("offer" | "counter", *_) if not self._may_offer(game):
                return f"a seat makes at most {self.offer_limit(game)} offers a turn"
            case ("offer", seat, *_) if seat in made:
                return f"{made[seat]} to that seat is still open; withdraw it first"
            case ("offer", *_):
                return f"name a rival's seat: {listed(map(str, self.partners(game)))}"
            case ("accept", name) if name in received:
                return self.obstacle(game, received[name])
            case ("accept" | "decline" | "counter", *_):
                return f"the open offers to {who}: {listed(received)}"
            case ("withdraw", *_):
                return f"{who}'s open offers: {listed(made.values())}"
        return None

    def _named(self, game: _World, name: str) -> Offer:
        return next(offer for offer in open_offers(game) if offer.name == name)

    def _propose(self, game: _World, to: int, terms: Action) -> None:
        game.audience = tuple(sorted((self.seat, to)))
        game.add(OFFERS_MADE, 1)
        self.count_offer(game)
        offer = Offer(self.seat, to, game.number(OFFERS_MADE))
        offer.put(game, terms)
        self.show(game, offer)
        who, whom = self.called(game, self.seat), self.called(game, to)
        game.tell("{who} makes {offer} to {whom}", who=who, offer=offer.name, whom=whom)
        self.recall(game, to)
        game.then(self)

    def on_offer(self, game: _World, seat: int, *terms: str) -> None:
        self._propose(game, seat, terms)

    def on_counter(self, game: _World, name: str, *terms: str) -> None:
        """It takes the place of any offer that the seat had open to that rival."""
        offer = self._named(game, name)
        offer.close(game)
        game.tell("{who} counters {offer}", who=self.called(game, self.seat), offer=name)
        for own in open_offers(game):
            if (own.by, own.to) == (self.seat, offer.by):
                game.tell("{offer} lapses", offer=own.name)
        self._propose(game, offer.by, terms)

    def on_accept(self, game: _World, name: str) -> None:
        """The two seats' other offers lapse, as what those name may have changed hands."""
        offer = self._named(game, name)
        maker, taker = self.called(game, offer.by), self.called(game, offer.to)
        parties = {offer.by, offer.to}
        game.tell("{who} accepts {whom}'s {offer}", who=taker, whom=maker, offer=name)
        if PROMISE in offer.terms(game):
            game.tell("Its promise is on record, and binds no one", tuple(sorted(parties)))
        self.exchange(game, offer)
        for other in open_offers(game):
            if other.by in parties or other.to in parties:
                other.close(game)
                if other != offer:
                    game.tell("{offer} lapses", offer=other.name)
        self.after_deal(game, offer)
        game.then(self)

    def on_decline(self, game: _World, name: str) -> None:
        self._named(game, name).close(game)
        game.tell("{who} declines {offer}", who=self.called(game, self.seat), offer=name)
        game.then(self)

    def on_withdraw(self, game: _World, name: str) -> None:
        self._named(game, name).close(game)
        game.tell("{who} withdraws {offer}", who=self.called(game, self.seat), offer=name)
        game.then(self)

    def on_done(self, game: _World) -> str:
        self.retire(game)
        game.tell("{who} has finished dealing", who=self.called(game, self.seat))
        return DEALING_ENDED
