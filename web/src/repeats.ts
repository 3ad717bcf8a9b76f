// A double click, a double tap or a held key must not answer a question that it brought up.
import { useEffect, useState } from "preact/hooks";

const BUTTONS = "button, [role=button]";
const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };
const READING_MILLISECONDS = 400;

function swallow(event: Event): void {
  if ((event.target as Element).closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}

const isOnButton = (event: Event) => !!(event.target as Element).closest(BUTTONS);

/** Everywhere but inside an element marked `data-repeats`, such as the timeline. */
export function ignoreRepeats(): void {
  let [isTouch, last] = [false, undefined as MouseEvent | undefined];
  function onClick(click: MouseEvent): void {
    // Some phones count each tap as a first click.
    const isSecondTap =
      isTouch &&
      last &&
      click.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_TAP.pixels;
    last = click;
    if ((click.detail > 1 || isSecondTap) && isOnButton(click)) swallow(click);
  }
  function onKey(key: KeyboardEvent): void {
    if (key.repeat && (key.key === "Enter" || (key.key === " " && isOnButton(key)))) swallow(key);
  }
  addEventListener("pointerdown", (press) => (isTouch = press.pointerType === "touch"), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

/** Whether `question` has been on show for long enough that a click can be meant for it. */
export function useSeen(question: string): boolean {
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    setSeen(undefined);
    const timer = setTimeout(() => setSeen(question), READING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [question]);
  return seen === question;
}
