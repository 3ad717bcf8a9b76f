"""Tournaments on cardboard, which need neither a store nor any game."""

from civlog.domain.game.events import Opening
from civlog.domain.tournament.aggregate import Tournament
from civlog.domain.tournament.events import Entered, Scored, Terms
from civlog.domain.tournament.pairing import is_played_out, pair
from civlog.domain.tournament.rules import ranks_of
from civlog.domain.tournament.seeds import round_lot


class Field:
    def __init__(self, entrants, format="swiss", size=2, seed="1", **terms):
        rules = {"name": "", "ruleset": "any", "revision": 1, "components": "", "cardboard": True}
        terms = Terms(format=format, table_size=size, smallest_table=2, **rules, **terms)
        self.tournament = Tournament.found("a" * 32, terms, Opening("", seed), "operator")
        self.book = self.tournament.book
        for number in range(1, entrants + 1):
            self.add(Entered(f"River {number}"))

    def add(self, fact):
        self.tournament.add(fact, "operator")

    def pair(self, *tables, byes=()):
        lot = round_lot(self.tournament.master.text, [], len(self.book.rounds) + 1)
        self.add(pair(self.book, lot, False, tables, byes, "set" if tables or byes else ""))
        return self.book.rounds[-1]

    def score(self, *places):
        """By default, the lower number always wins."""
        for index, table in enumerate(self.book.waiting):
            natural = [sorted(table.entrants).index(e) + 1 for e in table.entrants]
            ranks = ranks_of(places[index] if places else natural, table)
            self.add(Scored(table.round, table.number, ranks, "entered"))

    def play_out(self):
        while not is_played_out(self.book):
            self.pair()
            self.score()
        return self.book
