// The views of a game that this browser's tokens allow.
import { bearing, referee } from "../api";
import type { GetGameResponse } from "../gen/civlog/v1/referee_pb";
import { useQuery } from "../hooks";
import { wallet } from "../wallet";
import { seatsOf } from "../words";

/** None until the server has answered. */
export function useViewers({ game, ownSeat }: GetGameResponse): string[] | undefined {
  const id = game?.game ?? "";
  const token = wallet.tokenFor(id);
  // Asked for no viewer, the server names the widest. A finished branch may still hide secrets.
  const widest = useQuery(
    (signal) => referee.readEvents({ game: id, pageSize: 1 }, bearing(token, signal)),
    [token, !!game?.result],
  ).value?.viewer;
  if (!game || !widest) return undefined;
  const seats = seatsOf(game.players);
  const isArbiter = [id, game.tournament].some((of) => token.startsWith(`arbiter_${of}_`));
  if (widest === "all" || isArbiter) return ["spectator", ...seats.map(String), "all"];
  const held = seats.filter((seat) => seat === ownSeat || wallet.seats(id)[seat]);
  return ["spectator", ...held.map(String)];
}
