"""A game with everything that an audit must weigh, and the evidence that its players hold."""

import random
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from civlog.domain.actions import write_action
from civlog.domain.arbitration.commands import rule
from civlog.domain.arbitration.state import TAKEN_BACK
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.game.commands import GameSettings, act, create_game, engine_for
from civlog.domain.game.events import Opening
from civlog.domain.game.signatures import public_key, seat_statement, sign
from civlog.domain.views import view
from civlog.replay.audit.receipts import Receipt, Seal
from civlog.replay.bots.registry import seat_bots
from civlog.replay.formats.record import write_record

REFEREE, SIGNER, STRANGER = "11" * 32, "22" * 32, "33" * 32
"""Private keys. Seat 1 signs."""
REFEREE_KEY = public_key(REFEREE)
LONGEST = 70


class Disputed(NamedTuple):
    game: str
    events: tuple
    receipts: tuple

    def record(self, events=None, sealed_by=REFEREE):
        events = events or self.events
        seal = sealed_by and Seal.on(sealed_by, self.game, len(events), events[-1].hash)
        return write_record(self.game, events, seal or None)


def signature(game, seat, text, entropy=""):
    if seat not in game.conduct.keys:
        return ""
    return sign(SIGNER, seat_statement(game.id.hex, seat, game.conduct.bases[seat], text, entropy))


def play(game, generator, bots=None):
    seat = min(game.table.prompts)
    menu = engine_for(game).legal(seat)
    text = write_action(
        bots[seat].choose(view(game.table, seat), menu) if bots else generator.choice(menu)
    )
    entropy = game.conduct.commitment and f"{game.conduct.commitment}-{generator.getrandbits(64):x}"
    signed = signature(game, seat, text, entropy)
    return act(game, seat, text, actor="player", entropy=entropy, signature=signed)


def request(game, seat, text, reason=""):
    actor, signed = "player" if seat else "arbiter", signature(game, seat, text)
    history = game.pending.copy
    return rule(game, seat, text, actor=actor, history=history, reason=reason, signature=signed)


class Seeded(GameSettings, frozen=True):
    """As a server founds a game, but the same on every run."""

    def texts(self):
        return {"seed": Opening("0" * 32, self.seed)}

    @property
    def seed_source(self):
        return "server"


@cache
def disputed(ruleset="ffg2010"):
    rules, generator = load_ruleset(ruleset), random.Random(ruleset)
    settings = Seeded(game="d" * 32, seed=ruleset, wait_for_seats=True)
    with patch("civlog.domain.game.commands.now", lambda: "2026-01-01T00:00:00.000Z"):
        game = create_game(rules, 2, {}, settings)
    bots = seat_bots(rules, ["heuristic"], 2, ruleset)
    request(game, 1, f"key {public_key(SIGNER)}")
    while game.version < LONGEST:
        play(game, generator, bots)
        if game.version == 30:
            request(game, 2, "takeback 27")
            assert request(game, 1, "agree").kind == TAKEN_BACK
        if game.version == 50:
            request(game, None, "pause", "Lunch")
            request(game, None, "resume")
    request(game, 2, "resign")
    events = tuple(game.pending)
    own = [Receipt.unsigned(game.id.hex, event) for event in events if event.seat == 2]
    return Disputed(game.id.hex, events, tuple(r.signed(REFEREE, REFEREE_KEY) for r in own))
