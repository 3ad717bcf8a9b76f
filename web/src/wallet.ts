// The tokens that this browser holds. They go out only in a header: there are no cookies.
import type { SeatAccess } from "./gen/civlog/v1/referee_pb";

type BySeat = Record<number, string>;

function read<T>(key: string, absent: T): T {
  const text = localStorage.getItem(`civlog/${key}`);
  return text === null ? absent : (JSON.parse(text) as T);
}

function write(key: string, value: unknown): void {
  localStorage.setItem(`civlog/${key}`, JSON.stringify(value));
}

export const wallet = {
  /** A player's, an arbiter's or the operator's token, or none. */
  account: () => read("account", ""),
  setAccount: (token: string) => write("account", token),
  seats: (game: string) => read<BySeat>(`seats/${game}`, {}),
  invitations: (game: string) => read<BySeat>(`invitations/${game}`, {}),
  keepSeat(game: string, seat: number, token: string): void {
    write(`seats/${game}`, { ...wallet.seats(game), [seat]: token });
  },
  dropSeat(game: string, seat: number): void {
    const seats = wallet.seats(game);
    delete seats[seat];
    if (Object.keys(seats).length) write(`seats/${game}`, seats);
    else localStorage.removeItem(`civlog/seats/${game}`);
  },
  keep(game: string, ways: SeatAccess[]): void {
    for (const { seat, access } of ways) {
      if (access.case === "token") wallet.keepSeat(game, seat, access.value);
      if (access.case === "invitation") {
        write(`invitations/${game}`, { ...wallet.invitations(game), [seat]: access.value });
      }
    }
  },
  /** The token that shows the most of a game, through the eyes of `seat` if it is held. */
  tokenFor(game: string, seat = 0): string {
    const seats = wallet.seats(game);
    return seats[seat] ?? Object.values(seats)[0] ?? wallet.account();
  },
  games: () =>
    Object.keys(localStorage).flatMap((key) => /^civlog\/seats\/(.*)/.exec(key)?.[1] ?? []),
  /** The server names no parent for a sampled branch, so its maker remembers it. */
  source: (game: string) => read(`source/${game}`, ""),
  keepSource: (game: string, source: string) => write(`source/${game}`, source),
  /** The same key after a reload, so that a lost reply doesn't lose the seat. */
  keyFor(purpose: string, fresh: string): string {
    write(`key/${purpose}`, read(`key/${purpose}`, fresh));
    return read(`key/${purpose}`, fresh);
  },
};
