// A seat's open question: its legal actions, the clicks so far, and sending the answer.
import { useMemo, useState } from "preact/hooks";
import { bearing, newKey, randomHex, referee } from "../api";
import type { GameSummary } from "../gen/civlog/v1/referee_pb";
import type { Picture } from "../gen/civlog/v1/table_pb";
import { useQuery, useTask } from "../hooks";
import { useSeen } from "../repeats";
import type { Line } from "./line";
import { NO_PICKS, narrowed, optionsOf, type Picks, type Targets } from "./picking";

export function useTurn(game: GameSummary, line: Line, seat: number, picture?: Picture) {
  const openPrompt = () => line.events.at(-1)?.prompts.find((each) => each.seat === seat);
  const prompt = openPrompt();
  const listed = useQuery(
    async (signal) =>
      prompt && (await referee.listActions({ game: game.game, seat }, bearing(line.token, signal))),
    // Another seat's action can change what is legal under the same prompt.
    [line, seat, line.events.length, line.online],
  );
  const choice = listed.value?.choices.find(
    (each) => each.prompt?.id === prompt?.id && each.prompt?.seat === seat,
  );
  const question = `${seat}/${prompt?.id}`;
  const [trail, setTrail] = useState({ question, steps: [] as Picks[] });
  const task = useTask(() => `${seat}/${openPrompt()?.id}/${game.paused}`);
  const [sent, setSent] = useState("");
  const isSeen = useSeen(`${seat}/${choice?.prompt?.id}`) && !!choice;

  const zones = picture?.boards.flatMap((board) => board.cells.map((cell) => cell.zone)).join(" ");
  const options = useMemo(
    () => optionsOf(choice?.actions ?? [], new Set(zones?.split(" "))),
    [choice, zones],
  );
  const steps = trail.question === question ? trail.steps : [];
  const picks = steps.at(-1) ?? NO_PICKS;
  const now = useMemo(() => narrowed(options, picks), [options, picks]);
  const pick = (more: Partial<Picks>) =>
    setTrail({ question, steps: [...steps, { ...picks, ...more }] });

  const play = (action: string) =>
    task.run(async () => {
      const request = {
        game: game.game,
        seat,
        action,
        prompt: prompt?.id,
        idempotencyKey: newKey(),
        entropy: action === "ready" && game.takesEntropy ? `${game.commitment}-${randomHex()}` : "",
      };
      setSent(action);
      await line.send(() => referee.submitAction(request, bearing(line.token)));
    });

  const targets: Targets = {
    seat,
    places: isSeen ? now.nextPlaces : new Set(),
    chosen: steps.length ? now.places : [],
    cards: isSeen ? now.cards : new Set(),
    pickPlace(zone) {
      const action = now.playedBy(zone);
      if (action) void play(action);
      else pick({ places: [...now.places, zone] });
    },
    pickCard: (word) => pick({ cards: [...picks.cards, word] }),
  };
  return {
    seat,
    prompt,
    choice,
    now,
    targets,
    play,
    pick,
    picks,
    back: steps.length ? () => setTrail({ question, steps: steps.slice(0, -1) }) : undefined,
    /** Its answer is on its way, or it has only just come up. */
    busy: task.busy || !isSeen,
    /** The action that waits for the connection. */
    unsent: task.busy && !line.online ? sent : "",
    error: task.error || (line.online ? listed.error : ""),
  };
}

export type Turn = ReturnType<typeof useTurn>;
