// Two lines side by side, with what differs between them marked.
import { useState } from "preact/hooks";
import { bearing, referee } from "../api";
import { useLine, usePicture } from "../game/line";
import { Log } from "../game/Log";
import { Boards, Lag, Panels } from "../game/Position";
import { Seats } from "../game/Seats";
import { Timeline, stepped, useKeys } from "../game/Timeline";
import { useViewers } from "../game/viewers";
import type { GetGameResponse } from "../gen/civlog/v1/referee_pb";
import { useQuery, useTitle } from "../hooks";
import { Problem, ViewerPicker, Waiting } from "../parts";
import { amend, link, type Route } from "../route";
import { wallet } from "../wallet";
import { nameOf } from "../words";

type Params = Route["params"];

export function Compare({ ids, params }: { ids: [string, string]; params: Params }) {
  useTitle("Two lines");
  const ask = (game: string) => referee.getGame({ game }, bearing(wallet.tokenFor(game)));
  const { value, error } = useQuery(() => Promise.all([ask(ids[0]), ask(ids[1])]), []);
  return value ? <Pair games={value} params={params} /> : <Waiting error={error} />;
}

function useSide(info: GetGameResponse, viewer: string, at: number) {
  const id = info.game?.game ?? "";
  const line = useLine(id, viewer, wallet.tokenFor(id, Number(viewer)));
  const version = Math.min(Math.max(1, Math.floor(at)), line.loaded ? line.events.length : 0);
  return { info, id, line, version, ...usePicture(line, version, true) };
}

function Pair({ games, params }: { games: [GetGameResponse, GetGameResponse]; params: Params }) {
  const [together, setTogether] = useState(true);
  // One viewer for both, or what is hidden on one side would pass for a difference.
  const [ofLeft, ofRight] = [useViewers(games[0]), useViewers(games[1])];
  const viewers = ofRight && ofLeft?.filter((each) => ofRight.includes(each));
  const wanted = params.as ?? (games.every(({ game }) => game?.result) ? "all" : "spectator");
  const viewer = !viewers || viewers.includes(wanted) ? wanted : "spectator";
  const parted = games.flatMap(({ game }) => (game?.parent ? game.branchedAt + 2 : []));
  const start = parted.length ? Math.max(...parted) : Infinity;
  const left = useSide(games[0], viewer, Number(params.left) || start);
  const right = useSide(games[1], viewer, Number(params.right) || start);
  const longer = left.line.events.length >= right.line.events.length ? left : right;

  function move(side: typeof left, to: number): void {
    const at = Math.min(Math.max(1, to), longer.line.events.length);
    amend(together ? { left: at, right: at } : { [side === left ? "left" : "right"]: at });
  }
  useKeys((key) => {
    const to = stepped(key, longer.line.events, longer.version);
    if (to !== undefined) move(longer, to);
    return to !== undefined;
  });

  return (
    <main class="pair">
      <div class="heading">
        <h1>Two lines</h1>
        <span class="help standing">What differs between them is marked.</span>
        <label class="inline">
          <input type="checkbox" checked={together} onChange={() => setTogether(!together)} />
          Step together
        </label>
        <ViewerPicker viewers={viewers} viewer={viewer} pick={(as) => amend({ as })} />
      </div>
      {[left, right].map((side) => {
        const { info, id, line, version, picture, event, stale } = side;
        const shown = { picture, before: (side === left ? right : left).picture };
        const cursor = { events: line.events, version, goTo: (to: number) => move(side, to) };
        return (
          <section class="stage" aria-busy={stale} data-version={stale ? undefined : version}>
            <h2>
              <a href={link(`game/${id}`, { at: version })}>{info.game && nameOf(info.game)}</a>
            </h2>
            {line.error ? (
              <Problem text={line.error} />
            ) : (
              <>
                <Lag shown={event} wanted={version} />
                <Seats info={info} event={event} offline={!line.online} {...shown} />
                <Boards {...shown} />
                {version > 0 && <Timeline {...cursor} />}
                <div class="card">
                  <Log key={together} {...cursor} notes={[]} length={3} />
                </div>
                <Panels {...shown} />
              </>
            )}
          </section>
        );
      })}
    </main>
  );
}
