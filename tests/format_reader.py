"""A reader of records written from docs/format.md alone. It shares no code with civlog."""

import hashlib
import hmac
import itertools
import json

from rfc8785 import dumps


def keyed(key, *message):
    return hmac.digest(key, dumps(message), "sha256")


def seal(opening):
    return hashlib.sha256(dumps(["sealed", opening["salt"], opening["text"]])).hexdigest()


def nonce(secret, game, version):
    return keyed(dumps([secret["salt"], secret["text"]]), "nonce", game, version)


def event_hash(previous, secret, game, event):
    body = dumps({key: value for key, value in event.items() if key not in ("hash", "opened")})
    prefix = bytes.fromhex(previous) + nonce(secret, game, event["version"])
    return hashlib.sha256(prefix + body).hexdigest()


def roll(seed, stream, number, sides):
    for attempt in itertools.count():
        value = int(keyed(seed.encode(), "roll", stream, number, attempt).hex()[:12], 16)
        if value < 2**48 - 2**48 % sides:
            return value % sides + 1
    raise AssertionError


def top(seed, zone, shuffle, pieces):
    return min(pieces, key=lambda piece: keyed(seed.encode(), "deck", zone, shuffle, piece))


def union(one, other):
    return "all" if "all" in (one, other) else sorted({*one, *other})


class Reader:
    def __init__(self):
        self.pieces, self.sight, self.counters, self.private = {}, {}, {}, {}
        self.shuffles, self.rolls, self.agenda, self.prompts = {}, {}, {}, {}
        self.result = self.revision = None

    def covered_in(self, zone):
        return [p for p in self.pieces.values() if p["zone"] == zone and "seen" in p]

    def apply(self, change):
        match change:
            case ["create", name, kind, face, zone, covered, attrs]:
                self.pieces[name] = {"kind": kind, "face": face, "zone": zone, "attrs": {**attrs}}
                if covered:
                    self.pieces[name]["seen"] = self.sight.get(zone, [])
            case ["move", name, zone]:
                piece = self.pieces[name]
                piece["zone"] = zone
                if "seen" in piece:
                    piece["seen"] = union(piece["seen"], self.sight.get(zone, []))
            case ["attr", name, key, None]:
                self.pieces[name]["attrs"].pop(key, None)
            case ["attr", name, key, value]:
                self.pieces[name]["attrs"][key] = value
            case ["flip", name, face]:
                self.pieces[name]["face"] = face
            case ["seen", name, audience]:
                self.pieces[name]["seen"] = audience
            case ["shuffle", zone, number]:
                self.shuffles[zone] = number
                for piece in self.covered_in(zone):
                    piece["seen"] = self.sight.get(zone, [])
            case ["zone", zone, audience]:
                self.sight[zone] = audience
                for piece in self.covered_in(zone):
                    piece["seen"] = union(piece["seen"], audience)
            case ["count", name, None]:
                self.counters.pop(name, None)
            case ["count", name, value]:
                self.counters[name] = value
            case ["secret", name, audience]:
                self.private[name] = audience
            case ["rolls", stream, count]:
                self.rolls[stream] = count
            case ["agenda", lane, keep, steps]:
                self.agenda[lane] = self.agenda.get(lane, [])[:keep] + steps
            case ["ask", seat, prompt, question]:
                self.prompts[seat] = (prompt, question)
            case ["close", seat]:
                del self.prompts[seat]
            case ["finish", victory, ranks]:
                self.result = (victory, ranks)
            case _:
                raise AssertionError(change)

    def check_draw(self, seed, draw):
        if draw["type"] == "die":
            number = self.rolls.get(draw["stream"], 0)
            assert roll(seed, draw["stream"], number, draw["sides"]) == draw["value"]
        else:
            zone, kind = draw["zone"], draw["kind"]
            alike = [n for n, p in self.pieces.items() if (p["zone"], p["kind"]) == (zone, kind)]
            assert top(seed, zone, self.shuffles.get(zone, 0), alike) == draw["piece"]

    def read(self, record):
        header, *events = map(json.loads, record.splitlines())
        previous, seed, secret, game = "0" * 64, None, None, None
        for version, event in enumerate(events, 1):
            assert event["version"] == version
            for name, opening in event.get("opened", {}).items():
                assert seal(opening) == event["sealed"][name]
            promised = event.get("action", "").split()[-1:] == ["promise"]
            assert promised == ("promise" in event.get("sealed", {}))
            if rules := event.get("origin") or event.get("upgrade"):
                self.revision = rules["revision"]
            if start := event.get("origin") or event.get("fork"):
                game, opened = start["game"], event.get("opened", {})
                seed = opened.get("seed", seed)
                secret = opened.get("nonce") or opened.get("seed") or secret
            assert event_hash(previous, secret, game, event) == event["hash"]
            previous = event["hash"]
            for index, change in enumerate(event.get("changes", [])):
                for draw in event.get("draws", []):
                    if draw["at"] == index:
                        self.check_draw(seed["text"], draw)
                self.apply(change)
        assert (header["game"], header["events"], header["hash"]) == (game, len(events), previous)
        return self
