"""The kit must fail a ruleset that has the faults that it looks for."""

import pytest

from civlog.domain.actions import Menu
from civlog.domain.rulesets.ffg2010.cards.offering import Chance
from civlog.domain.rulesets.ffg2010.steps.research import ChooseTech
from civlog.kit import games
from civlog.kit import test_actions as actions
from civlog.kit import test_secrets as secrets

TRIAL = games.Trial("ffg2010", 2, "random", 0)


def play():
    return games.played(TRIAL)


def test_it_finds_a_window_that_opens_only_for_a_real_card(monkeypatch):
    monkeypatch.setattr(Chance, "might_be_taken", lambda chance: bool(chance.offer(Menu())))
    with pytest.raises(AssertionError):
        secrets.test_the_log(play())


def test_it_finds_a_secret_choice_that_is_told(monkeypatch):
    choose = ChooseTech._choose

    def blab(self, game, choice):
        choose(self, game, choice)
        game.tell("It is {choice}", choice=choice)

    monkeypatch.setattr(ChooseTech, "_choose", blab)
    with pytest.raises(AssertionError):
        secrets.test_the_log(play())


def test_it_finds_a_listed_action_that_cannot_be_played(monkeypatch):
    monkeypatch.setattr(games, "LONGEST_GAME", 300)
    events, options = play(), ChooseTech.options
    monkeypatch.setattr(ChooseTech, "options", lambda *at: options(*at).add("research", "magic"))
    with pytest.raises(KeyError, match="magic"):
        actions.test_each_listed_action_is_accepted(events)
