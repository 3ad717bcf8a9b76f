// Shapes for regions, from their true places and their borders alone.
//
// Each region owns its centre and the near half of the way to each neighbour, and takes the land
// that is closest to those. So regions touch where they border, which plain Voronoi cells don't.
import { Delaunay } from "d3-delaunay";
import type { Board, Cell } from "../gen/civlog/v1/table_pb";
import type { Layout, Point } from "./shapes";

/** Centres keep this far apart, so that each region has room for its pieces. */
const ROOM = 104;
const NOBODY = -1;

type Link = [from: number, to: number, laps: number];

const isSea = (cell?: Cell) => cell?.terrain?.icon === "water";
const apart = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const between = (a: Point, b: Point, t: number) => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
});
const range = (values: number[]) => Math.max(...values) - Math.min(...values);

function at<T>(list: ArrayLike<T>, index: number): T {
  return list[index] as T;
}

function truePlaces(cells: Cell[]): Point[] {
  const placed = cells.some((cell) => cell.east || cell.north);
  const points = cells.map((c) => (placed ? { x: c.east, y: -c.north } : { x: c.x, y: c.y }));
  const [across, down] = [range(points.map((p) => p.x)) || 1, range(points.map((p) => p.y)) || 1];
  const scale = ROOM * Math.sqrt(cells.length / (across * down));
  return points.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
}

/** Crowded regions push apart and far neighbours pull together, but none strays far. */
function spread(homes: Point[], links: Link[]): Point[] {
  const points = homes.map((home) => ({ ...home }));
  const nudge = (a: Point, b: Point, length: number, strength: number) => {
    const share = strength * (1 - length / (apart(a, b) || 1));
    const [x, y] = [(b.x - a.x) * share, (b.y - a.y) * share];
    [a.x, a.y, b.x, b.y] = [a.x + x, a.y + y, b.x - x, b.y - y];
  };
  for (let round = 0; round < 160; round++) {
    const room = ROOM * Math.min(1, 0.3 + round / 100);
    points.forEach((a, n) => {
      Object.assign(a, between(a, at(homes, n), 0.005));
      for (const b of points.slice(n + 1)) if (apart(a, b) < room) nudge(a, b, room, 0.3);
    });
    // The last rounds only make room.
    for (const [from, to, laps] of round < 157 ? links : []) {
      const [a, b] = [at(points, from), at(points, to)];
      if (laps || from > to) continue;
      if (apart(a, b) > ROOM) nudge(a, b, ROOM, 0.05);
      // A third region in the way would part the two.
      const middle = between(a, b, 0.5);
      for (const other of points) {
        const gap = apart(other, middle);
        if (other === a || other === b || gap > room * 0.75) continue;
        const share = (room * 0.75) / (gap || 1) - 1;
        const [x, y] = [(other.x - middle.x) * share * 0.16, (other.y - middle.y) * share * 0.16];
        [other.x, other.y] = [other.x + 2 * x, other.y + 2 * y];
        [a.x, a.y, b.x, b.y] = [a.x - x, a.y - y, b.x - x, b.y - y];
      }
    }
  }
  return points;
}

function seedsOf(centres: Point[], links: Link[]) {
  const lap = range(centres.map((p) => p.x)) + ROOM;
  const seeds = centres.flatMap((centre, owner) =>
    [0, 1, 2, 3, 4, 5, 6].map((n) => {
      const angle = owner + (n * 2 * Math.PI) / 7;
      return { owner, x: centre.x + 27 * Math.cos(angle), y: centre.y + 24 * Math.sin(angle) };
    }),
  );
  for (const [owner, to, laps] of links) {
    const from = at(centres, owner);
    const target = { x: at(centres, to).x + laps * lap, y: at(centres, to).y };
    for (const t of [0.25, 0.36, 0.47]) {
      const seed = between(from, target, t);
      const intrudes = centres.some((other, n) => n !== owner && apart(other, seed) < ROOM * 0.4);
      if (!intrudes) seeds.push({ owner, ...seed });
    }
  }
  const [xs, ys] = [centres.map((p) => p.x), centres.map((p) => p.y)];
  const outside: typeof seeds = [];
  for (let x = Math.min(...xs) - 260; x < Math.max(...xs) + 260; x += 34) {
    for (let y = Math.min(...ys) - 160; y < Math.max(...ys) + 160; y += 34) {
      const point = { owner: NOBODY, x: x + 9 * Math.sin(y * 7), y: y + 9 * Math.sin(x * 5) };
      if (seeds.every((seed) => apart(seed, point) > 60)) outside.push(point);
    }
  }
  return [...seeds, ...outside];
}

/** Each owner's boundary, as steps from corner to corner with the owner beyond. */
function boundaries(seeds: ReturnType<typeof seedsOf>, owners: number) {
  const mesh = Delaunay.from(seeds.map(({ x, y }) => [x, y] as [number, number]));
  const { circumcenters } = mesh.voronoi();
  const steps = Array.from({ length: owners }, () => new Map<number, [number, number]>());
  const joined = new Map<number, Set<number>>();
  mesh.halfedges.forEach((twin, edge) => {
    if (twin < 0) return;
    const [own, beyond] = [edge, twin].map((e) => at(seeds, at(mesh.triangles, e)).owner);
    if (own === undefined || beyond === undefined || own === beyond) return;
    const [from, to] = [Math.floor(twin / 3), Math.floor(edge / 3)];
    steps[own]?.set(from, [to, beyond]);
    joined.set(from, (joined.get(from) ?? new Set<number>()).add(to));
  });
  const sharp = (n: number) => ({ x: at(circumcenters, 2 * n), y: at(circumcenters, 2 * n + 1) });
  const corner = (n: number) => {
    const near = [...(joined.get(n) ?? [])].map(sharp);
    const mean = near.reduce((sum, point, count) => between(sum, point, 1 / (count + 1)), sharp(n));
    return between(sharp(n), mean, near.length > 2 ? 0 : 0.4);
  };
  return { steps, corner };
}

export function regionLayout({ cells, wraps }: Board): Layout {
  const homes = truePlaces(cells);
  const index = new Map(cells.map((cell, n) => [cell.zone, n]));
  const width = range(homes.map((p) => p.x));
  const links = cells.flatMap(({ neighbours }, from) =>
    neighbours.flatMap((zone): Link[] => {
      const to = index.get(zone);
      if (to === undefined) return [];
      return [[from, to, wraps ? Math.round((at(homes, from).x - at(homes, to).x) / width) : 0]];
    }),
  );
  const centres = spread(homes, links);
  const { steps, corner } = boundaries(seedsOf(centres, links), cells.length);
  const [xs, ys] = [centres.map((p) => p.x), centres.map((p) => p.y)];
  // Screens and labels are both wider than they are tall.
  const stretch = Math.min(1.5, Math.max(1, (1.9 * range(ys)) / (range(xs) || 1)));
  const written = ({ x, y }: Point) => `${(x * stretch).toFixed(1)} ${y.toFixed(1)}`;
  const lines = { strait: "", closed: "", coast: "", crossing: "" };
  const touching = new Set<string>();

  const shapes = cells.map((cell, own) => {
    const left = new Map(steps[own]);
    let outline = "";
    for (const [first] of left) {
      outline += `M${written(corner(first))}`;
      for (let from = first, step; (step = left.get(from)); from = step[0]) {
        left.delete(from);
        const [to, beyond] = step;
        const [other, piece] = [cells[beyond], `M${written(corner(from))}L${written(corner(to))}`];
        const borders = !!other && cell.neighbours.includes(other.zone);
        outline += `L${written(corner(to))}`;
        touching.add(`${own} ${beyond}`);
        if (other && own < beyond && !isSea(cell) && !isSea(other)) {
          if (!borders || cell.byWater.includes(other.zone)) lines.strait += piece;
        } else if (other && own < beyond && !borders) lines.closed += piece;
        if (!isSea(cell) && (!other || isSea(other))) lines.coast += piece;
      }
      outline += "Z";
    }
    return { x: at(xs, own) * stretch, y: at(ys, own), outline };
  });
  for (const [from, to, laps] of links) {
    const ferry = at(cells, from).byWater.includes(at(cells, to).zone);
    if (from > to || laps || (!ferry && touching.has(`${from} ${to}`))) continue;
    const [a, b] = [at(centres, from), at(centres, to)];
    const clear = 36 / apart(a, b);
    lines.crossing += `M${written(between(a, b, clear))}L${written(between(b, a, clear))}`;
  }
  const [x, y] = [(Math.min(...xs) - 70) * stretch, Math.min(...ys) - 64];
  const size = { width: (range(xs) + 140) * stretch, height: range(ys) + 128 };
  return { shapes, lines, rulers: [], x, y, ...size };
}
