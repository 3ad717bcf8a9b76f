"""An organiser's and the entrants' calls, through any client."""

import time
from itertools import count

from civlog.cli.commands.tournament.show import export_front, export_parts
from civlog.domain.engine.lobby import new_entropy
from civlog.service.wire.methods import METHODS
from civlog.v1 import tournament_pb2 as tp

RIVERS = ["Nile", "Volga", "Indus", "Congo", "Loire", "Niger"]


def call(client, rpc, token, **fields):
    return client.call(METHODS[rpc].request(**fields), METHODS[rpc].response, token)


class Office:
    def __init__(self, client, names=RIVERS[:4], bot="", entrants=None, **terms):
        terms = {"ruleset": "ffg2010", "options": {"max_turns": "1"}} | terms
        entrants = entrants or [{"name": name, "bot": bot} for name in names]
        made = call(client, "CreateTournament", "", terms=terms, entrants=entrants)
        self.client, self.id, self.token = client, made.tournament.tournament, made.organiser_token
        self.commitment = made.tournament.commitment
        self.invitations = {entrant.name: entrant.invitation for entrant in made.entrants}

    def __call__(self, rpc, token=None, **fields):
        token = self.token if token is None else token
        return call(self.client, rpc, token, tournament=self.id, **fields)

    def join(self, name, **fields):
        fields = {"entropy": new_entropy(self.commitment)} | fields
        return self("JoinTournament", "", invitation=self.invitations[name], **fields)

    def rule(self, game, ruling, **fields):
        return call(self.client, "SubmitRuling", self.token, game=game, ruling=ruling, **fields)

    def play_once(self, game, token):
        (choice,) = call(self.client, "ListActions", token, game=game).choices
        fields = {"game": game, "seat": choice.prompt.seat, "action": choice.actions[0]}
        return call(self.client, "SubmitAction", token, **fields)

    def wait(self):
        for tries in count():
            if self("GetTournament").tournament.status != tp.TOURNAMENT_STATUS_PLAYING:
                return
            assert tries < 1200, "the round never ended"
            time.sleep(0.1)

    def export(self):
        return b"".join(export_parts(self.client, export_front(self.client, self.id)))
