import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Targets } from "../game/picking";
import type { Board, Cell } from "../gen/civlog/v1/table_pb";
import { seatClass } from "../parts";
import { Contents, inWords } from "./Contents";
import { Icon, SHAPES } from "./icons";
import { isRegions, layoutOf } from "./layout";
import type { Layout } from "./shapes";

type Shape = Layout["shapes"][number];

/** Pixels to a unit. Below the least of these a board scrolls, sooner than shrink. */
const SMALLEST = { squares: 0.35, regions: 0.5 };
const SHORTEST = 0.52;
const LARGEST = 0.95;

/** All that is drawn of a cell: its terminal codes may change while nothing here does. */
const looks = (cell: Cell) => `${inWords(cell)} ${cell.sideColours}`;

function Ground({ cell, shape }: { cell: Cell; shape: Shape }) {
  return useMemo(
    () => (
      <>
        <path class="ground" d={shape.outline} fill={cell.colour} data-zone={cell.zone} />
        {cell.sideColours.map(
          (colour, side) =>
            colour !== cell.colour && (
              <path
                class="shore"
                d="M-50-50h100l-14 14q-9 5-18 0t-18 0t-18 0t-18 0z"
                fill={colour}
                transform={`translate(${shape.x} ${shape.y}) rotate(${side * 90})`}
              />
            ),
        )}
        {cell.territory > 0 && (
          <path class={`territory ${seatClass(cell.territory)}`} d={shape.outline} />
        )}
      </>
    ),
    [cell, shape],
  );
}

function Pieces({ cell, shape, region }: { cell: Cell; shape: Shape; region: boolean }) {
  return useMemo(
    () => (
      <g transform={`translate(${shape.x} ${shape.y})`} role="img" aria-label={inWords(cell)}>
        <Contents cell={cell} region={region} />
        {cell.contested && (
          <path
            class="contested"
            d={SHAPES.battle}
            transform={region ? "translate(-17 -74) scale(1.4)" : "translate(16 -58) scale(1.7)"}
          />
        )}
      </g>
    ),
    [cell, shape],
  );
}

/** The outer edges of each seat's squares. */
function Frontiers({ cells }: { cells: Cell[] }) {
  const held = new Map(cells.map(({ x, y, territory }) => [`${x} ${y}`, territory]));
  const paths = new Map<number, string>();
  for (const { x, y, territory } of cells.filter((cell) => cell.territory)) {
    const [left, top] = [x * 100 + 3, y * 100 + 3];
    const sides = {
      [`${x} ${y - 1}`]: `M${left} ${top}h94`,
      [`${x} ${y + 1}`]: `M${left} ${top + 94}h94`,
      [`${x - 1} ${y}`]: `M${left} ${top}v94`,
      [`${x + 1} ${y}`]: `M${left + 94} ${top}v94`,
    };
    for (const [beyond, side] of Object.entries(sides)) {
      if (held.get(beyond) !== territory) paths.set(territory, (paths.get(territory) ?? "") + side);
    }
  }
  return (
    <g class="outlines">
      {[...paths].map(([seat, path]) => (
        <path class={`frontier ${seatClass(seat)}`} d={path} />
      ))}
    </g>
  );
}

function Key({ board, region }: { board: Board; region: boolean }) {
  const marks = board.cells.flatMap((c) => [c.terrain ?? [], c.sites, c.yields, c.figures].flat());
  const names = new Map<string, Set<string>>();
  for (const { icon, name } of marks)
    names.set(icon, (names.get(icon) ?? new Set<string>()).add(name));
  return (
    <p class="key">
      {[...names].map(([icon, all]) => (
        <span>
          <Icon name={icon} /> {[...all].join(", ")}
        </span>
      ))}
      <span>A number in a circle is a seat. A dashed outline marks what changed.</span>
      {region && <span>A channel or a dark line parts two places; dots join them.</span>}
      {board.wraps && <span>The east and west rims join.</span>}
    </p>
  );
}

interface Props {
  board: Board;
  before?: Board;
  targets?: Targets;
}

export function BoardView({ board, before, targets }: Props) {
  const layout = useMemo(() => layoutOf(board), [board]);
  const [zoom, setZoom] = useState(1);
  const [pointed, setPointed] = useState("");
  const [withKey, setWithKey] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const region = isRegions(board);
  const placed = board.cells.map((cell, n) => ({ cell, shape: layout.shapes[n] as Shape }));
  const changed = placed.filter(({ cell }, n) => {
    const old = before?.cells[n];
    return old?.zone === cell.zone && old !== cell && looks(old) !== looks(cell);
  });
  const lit = placed.filter(({ cell }) => targets?.places.has(cell.zone));
  const inspected = board.cells.find(({ zone }) => zone === pointed);

  // On a small screen, bring what matters into view.
  const focus = (lit[0] ?? changed[0])?.shape;
  useEffect(() => {
    const box = frame.current;
    if (!box || !focus || box.scrollWidth <= box.clientWidth) return;
    const x = ((focus.x - layout.x) / layout.width) * box.scrollWidth - box.scrollLeft;
    if (x < 30 || x > box.clientWidth - 30) box.scrollLeft += x - box.clientWidth / 2;
  }, [focus]);

  const [inView, setInView] = useState(1);
  useEffect(() => {
    const [box, map] = [frame.current, frame.current?.firstElementChild];
    if (!box || !map) return;
    const sizes = new ResizeObserver(() => setInView(box.clientWidth / box.scrollWidth));
    sizes.observe(box);
    sizes.observe(map);
    return () => sizes.disconnect();
  }, [placed.length]);

  if (!placed.length) return null;
  const outlines = (kind: string, has: (cell: Cell) => unknown) =>
    placed
      .filter(({ cell }) => has(cell))
      .map(({ shape }) => <path class={kind} d={shape.outline} />);
  const least = layout.width * SMALLEST[region ? "regions" : "squares"];
  const byHeight = `max(${layout.width * SHORTEST}px, var(--tall) * ${layout.width / layout.height})`;
  const fit = `min(100%, ${layout.width * LARGEST}px, ${byHeight})`;
  return (
    <figure class={`board ${region ? "regions" : "squares"}`}>
      {board.title && <figcaption>{board.title}</figcaption>}
      <div class="frame" ref={frame}>
        <svg
          viewBox={`${layout.x} ${layout.y} ${layout.width} ${layout.height}`}
          style={{
            width: `calc(max(${least}px, ${fit}) * ${zoom})`,
            aspectRatio: `${layout.width} / ${layout.height}`,
          }}
          role="group"
          aria-label={board.title || "The map"}
          onPointerOver={({ target }) => setPointed((target as SVGElement).dataset.zone ?? "")}
        >
          {layout.rulers.map(({ x, y, text }) => (
            <text class="ruler" x={x} y={y}>
              {text}
            </text>
          ))}
          {placed.map((each) => (
            <Ground {...each} />
          ))}
          <g class="over">
            {Object.entries(layout.lines).map(([kind, path]) => (
              <path class={kind} d={path} />
            ))}
            {!region && <Frontiers cells={board.cells} />}
            <g class="outlines">
              {outlines("near", (cell) => inspected?.neighbours.includes(cell.zone))}
            </g>
            <g class="outlines">{outlines("pointed", (cell) => cell === inspected)}</g>
            <g class="outlines">
              {outlines("chosen", (cell) => targets?.chosen.includes(cell.zone))}
            </g>
            <g class="outlines">
              {changed.map(({ cell, shape }) => (
                <path class="differs" d={shape.outline} data-changed={cell.zone} />
              ))}
            </g>
            <g>
              {lit.map(({ shape }) => (
                <g class="ring">
                  <circle cx={shape.x} cy={shape.y} r={45} />
                  <circle cx={shape.x} cy={shape.y} r={45} />
                </g>
              ))}
            </g>
            {placed.map((each) => (
              <Pieces {...each} region={region} />
            ))}
          </g>
          {lit.map(({ cell, shape }) => (
            <path
              d={shape.outline}
              data-zone={cell.zone}
              key={cell.zone}
              class="target"
              role="button"
              tabindex={0}
              aria-label={`Pick ${inWords(cell)}`}
              data-target={cell.zone}
              onFocus={() => setPointed(cell.zone)}
              onClick={() => targets?.pickPlace(cell.zone)}
              onKeyDown={(event) => {
                if (event.key !== "Enter" && event.key !== " ") return;
                event.preventDefault();
                targets?.pickPlace(cell.zone);
              }}
            />
          ))}
        </svg>
      </div>
      <div class="tools" data-repeats>
        <span class="inspected">
          {inspected ? inWords(inspected) : "Point at a place to read it."}
          {!!inspected?.neighbours.length && `. Borders ${inspected.neighbours.join(", ")}`}
        </span>
        {inView < 0.97 && (
          <button title="Show the whole map" onClick={() => setZoom(zoom * inView * 0.995)}>
            Fit
          </button>
        )}
        <button aria-pressed={withKey} onClick={() => setWithKey(!withKey)}>
          Key
        </button>
        <button
          aria-label="Zoom out"
          onClick={() => setZoom(Math.max(Math.min(0.4, zoom), zoom / 1.3))}
        >
          −
        </button>
        <button aria-label="Zoom in" onClick={() => setZoom(Math.min(4, zoom * 1.3))}>
          +
        </button>
      </div>
      {withKey && <Key board={board} region={region} />}
      {withKey && (
        <label class="inline">
          Read a place
          <select value={pointed} onChange={(event) => setPointed(event.currentTarget.value)}>
            {board.cells.map(({ zone, label }) => (
              <option value={zone}>{label || zone}</option>
            ))}
          </select>
        </label>
      )}
    </figure>
  );
}
