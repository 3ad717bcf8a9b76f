"""Phase 10: deals. A seat names one card to all and adds the rest in secret."""

from collections import Counter
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Step
from civlog.domain.rulesets.civilized_war.box import counted, title
from civlog.domain.rulesets.civilized_war.cards import (
    CALAMITIES,
    TRADER,
    bundle,
    faces,
    move_cards,
    sets_in,
    worth,
)
from civlog.domain.rulesets.civilized_war.nation import Nation
from civlog.domain.rulesets.civilized_war.notation import DEAL_MADE, OFFER_DECLINED
from civlog.domain.rulesets.civilized_war.state.ledgers import distinct
from civlog.domain.rulesets.civilized_war.steps.asking import Choice
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.table import Value
from civlog.domain.text import listed

LEAST_CARDS: Final = 3

_SENT_LAST: Final = LEAST_CARDS - 1


def guess_picked(game: World, counter: str) -> Value | None:
    """What a seat's private counter of picked cards holds, given the cards in its bundle."""
    seat = next(seat for seat in game.seats if Nation.picked.names[seat] == counter)
    cards = tuple(faces(game, bundle(seat)))
    is_picking = cards and game.nations[seat].stated_worth is None
    return Nation.picked.type.encode(cards) if is_picking else None


def may_trade(nation: Nation) -> bool:
    return nation.hand_size >= LEAST_CARDS


def _put_up(game: World, nation: Nation, commodity: str) -> None:
    card = game.take(nation.hand, commodity)
    game.move(card, bundle(nation.seat))
    game.reveal(card)
    nation.named_card = commodity
    nation.picked = (commodity,)


def _close(game: World, receivers: dict[int, int]) -> None:
    """Each bundle goes to a hand, which is shuffled so that no one can follow a card."""
    for giver, receiver in receivers.items():
        hand = game.nations[receiver].hand
        move_cards(game, faces(game, bundle(giver)), bundle(giver), hand)
        game.shuffle(hand)
        game.nations[giver].named_card = ""
        game.nations[giver].stated_worth = None
    game.parties = ()


class TradePass(Step[World], frozen=True):
    name = "trade-pass"

    def run(self, game: World) -> None:
        goes_on = game.deal_made or not game.trade_pass
        game.deal_made = False
        traders = sum(map(may_trade, game.nations.values()))
        if goes_on and game.trade_pass < game.box.basics.trade_passes and traders > 1:
            game.trade_pass += 1
            game.then(*map(Offer, game.nations), self)
        else:
            game.trade_pass = 0


class Offer(Choice, frozen=True):
    name = "offer"

    def _partners(self, game: World) -> list[str]:
        nation = game.nations[self.seat]
        return [str(r.seat) for r in game.rivals(nation) if may_trade(r) and may_trade(nation)]

    def turns_on_hand(self, game: World) -> bool:
        return bool(self._partners(game))

    def build_menu(self, game: World) -> Menu:
        menu, commodities = Menu().add("pass"), list(sets_in(game, game.nations[self.seat].hand))
        for partner in self._partners(game):
            menu.add_each(("offer", partner), commodities)
        return menu

    def why_not(self, game: World, action: Action) -> str | None:
        return (
            f"'offer SEAT COMMODITY' names a commodity in your hand to a seat with {LEAST_CARDS} "
            f"cards or more ({listed(self._partners(game))}); or 'pass'"
        )

    def on_offer(self, game: World, partner: int, commodity: str) -> None:
        nation, other = game.nations[self.seat], game.nations[partner]
        game.parties = self.seat, partner
        _put_up(game, nation, commodity)
        game.tell("{who} offers {whom} {card}", who=nation, whom=other, card=title(commodity))
        game.then(Bundle(self.seat), Answer(other.seat, self.seat))


class Bundle(Choice, frozen=True):
    name = "bundle"
    secret = True

    def turns_on_hand(self, game: World) -> bool:
        return True

    def build_menu(self, game: World) -> Menu:
        menu, hand = Menu(), faces(game, game.nations[self.seat].hand)
        for card in distinct(hand):
            menu.add_each(("send", card), distinct(hand[hand.index(card) + 1 :]))
        return menu.add_each(("add",), distinct(hand) if len(hand) > _SENT_LAST else ())

    def tidy(self, action: Action) -> Action:
        return (action[0], *sorted(action[1:])) if len(action) == 1 + _SENT_LAST else action

    def why_not(self, game: World, action: Action) -> str | None:
        return (
            f"a deal takes at least {LEAST_CARDS} cards from your hand: 'send CARD CARD' puts in "
            "the last two, and 'add CARD' any others before them"
        )

    def on_add(self, game: World, card: str) -> None:
        nation = game.nations[self.seat]
        move_cards(game, [card], nation.hand, bundle(self.seat))
        nation.picked = tuple(faces(game, bundle(self.seat)))
        game.then(self)

    def on_send(self, game: World, *cards: str) -> None:
        nation, zone = game.nations[self.seat], bundle(self.seat)
        move_cards(game, cards, nation.hand, zone)
        nation.stated_worth = worth(Counter(nation.picked + cards))
        nation.picked = ()
        game.tell(
            "{who} puts up {count} cards worth {worth}, with {card} among them",
            who=nation,
            count=len(game.pieces_in(zone)),
            worth=nation.stated_worth,
            card=title(nation.named_card),
        )


class _Reply(Choice, frozen=True):
    other: int

    def on_decline(self, game: World) -> str:
        _close(game, {self.seat: self.seat, self.other: self.other})
        game.tell("{who} declines", who=game.nations[self.seat])
        return OFFER_DECLINED


class Answer(_Reply, frozen=True):
    name = "answer"

    def turns_on_hand(self, game: World) -> bool:
        return True

    def build_menu(self, game: World) -> Menu:
        commodities = list(sets_in(game, game.nations[self.seat].hand))
        return Menu().add("decline").add_each(("counter",), commodities)

    def why_not(self, game: World, action: Action) -> str | None:
        return "'counter COMMODITY' begins your side with a commodity in your hand; or 'decline'"

    def on_counter(self, game: World, commodity: str) -> None:
        nation = game.nations[self.seat]
        _put_up(game, nation, commodity)
        game.tell("{who} answers with {card}", who=nation, card=title(commodity))
        game.then(Bundle(self.seat), Conclude(self.other, self.seat))


class Conclude(_Reply, frozen=True):
    name = "conclude"

    def build_menu(self, game: World) -> Menu:
        return Menu().add("decline").add("accept")

    def on_accept(self, game: World) -> str:
        receivers = {self.seat: self.other, self.other: self.seat}
        game.tell("{who} accepts", who=game.nations[self.seat])
        for giver, receiver in receivers.items():
            for card in game.pieces_in(bundle(giver)):
                if game.face(card) in CALAMITIES:
                    TRADER.set(game, card, giver)
            cards = listed(counted(faces(game, bundle(giver))))
            parties = tuple(sorted(receivers))
            game.tell("{who} receives {cards}", parties, who=game.nations[receiver], cards=cards)
        _close(game, receivers)
        game.deal_made = True
        return DEAL_MADE
