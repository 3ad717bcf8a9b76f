import { useEffect, useRef, useState } from "preact/hooks";
import { isPassing, messageOf, pause } from "./api";

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** A query. Its last answer stays up while the next is on its way, and it outlasts an outage. */
export function useQuery<T>(ask: (signal: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    const stop = new AbortController();
    async function attempt(failures: number): Promise<void> {
      try {
        const value = await ask(stop.signal);
        if (!stop.signal.aborted) setLoaded({ value });
      } catch (error) {
        if (stop.signal.aborted) return;
        const passing = isPassing(error);
        if (!passing || failures >= 3) setLoaded((old) => ({ ...old, error: messageOf(error) }));
        if (!passing) return;
        await pause(failures);
        if (!stop.signal.aborted) void attempt(failures + 1);
      }
    }
    void attempt(0);
    return () => stop.abort();
  }, inputs);
  return loaded;
}

/**
 * Work that a person starts: one at a time, and cancelled when they leave.
 * Its error goes once `situation` differs from what it was when the work failed.
 */
export function useTask(situation: () => unknown = () => "") {
  const [state, setState] = useState({ busy: false, error: "" });
  const [present, failedIn] = [useRef(situation), useRef<unknown>(undefined)];
  present.current = situation;
  if (state.error && failedIn.current !== situation()) setState({ ...state, error: "" });
  const running = useRef<AbortController | null>(null);
  const cancel = () => running.current?.abort();
  useEffect(() => cancel, []);
  async function run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setState({ busy: true, error: "" });
    const error = await work(signal).then(() => "", messageOf);
    running.current = null;
    failedIn.current = present.current();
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
