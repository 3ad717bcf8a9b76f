import { useMemo, useState } from "preact/hooks";
import type { Note } from "../gen/civlog/v1/referee_pb";
import type { Event } from "../gen/civlog/v1/table_pb";
import { Seat } from "../parts";
import { spaced } from "../words";

interface Props {
  events: Event[];
  version: number;
  notes: Note[];
  goTo(version: number): void;
  length?: number;
}

function Entry({ event, goTo }: { event: Event; goTo: Props["goTo"] }) {
  const { version, seat, action, ruling, kind, reason, flagged, story } = event;
  // Its ruling counts milliseconds, and its story says the same in words.
  const deed =
    action ||
    (kind !== "DowntimeReturned" && ruling) ||
    kind.replace(/\B[A-Z]/g, " $&").toLowerCase();
  return useMemo(
    () => (
      <>
        <button class="deed" onClick={() => goTo(version)}>
          {seat > 0 && <Seat seat={seat} />} <code>{deed}</code> <small>{version}</small>
        </button>
        {story.map(({ text }) => (
          <p>{text}</p>
        ))}
        {reason && <p>Reason: {reason}</p>}
        {flagged && <p>Flagged: what was taken back had shown a secret or a draw.</p>}
      </>
    ),
    [event],
  );
}

/** Newest first, from the version on show. */
export function Log({ events, version, notes, goTo, length = 40 }: Props) {
  const [shown, setShown] = useState(length);
  const recent = events.slice(Math.max(0, version - shown), version).reverse();
  return (
    <>
      <ol class="log" aria-label="Log">
        {recent.map((event) => {
          const earlier = events[event.version - 2];
          return (
            <li key={event.version} data-version={event.version}>
              {(earlier?.phase !== event.phase || earlier.turn !== event.turn) && (
                <h4>
                  Turn {event.turn}, {spaced(event.phase)} ↑
                </h4>
              )}
              <Entry event={event} goTo={goTo} />
              {notes
                .filter((note) => note.version === event.version)
                .map(({ author, text }) => (
                  <blockquote>
                    <b>{author}:</b> {text}
                  </blockquote>
                ))}
            </li>
          );
        })}
      </ol>
      {shown < version && <button onClick={() => setShown(shown + 100)}>Earlier</button>}
    </>
  );
}
