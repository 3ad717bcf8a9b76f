import type { ChanceInterval } from "./gen/civlog/v1/analysis_pb";
import type { GameSummary } from "./gen/civlog/v1/referee_pb";
import type { Prompt, Result } from "./gen/civlog/v1/table_pb";

export const spaced = (name: string) => name.replace(/^civlog\./, "").replaceAll("-", " ");
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const nameOf = (game: GameSummary) => game.name || `Game ${game.game.slice(0, 8)}`;
export const seatsOf = (players: number) => Array.from({ length: players }, (_, n) => n + 1);

/** A change of chance, in percentage points, and never minus nothing. */
export function points(change: number): string {
  const size = Math.abs(change * 100).toFixed(1);
  return (change < 0 && Number(size) ? "-" : "+") + size;
}

export function gainOf({ value, low, high }: ChanceInterval): string {
  return `${points(value)} percentage points (${points(low)} to ${points(high)})`;
}

function seats(numbers: number[]): string {
  return `seat${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`;
}

type Standing = { result?: Result; prompts: Prompt[]; paused?: boolean };

export function outlook({ result, prompts, paused }: Standing): string {
  if (!result)
    return paused ? "paused" : `waiting for ${seats(prompts.map((prompt) => prompt.seat))}`;
  if (result.unsettled && !result.winners.length) return "over, result unknown (guessed draws)";
  const who = result.winners.length ? seats(result.winners) : "no one";
  const rest = result.unsettled ? ", other places unknown (guessed draws)" : "";
  return `${who} won (${spaced(result.victory)})${rest}`;
}

export function duration(milliseconds: number): string {
  const all = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(all % 60).padStart(2, "0")}`;
}
