"""Declaring an ability or an event, and the windows in which rivals may answer any action."""

from typing import ClassVar, Final

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question, Step
from civlog.domain.rulesets.ffg2010 import event_kinds
from civlog.domain.rulesets.ffg2010.box import BOX, Marvel, Moment, Power, title
from civlog.domain.rulesets.ffg2010.cards import pending
from civlog.domain.rulesets.ffg2010.cards.effects import EFFECTS
from civlog.domain.rulesets.ffg2010.cards.offering import Chance, mark_used, split_payment
from civlog.domain.rulesets.ffg2010.cards.payment import put_down, read_token, refusal_by
from civlog.domain.rulesets.ffg2010.cards.pending import Pending, Stopped
from civlog.domain.rulesets.ffg2010.cards.resolving import ResolveAbility, ResolveEvent, ResolveGift
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World


class MayUseCards(Question[World], frozen=True):
    """A question at which the seat may first use abilities and play events."""

    moment: ClassVar[Moment]
    before_play: ClassVar[bool] = False

    def may_use_cards(self, game: World) -> bool:
        return True

    def again(self) -> Step[World]:
        """What the seat comes back to once a card has resolved."""
        return self

    def _chance(self, game: World) -> Chance:
        return Chance(game.player(self.seat), self.moment, pending.top(game), self.before_play)

    def _has_cards(self, game: World) -> bool:
        return self.moment in game.hands[self.seat].moments and self.may_use_cards(game)

    def might_use_cards(self, game: World) -> bool:
        return self._has_cards(game) and self._chance(game).might_be_taken()

    def offer_cards(self, game: World, menu: Menu) -> Menu:
        return self._chance(game).offer(menu) if self._has_cards(game) else menu

    def tidy(self, action: Action) -> Action:
        if action[0] == "use" and "with" in action:
            words, paid = split_payment(action)
            return (*words, "with", *sorted(word for word in paid if word != "and"))
        event = BOX.events.get(action[1]) if action[0] == "event" and action[1:] else None
        if event and event.effect:
            fixed = 2 + EFFECTS[event.effect].ordered_words
            return (*action[:fixed], *sorted(action[fixed:]))
        return action

    def why_not(self, game: World, action: Action) -> str | None:
        if action[0] in ("use", "event") and not self.may_use_cards(game):
            return "the barbarians have no abilities or events"
        return self._chance(game).why_not(action)

    def on_use(self, game: World, tech: str, *words: str) -> None:
        player, (aim, paid) = game.player(self.seat), split_payment(words)
        ability = self._chance(game).ability_for(tech, aim).ability
        mark_used(player, tech, ability)
        pending.push(game, self.seat, ("use", tech, *words))
        game.tell("{who} uses {what}", who=player, what=" ".join([title(tech), *words]))
        for word in paid:
            name = read_token(word)[0]
            put_down(player, name, game.pending_depth)
            if name in game.box.events:
                game.then(PlayGift(self.seat, word))
        if ability.pay:
            open_window(player, RespondToAbility)
        game.then(ResolveAbility(game.box.abilities[tech].index(ability)), self.again())

    def on_event(self, game: World, face: str, *aim: str) -> None:
        player, event = game.player(self.seat), game.box.events[face]
        effect = EFFECTS[event.effect](player, face, event, pending.top(game))
        _declare_event(player, (face, *aim), {s for s in effect.targets(*aim) if s})
        put_down(player, face, game.pending_depth)
        game.tell("{who} plays {what}", who=player, what=" ".join([face, *aim]))
        game.then(ResolveEvent(), self.again())


def _declare_event(player: Player, words: Action, touched: set[int]) -> None:
    game, targets = player.game, sorted(touched - {player.seat})
    pending.push(game, player.seat, ("event", *words), targets)
    game.then(*map(Consent, targets))
    if not player.can(Power.SURE_EVENTS):
        open_window(player, RespondToEvent)


class PlayGift(Step[World], frozen=True):
    """A gift is an event like any other, so it can be refused or cancelled."""

    name = "play-gift"
    seat: int
    word: str

    def run(self, game: World) -> None:
        paid_for = pending.top(game)
        if paid_for and not paid_for.outcome:
            face, rival = read_token(self.word)
            _declare_event(game.player(self.seat), (face,), {rival} - {0})
            game.then(ResolveGift())


def _open_action(game: World) -> Pending | None:
    last = pending.top(game)
    return None if last is None or last.outcome else last


class Consent(Question[World], frozen=True):
    """The United Nations' owner is a target only if it agrees."""

    name = "consent"

    def is_needed(self, game: World) -> bool:
        return bool(game.player(self.seat).wonders(Marvel.VETO) and _open_action(game))

    def options(self, game: World) -> Menu:
        return Menu().add("allow").add("refuse")

    def on_allow(self, game: World) -> None:
        game.tell("{who} allows the event", who=game.player(self.seat))

    def on_refuse(self, game: World) -> None:
        event = _open_action(game)
        assert event is not None
        game.player(event.seat).use(refusal_by(self.seat))
        pending.stop(game, Stopped.REFUSED)
        game.tell("{who} refuses to be the event's target", who=game.player(self.seat))


class Respond(MayUseCards, frozen=True):
    """Asked again after each answer, until the seat passes or the action is stopped."""

    def is_needed(self, game: World) -> bool:
        if not (self._has_cards(game) and (declared := _open_action(game))):
            return False
        return Chance(game.player(self.seat), self.moment, declared).might_be_taken()

    def options(self, game: World) -> Menu:
        return self.offer_cards(game, Menu()).add("pass")

    def on_pass(self, game: World) -> str:
        game.tell("{who} lets it pass", who=game.player(self.seat))
        return event_kinds.RESPONSE_DECLINED


class RespondToEvent(Respond, frozen=True):
    name = "respond-to-event"
    moment = Moment.RIVAL_EVENT


class RespondToAbility(Respond, frozen=True):
    name = "respond-to-ability"
    moment = Moment.RIVAL_ABILITY


class RespondToCityAction(Respond, frozen=True):
    name = "respond-to-city-action"
    moment = Moment.RIVAL_CITY_ACTION


class RespondToMove(Respond, frozen=True):
    name = "respond-to-move"
    moment = Moment.RIVAL_MOVE


WINDOWS: Final = (RespondToEvent, RespondToAbility, RespondToCityAction, RespondToMove)


def open_window(player: Player, window: type[Respond]) -> None:
    """Each rival in turn, from the left, may answer the action on top of the stack."""
    player.game.then(*map(window, player.game.rivals_of(player.seat)))


def declare_if_answerable(player: Player, action: Action, window: type[Respond]) -> bool:
    """For a city action or a move, which simply happens if no rival could answer it."""
    game, hands, declared = player.game, player.game.hands, Pending(player.seat, action)
    for seat in game.rivals_of(player.seat):
        if (
            window.moment in hands[seat].moments
            and Chance(game.player(seat), window.moment, declared).might_be_taken()
        ):
            pending.push(game, player.seat, action)
            open_window(player, window)
            return True
    return False
