// A button for what can't be undone. It says what will happen, and asks first.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSeen } from "./repeats";

interface Choice {
  label: string;
  run(): unknown;
}

interface Props {
  label: string;
  question: string;
  yes: Choice;
  /** A harmless way to get much the same. */
  instead?: Choice;
  disabled?: boolean;
  /** What will happen. */
  children: ComponentChildren;
}

function Dialog({ question, yes, instead, children, close }: Props & { close(): void }) {
  const box = useRef<HTMLDialogElement>(null);
  const [heading, isSeen] = [useId(), useSeen(question)];
  useLayoutEffect(() => box.current?.showModal(), []);
  const button = ({ label, run }: Choice, look: string) => (
    <button
      type="button"
      class={look}
      aria-disabled={!isSeen}
      onClick={() => {
        if (!isSeen) return;
        box.current?.close();
        run();
      }}
    >
      {label}
    </button>
  );
  return (
    <dialog
      class="card"
      ref={box}
      aria-labelledby={heading}
      onClose={close}
      onKeyDown={(key) => key.stopPropagation()} // Or an arrow would step the game behind it.
    >
      <h2 id={heading}>{question}</h2>
      {children}
      <div class="buttons">
        {/* First, so that it has the focus. */}
        <button type="button" onClick={() => box.current?.close()}>
          Cancel
        </button>
        {instead && button(instead, "act")}
        {button(yes, "danger")}
      </div>
    </dialog>
  );
}

export function Confirm(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-disabled={props.disabled} onClick={() => setOpen(!props.disabled)}>
        {props.label}
      </button>
      {isOpen && <Dialog {...props} close={() => setOpen(false)} />}
    </>
  );
}
