// Finds a browser's own games, and the newest of everyone's.
import { bearing, referee, retried, unlessRefused } from "./api";
import type { GameSummary } from "./gen/civlog/v1/referee_pb";
import { wallet } from "./wallet";

export async function paged<T>(
  ask: (pageToken: string) => Promise<[T[], string]>,
  enough = Infinity,
): Promise<T[]> {
  const all: T[] = [];
  let token = "";
  do {
    const [some, next] = await retried(() => ask(token));
    all.push(...some);
    token = next;
  } while (token && all.length < enough);
  return all;
}

type Which = { mine?: boolean; myTurn?: boolean; hosted?: boolean };

export function newestGames(which: Which, enough = Infinity): Promise<GameSummary[]> {
  const request = { ...which, newestFirst: true, pageSize: Math.min(enough, 1000) };
  return paged(async (pageToken) => {
    const page = await referee.listGames({ ...request, pageToken }, bearing(wallet.account()));
    return [page.games, page.nextPageToken];
  }, enough);
}

/** For its action or its consent, as the server's `myTurn` has it for a player. */
function awaits(game: GameSummary, seat: number): boolean {
  const status = game.seats[seat - 1];
  const toPlay = !game.paused && game.prompts.some((prompt) => prompt.seat === seat);
  const toAgree = !!game.proposal && !game.agreed.includes(seat);
  return (toPlay || toAgree) && !game.result && !status?.bot && !status?.out;
}

/** Each is asked for by its id or its player, so the size of the store doesn't matter. */
export async function ownGames(): Promise<{ own: GameSummary[]; due: Set<string> }> {
  const ofPlayer = async (which: Which) =>
    (wallet.player() && (await unlessRefused(newestGames(which)))) || [];
  const own = new Map((await ofPlayer({ mine: true, hosted: true })).map((g) => [g.game, g]));
  const due = new Set((await ofPlayer({ myTurn: true })).map(({ game }) => game));
  for (const id of wallet.games()) {
    const ask = () => referee.getGame({ game: id }, bearing(wallet.tokenFor(id)));
    const game = own.get(id) ?? (await unlessRefused(retried(ask)))?.game;
    if (game) own.set(id, game);
    if (game && Object.keys(wallet.seats(id)).some((seat) => awaits(game, Number(seat))))
      due.add(id);
  }
  return { own: [...own.values()], due };
}
