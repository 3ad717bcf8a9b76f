// Checks a civlog record's chain, signatures and draws, and prints its final table as JSON.
// Written from docs/format.md alone. It knows no game's rules, and needs only Node.js 18.
//
//   node verify.mjs RECORD [PINNED-KEY]

import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

/** RFC 8785, for what a record may hold: safe integers, and ASCII keys. */
function J(value) {
  if (Array.isArray(value)) return `[${value.map(J)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${J(key)}:${J(value[key])}`)}}`;
}

const bytes = (hex) => Buffer.from(hex, "hex");
const sha256 = (...parts) => parts.reduce((h, p) => h.update(p), createHash("sha256")).digest("hex");
const hmac = (key, ...message) => createHmac("sha256", key).update(J(message)).digest();
const union = (a, b) => (a === "all" || b === "all" ? "all" : [...new Set([...a, ...b])].sort((x, y) => x - y));

const P = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
const mod = (n) => ((n % P) + P) % P;
const power = (n, e) => (e ? mod(power(mod(n * n), e >> 1n) * (e & 1n ? n : 1n)) : 1n);
const inverse = (n) => power(n, P - 2n);
const D = mod(-121665n * inverse(121666n));

/** RFC 8032, 5.1.4: the sum of two points in extended coordinates. */
function add([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const [a, b, c, d] = [(y1 - x1) * (y2 - x2), (y1 + x1) * (y2 + x2), 2n * D * t1 * t2, 2n * z1 * z2].map(mod);
  const [e, f, g, h] = [b - a, d - c, d + c, b + a];
  return [e * f, g * h, f * g, e * h].map(mod);
}
const times = (n, point) => (n ? add(times(n >> 1n, add(point, point)), n & 1n ? point : [0n, 1n, 1n, 0n]) : [0n, 1n, 1n, 0n]);

/** Node.js takes any 32 bytes for a key, and under a point of small order anyone can sign. */
function isSoundKey(key) {
  if (!/^[0-9a-f]{64}$/.test(key)) return false;
  const y = BigInt(`0x${bytes(key).reverse().toString("hex")}`) % 2n ** 255n;
  const square = mod((y * y - 1n) * inverse(D * y * y + 1n));
  const root = power(square, (P + 3n) / 8n);
  // The sign of x makes no difference to the point's order.
  const x = [root, mod(root * power(2n, (P - 1n) / 4n))].find((x) => mod(x * x) === square);
  if (y >= P || !x) return false;
  const [X, Y, Z] = times(ORDER, [x, y, 1n, mod(x * y)]);
  return X === 0n && Y === Z;
}

const isSigned = (key, ...rest) => isSoundKey(key) && signatureFits(key, ...rest);

function signatureFits(key, signature, ...statement) {
  if (!/^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${key} ${signature}`)) return false;
  const jwk = { kty: "OKP", crv: "Ed25519", x: bytes(key).toString("base64url") };
  return verify(null, Buffer.from(J(statement)), createPublicKey({ key: jwk, format: "jwk" }), bytes(signature));
}

function demand(holds, fault) {
  if (!holds) throw new Error(fault);
}

const map = () => Object.create(null);
const table = {
  pieces: map(), sight: map(), counters: map(), private: map(),
  shuffles: map(), rolls: map(), agenda: map(), prompts: map(), result: null,
};
const sightOf = (zone) => table.sight[zone] ?? [];
const coveredIn = (zone) => Object.values(table.pieces).filter((p) => p.zone === zone && p.seen);
const put = (values, name, value) => (value === null ? delete values[name] : (values[name] = value));

const CHANGES = {
  __proto__: null,
  create(id, kind, face, zone, covered, attrs) {
    demand(!table.pieces[id], "wrong effect: a piece is made twice");
    table.pieces[id] = { kind, face, zone, attrs: Object.assign(map(), attrs), ...(covered && { seen: sightOf(zone) }) };
  },
  move(id, zone) {
    const piece = Object.assign(table.pieces[id], { zone });
    if (piece.seen) piece.seen = union(piece.seen, sightOf(zone));
  },
  attr: (id, name, value) => put(table.pieces[id].attrs, name, value),
  flip: (id, face) => (table.pieces[id].face = face),
  seen: (id, audience) => (table.pieces[id].seen = audience),
  shuffle(zone, number) {
    table.shuffles[zone] = number;
    for (const piece of coveredIn(zone)) piece.seen = sightOf(zone);
  },
  zone(zone, audience) {
    table.sight[zone] = audience;
    for (const piece of coveredIn(zone)) piece.seen = union(piece.seen, audience);
  },
  count: (name, value) => put(table.counters, name, value),
  secret: (name, audience) => (table.private[name] = audience),
  rolls: (stream, count) => (table.rolls[stream] = count),
  agenda(lane, keep, steps) {
    const stack = [...(table.agenda[lane] ?? []).slice(0, keep), ...steps];
    put(table.agenda, lane, stack.length ? stack : null);
  },
  ask: (seat, prompt, question) => (table.prompts[seat] = [prompt, question]),
  close: (seat) => delete table.prompts[seat],
  finish: (victory, ranks) => (table.result = { victory, ranks }),
};

function checkDraw(draw, key, fromOutside) {
  demand(!draw.source || fromOutside, "draw: it claims to be from outside");
  if (draw.type === "die") {
    demand(Number.isInteger(draw.sides) && draw.sides >= 1 && draw.sides <= 2 ** 32, "draw: no such die");
    if (draw.source) return demand(draw.value >= 1 && draw.value <= draw.sides, "draw: no such face");
    for (let attempt = 0; ; attempt++) {
      const x = hmac(key, "roll", draw.stream, table.rolls[draw.stream] ?? 0, attempt).readUIntBE(0, 6);
      if (x < 2 ** 48 - (2 ** 48 % draw.sides)) return demand((x % draw.sides) + 1 === draw.value, "draw: a loaded die");
    }
  }
  const order = (id) => hmac(key, "deck", draw.zone, table.shuffles[draw.zone] ?? 0, id);
  const alike = Object.entries(table.pieces)
    .filter(([, piece]) => piece.zone === draw.zone && piece.kind === draw.kind)
    .map(([id]) => [order(id), id])
    .sort(([a], [b]) => a.compare(b))
    .map(([, id]) => id);
  demand(draw.source ? alike.includes(draw.piece) : alike[0] === draw.piece, "draw: a stacked deck");
}

/** Each seat's key, the hash that it must sign next, and whether the referee may move for it. */
let seats = {};

function checkSeat(event, game, clock) {
  const { key, basis, bot, out } = seats[event.seat] ?? {};
  demand(event.origin || event.fork || event.upgrade || event.ruling || event.action, "chain: it is no one's");
  demand(!event.ruling || !(event.action || event.signed?.text), "chain: a ruling has one text");
  const asked = !table.result && event.prompt && table.prompts[event.seat]?.[0] === event.prompt;
  demand(!event.action || asked, "illegal action: its prompt is not open");
  const byClock = event.actor === "clock" && clock?.on_timeout === "move";
  const byReferee = event.action && (byClock || (event.actor === "bot" && (bot || out)));
  if (!key || byReferee) return demand(!event.signed, "signature: no key for it");
  const text = event.signed?.text ?? event.action ?? event.ruling;
  const statement = ["action", game, event.seat, basis, text, event.entropy ?? ""];
  demand(event.signed && signatureFits(key, event.signed.signature, ...statement), "signature: not the seat's");
}

function followSeats(event) {
  const seat = (number) => (seats[number] ??= {});
  const words = event.ruling?.split(" ");
  const subject = words && seat(event.seat ?? words[1]);
  if (event.fork) seats = {};
  if (words && event.kind === "KeyRegistered") subject.key = words[1];
  if (words && event.kind === "KeyRegistered" && !isSoundKey(words[1])) {
    console.error(`note: from version ${event.version} seat ${event.seat} has a weak key, so its signatures prove nothing`);
  }
  if (words && event.kind === "BotSeated") subject.bot = words.at(-1) !== "none";
  if (words && event.kind === "SeatReplaced") subject.key = subject.bot = undefined;
  if (words && ["SeatResigned", "SeatForfeited", "SeatTimedOut"].includes(event.kind)) subject.out = true;
  const asked = (event.changes ?? []).filter(([type]) => type === "ask").map(([, number]) => number);
  if (words && event.kind === "ProposalMade") asked.push(...Object.keys(seats));
  for (const number of [event.seat, ...asked]) seat(number).basis = event.hash;
}

function checkSeal({ game, events, hash, seal }, pinned) {
  demand(!pinned || isSoundKey(pinned), "signature: the pinned key is weak, or no key");
  demand(seal || !pinned, "signature: there is no seal");
  if (!seal) return;
  demand(table.result, "unfinished: it is sealed before its end");
  demand(isSigned(seal.key, seal.signature, "seal", game, events, hash), "signature: a false seal");
  const links = (seal.successions ?? []).filter(
    (s) => isSigned(s.old, s.by_old, "succession", s.old, s.new) && isSigned(s.new, s.by_new, "succession", s.old, s.new),
  );
  const referee = new Set([pinned ?? seal.key]);
  for (const key of referee) {
    for (const link of links) if (link.old === key || link.new === key) referee.add(link.old).add(link.new);
  }
  demand(referee.has(seal.key), "signature: a stranger's seal");
}

let version = 0;
try {
  const [header, ...lines] = readFileSync(process.argv[2], "utf8").trim().split(/\s*\n/);
  let [previous, first, game, seed, secret, source, entropy, clock] = ["0".repeat(64)];
  const ids = new Set();
  let unready = new Set();
  for (const line of lines) {
    version++;
    const event = JSON.parse(line);
    const { hash, opened = {}, ...body } = event;
    demand(event.version === version, "chain: out of place");
    for (const [name, { salt, text }] of Object.entries(opened)) {
      demand(sha256(J(["sealed", salt, text])) === event.sealed[name], `chain: another ${name}`);
    }
    const start = event.origin ?? event.fork;
    demand(Boolean(event.origin) === (version === 1), "chain: only version 1 has an origin");
    if (start) {
      demand(!ids.add(start.parent).has(start.game), "chain: a branch under its ancestor's id");
      demand(Boolean(opened.seed) === (start.luck !== "same"), "chain: a seed where none belongs, or none");
      [game, source, clock, secret] = [start.game, start.seed, start.clock, opened.nonce ?? opened.seed ?? secret];
      ids.add(game);
      const gathers = start.start === "ready" && source === "server";
      unready = new Set(gathers ? event.changes.filter(([type]) => type === "ask").map(([, seat]) => seat) : []);
    }
    if (start && opened.seed) [seed, entropy] = [opened.seed.text, []];
    const nonce = hmac(J([secret.salt, secret.text]), "nonce", game, version);
    demand(sha256(bytes(previous), nonce, J(body)) === hash, "chain: a wrong hash");
    [previous, first] = [hash, first ?? hash];

    checkSeat(event, game, clock);
    followSeats(event);
    if (event.entropy) {
      const inTime = event.kind === "SeatReady" && unready.has(event.seat);
      demand(inTime && event.entropy.startsWith(`${first}-`), "draw: late entropy");
      entropy = [...entropy, [event.seat, event.entropy]].sort(([a], [b]) => a - b);
    }
    const key = entropy.length ? sha256(J(["luck", seed, entropy])) : seed;
    const { changes = [], draws = [] } = event;
    if (event.action) unready.delete(event.seat);
    if (draws.length) unready.clear();
    let drawn = 0;
    for (let at = 0; at <= changes.length; at++) {
      while (draws[drawn]?.at === at) checkDraw(draws[drawn++], key, source === "outside");
      if (at < changes.length) CHANGES[changes[at][0]](...changes[at].slice(1));
    }
    demand(drawn === draws.length, "draw: out of its place");
  }
  const head = JSON.parse(header);
  demand(head.format === "civlog.record" && head.format_version === 1, "chain: another format");
  demand(head.game === game && head.events === version && head.hash === previous, "chain: not the header's");
  checkSeal(head, process.argv[3]);
  console.log(J(table));
} catch (error) {
  console.error(`version ${version}: ${error.message}`);
  process.exitCode = 1;
}
