// The strip above the board: who sits where, their main numbers, and whose turn it is.
import { useRef } from "preact/hooks";
import type { GetGameResponse, SeatStatus } from "../gen/civlog/v1/referee_pb";
import type { Event, Picture } from "../gen/civlog/v1/table_pb";
import { useTick } from "../hooks";
import { Seat, seatClass } from "../parts";
import { duration, spaced } from "../words";
import { Stats, counterpart } from "./Panels";

/** It stands still while the server can't be heard, since the time may be given back. */
function Clock({ status, offline }: { status: SeatStatus; offline?: boolean }) {
  useTick(status.deadline ? 1 : 0);
  const { deadline, millisecondsLeft } = status;
  const now = useRef(Date.now());
  if (!offline) now.current = Date.now();
  const left = deadline ? Date.parse(deadline) - now.current : Number(millisecondsLeft);
  return <time role="timer">{duration(left)}</time>;
}

interface Props {
  info: GetGameResponse;
  event?: Event;
  picture?: Picture;
  before?: Picture;
  own?: number[];
  offline?: boolean;
}

export function Seats({ info, event, picture, before, own, offline }: Props) {
  return (
    <ul class="seats">
      {info.game?.seats.map((status) => {
        const { seat, bot, out } = status;
        const panels = picture?.panels.filter((each) => each.seat === seat) ?? [];
        const panel = panels.find(({ stats }) => stats.length) ?? panels[0];
        const holder = info.holders.find((each) => each.seat === seat);
        const asked = event?.prompts.find((prompt) => prompt.seat === seat);
        const place = event?.result?.winners.includes(seat) ? 1 : event?.result?.ranks[seat - 1];
        const who = [holder?.name, own?.includes(seat) && "you", bot && `${bot} bot`, out && "out"];
        return (
          <li class={`card ${seatClass(seat)} ${asked ? "asked" : ""}`}>
            <div class="who">
              <Seat seat={seat} />
              <b>{panel?.title.replace(/^Seat \d+: /, "") ?? `Seat ${seat}`}</b>
              <small>{who.filter(Boolean).join(", ")}</small>
              {info.game?.clock && <Clock status={status} offline={offline} />}
              {asked && <span class="tag">▶ {spaced(asked.question)}</span>}
              {place && <span class="tag">{place === 1 ? "★ won" : `place ${place}`}</span>}
            </div>
            {panel && <Stats panel={panel} before={counterpart(panel, before)} />}
          </li>
        );
      })}
    </ul>
  );
}
