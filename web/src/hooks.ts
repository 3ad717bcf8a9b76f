import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf, retried } from "./api";

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** A query. Its last answer stays up while the next is on its way. */
export function useQuery<T>(ask: (signal: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    const stop = new AbortController();
    retried(() => ask(stop.signal), stop.signal).then(
      (value) => stop.signal.aborted || setLoaded({ value }),
      (error) => stop.signal.aborted || setLoaded((old) => ({ ...old, error: messageOf(error) })),
    );
    return () => stop.abort();
  }, inputs);
  return loaded;
}

/** Work that a person starts: one at a time, and cancelled when they leave. */
export function useTask() {
  const [state, setState] = useState({ busy: false, error: "" });
  const running = useRef<AbortController | null>(null);
  const cancel = () => running.current?.abort();
  useEffect(() => cancel, []);
  async function run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setState({ busy: true, error: "" });
    const error = await work(signal).then(() => "", messageOf);
    running.current = null;
    setState({ busy: false, error: signal.aborted ? "" : error });
  }
  return { ...state, run, cancel };
}

/** Rises every so often, or never if `seconds` is 0. */
export function useTick(seconds: number): number {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    if (!seconds) return;
    const timer = setInterval(() => setTick((n) => n + 1), seconds * 1000);
    return () => clearInterval(timer);
  }, [seconds]);
  return tick;
}

export function useTitle(title: string): void {
  // Not in an effect: those wait for a frame, and a hidden tab draws none.
  const whole = title ? `${title} · civlog` : "civlog";
  if (document.title !== whole) document.title = whole;
}
