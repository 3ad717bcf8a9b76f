import { useLayoutEffect, useRef } from "preact/hooks";
import type { Verb } from "../gen/civlog/v1/referee_pb";
import { Form, Problem, Seat, field } from "../parts";
import { spaced } from "../words";
import { DealForm } from "./DealForm";
import type { Turn } from "./turn";

/** So few actions are quicker to read whole than to narrow. */
const FEW = 6;

export function Actions({ turn, verbs }: { turn: Turn; verbs: Verb[] }) {
  const { now, choice, prompt } = turn;
  const box = useRef<HTMLElement>(null);
  const byKeyboard = useRef(false);
  // The button that was pressed is gone, and the keyboard's place would be lost with it.
  useLayoutEffect(() => {
    if (byKeyboard.current && document.activeElement === document.body) box.current?.focus();
  });
  // Or a second Enter would send the last answer to the next question.
  const typed = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => typed.current?.form?.reset(), [turn.seat, prompt?.id]);
  const helpOn = (verb = "") => verbs.filter(({ usage }) => usage.split(" ")[0] === verb);
  const tip = (words: string) =>
    helpOn(words.split(" ")[0])
      .map(({ help }) => help)
      .join("\n");
  const button = (text: string, look: string, verb: string, run: () => unknown) => (
    <button
      key={text}
      class={look}
      title={tip(verb)}
      aria-disabled={turn.busy}
      onClick={() => turn.busy || run()}
    >
      {text}
    </button>
  );
  const whole = (action: string) => button(action, "act", action, () => turn.play(action));
  const partial = (word: string, pick: () => void) =>
    button(`${word} …`, "narrow", now.words[0] ?? word, pick);
  const unspelt = [...now.nextPlaces].filter(([, options]) =>
    options.some(({ words }) => words.length === now.words.length),
  );

  return (
    <section
      class="card actions"
      aria-label="Your turn"
      aria-busy={turn.busy}
      data-prompt={choice?.prompt?.id}
      tabIndex={-1}
      ref={box}
      onKeyDown={(event) => {
        byKeyboard.current = true;
        if (event.key !== "Escape") return;
        event.stopPropagation(); // Or the page's own handler would undo a second pick.
        turn.back?.();
      }}
      onPointerDown={() => (byKeyboard.current = false)}
    >
      <h2>
        <Seat seat={turn.seat} /> Your turn: {spaced(prompt?.question ?? "")}
      </h2>
      <Problem text={turn.error} />
      {turn.unsent && (
        <p class="card notice" role="status">
          <code>{turn.unsent}</code> will be sent when the connection is back. Keep this page open.
        </p>
      )}
      {(turn.back || now.left.length > FEW) && (
        <p class="sentence">
          <b>{[...new Set([...now.words, ...turn.picks.cards]), ...now.places].join(" ")}</b>
          {now.nextPlaces.size > 0 && <span>Pick a ringed place, or a button.</span>}
          {turn.back && <button onClick={turn.back}>Back</button>}
        </p>
      )}
      <div class="buttons choices">
        {now.left.length <= FEW
          ? now.left.map(({ action }) => whole(action))
          : [
              ...now.spelt.map(({ action }) => whole(action)),
              ...[...now.nextWords].map(([word, [first, second]]) =>
                first && !second
                  ? whole(first.action)
                  : partial(word, () => turn.pick({ words: [...now.words, word] })),
              ),
              ...unspelt.map(([place]) => {
                const action = now.playedBy(place);
                return action ? whole(action) : partial(place, () => turn.targets.pickPlace(place));
              }),
            ]}
      </div>
      {helpOn(now.words[0]).map(({ usage, help }) => (
        <p class="help">
          <code>{usage}</code> {help}
        </p>
      ))}
      {choice?.forms.map((form) => (
        <DealForm key={`${prompt?.id} ${form.head}`} form={form} play={turn.play} />
      ))}
      <details>
        <summary>Type an action</summary>
        <Form submit={(data) => turn.play(field(data, "action"))}>
          <div class="share">
            <input ref={typed} name="action" aria-label="Action" required autocomplete="off" />
            <button>Play</button>
          </div>
        </Form>
      </details>
    </section>
  );
}
