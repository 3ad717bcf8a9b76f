// The public API, and nothing else.
import { Code, ConnectError, createClient, type CallOptions } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AnalysisService } from "./gen/civlog/v1/analysis_pb";
import { RefereeService } from "./gen/civlog/v1/referee_pb";
import { TournamentService } from "./gen/civlog/v1/tournament_pb";

/** A connection can die without a word, so none is trusted for more milliseconds than this. */
export const PATIENCE = 45_000;

const transport = createConnectTransport({
  baseUrl: new URL(".", location.href).href,
  useBinaryFormat: true,
  defaultTimeoutMs: PATIENCE,
});
export const referee = createClient(RefereeService, transport);
export const analysis = createClient(AnalysisService, transport);
export const tournaments = createClient(TournamentService, transport);

export function bearing(token: string, signal?: AbortSignal): CallOptions {
  return { headers: token ? { authorization: `Bearer ${token}` } : {}, signal };
}

/** For a stream or a job, which takes as long as it takes. */
export function unhurried(token: string, signal?: AbortSignal): CallOptions {
  return { ...bearing(token, signal), timeoutMs: 0 };
}

/** Not `randomUUID`, which a page served without TLS lacks. */
export function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A version 4 UUID, so that standing passes' answers look like the seat's own. */
export function newKey(): string {
  return randomHex().replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

/** The server was not reached, is busy, or broke off: asking again may work. */
export function isPassing(error: unknown): boolean {
  return isOutage(error) || ConnectError.from(error).code === Code.ResourceExhausted;
}

function isOutage(error: unknown): boolean {
  const codes = [Code.Unknown, Code.Unavailable, Code.Canceled, Code.DeadlineExceeded];
  return error instanceof ConnectError && codes.includes(error.code);
}

/** A query's answer, or none if it is refused. A failure that may pass is no answer. */
export function unlessRefused<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error) => (isPassing(error) ? Promise.reject(error) : undefined));
}

export function messageOf(error: unknown): string {
  const { code, rawMessage } = ConnectError.from(error);
  const unanswered = code === Code.Unknown || code === Code.DeadlineExceeded;
  return unanswered && error instanceof ConnectError
    ? `No answer from the server (${rawMessage})`
    : rawMessage;
}

export function pause(failures: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, Math.min(250 * 2 ** failures, 4000)));
}

/** Only for queries, and for commands that carry an idempotency key. */
export async function retried<T>(call: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (failures === 5 || !isPassing(error)) throw error;
      await pause(failures);
    }
  }
}

/** As `retried`, but for as long as an outage lasts. */
export async function delivered<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await retried(call);
    } catch (error) {
      if (!isOutage(error)) throw error;
    }
  }
}
