import { useMemo } from "preact/hooks";
import { analysis, bearing } from "../api";
import type { ReviewResult } from "../gen/civlog/v1/analysis_pb";
import { Form, Seat, seatClass } from "../parts";
import { percent, signed } from "../words";
import { useJob } from "./job";
import type { Line } from "./line";

const [LEFT, WIDTH, HEIGHT] = [32, 300, 150];
const DASHES = ["", "6 3", "2 2", "9 3 2 3", "12 4", "1 4", "4 6"];

interface Cursor {
  version: number;
  goTo(version: number): void;
}

function Chart({ review, version, goTo }: Cursor & { review: ReviewResult }) {
  const { points, seats, turningPoints } = review;
  const last = points.at(-1)?.version ?? 1;
  const x = (at: number) => LEFT + (WIDTH * (Math.min(at, last) - 1)) / Math.max(1, last - 1);
  const y = (share = 0) => 10 + HEIGHT * (1 - share);
  const curves = useMemo(
    () =>
      seats.map(({ seat }) => (
        <polyline
          class={seatClass(seat)}
          stroke-dasharray={DASHES[(seat - 1) % DASHES.length]}
          points={points.map((at) => `${x(at.version)},${y(at.win[seat - 1])}`).join(" ")}
        />
      )),
    [review],
  );
  const now = points.findLast((point) => point.version <= version);
  return (
    <>
      <svg
        class="chart"
        viewBox={`0 0 ${LEFT + WIDTH + 8} ${HEIGHT + 32}`}
        role="img"
        aria-label="Each seat's chance of winning, over the game"
        onClick={({ currentTarget, clientX }) => {
          const box = currentTarget.getBoundingClientRect();
          const across = ((clientX - box.left) / box.width) * (LEFT + WIDTH + 8) - LEFT;
          goTo(Math.round(1 + (across / WIDTH) * (last - 1)));
        }}
      >
        {[0, 0.5, 1].map((share) => (
          <>
            <path class="rule" d={`M${LEFT} ${y(share)}h${WIDTH}`} />
            <text x={LEFT - 4} y={y(share) + 3} text-anchor="end">
              {percent(share)}
            </text>
          </>
        ))}
        <text x={LEFT} y={HEIGHT + 26}>
          version 1
        </text>
        <text x={LEFT + WIDTH} y={HEIGHT + 26} text-anchor="end">
          {last}
        </text>
        {curves}
        {turningPoints.map((point) => (
          <circle cx={x(point.version)} cy={y(point.after)} r={3.5} />
        ))}
        <path class="now" d={`M${x(version)} 4v${HEIGHT + 12}`} />
      </svg>
      <table>
        <thead>
          <tr>
            {["Seat", "Now", "Luck", "Own play", "Rivals"].map((name) => (
              <th>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {seats.map(({ seat, luck, decisions, rivals }) => (
            <tr>
              <td>
                <Seat seat={seat} />{" "}
                <svg class="chart sample" viewBox="0 0 30 6" aria-hidden="true">
                  <polyline
                    class={seatClass(seat)}
                    stroke-dasharray={DASHES[(seat - 1) % DASHES.length]}
                    points="0,3 30,3"
                  />
                </svg>
              </td>
              <td>{percent(now?.win[seat - 1] ?? 0)}</td>
              {[luck, decisions, rivals].map((share) => (
                <td>{signed(share)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Review({ line, ...cursor }: Cursor & { line: Line }) {
  const { start, status, result } = useJob<ReviewResult>();
  const ask = (data: FormData) => {
    const turningPoints = data.has("deep") ? undefined : 0;
    const request = { game: line.game, viewer: line.viewer, turningPoints };
    return start((signal) => analysis.reviewGame(request, bearing(line.token, signal)));
  };
  return (
    <section aria-label="Review">
      <h3>Review</h3>
      <Form submit={ask}>
        <div class="share">
          <label class="inline">
            <input type="checkbox" name="deep" /> Find turning points (slower)
          </label>
          <button>Chart the game</button>
        </div>
      </Form>
      {status}
      {result && (
        <>
          <Chart review={result} {...cursor} />
          <ul class="options">
            {result.turningPoints.map(({ version, seat, action, before, after, ...point }) => (
              <li>
                <button class="deed" onClick={() => cursor.goTo(version - 1)}>
                  <Seat seat={seat} /> <code>{action}</code> <small>{version}</small>
                </button>
                <small>
                  {percent(before)} to {percent(after)}.{" "}
                  {point.better &&
                    `${point.clear ? "Better" : "Perhaps better"}: ${point.better}, ` +
                      signed(point.gain?.value ?? 0)}
                </small>
              </li>
            ))}
          </ul>
          <p class="help">{result.method}</p>
        </>
      )}
    </section>
  );
}
