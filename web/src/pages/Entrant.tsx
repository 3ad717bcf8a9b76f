// Who the browser's player is in a tournament, and what comes next for them.
import {
  TournamentStatus,
  type Entrant,
  type GetTournamentResponse,
} from "../gen/civlog/v1/tournament_pb";
import { OtherDevice } from "../parts";
import { link } from "../route";
import { wallet } from "../wallet";

export const ownEntrant = ({ entrants }: GetTournamentResponse) =>
  entrants.find(({ player }) => player && wallet.player().startsWith(`player_${player}_`));

interface Props {
  own: Entrant;
  found: GetTournamentResponse;
  /** The games that wait for the player. */
  due: string[];
}

function NextStep({ own, found: { tournament, rounds }, due }: Props) {
  const isOwn = ({ entrant }: { entrant: number }) => entrant === own.entrant;
  const round = rounds.at(-1);
  const table = round?.tables.find(({ seats }) => seats.some(isOwn));
  if (tournament?.status === TournamentStatus.FINISHED) return <>The tournament is over.</>;
  if (own.withdrawn) return <>You have withdrawn.</>;
  if (tournament?.status === TournamentStatus.PLAYED_OUT) return <>Every round has been played.</>;
  if (!round) return <>Wait for the organiser to pair round 1. Your table will show here.</>;
  const wait = "If you are paired in the next round, your table will show here.";
  if (round.byes.some(isOwn))
    return (
      <>
        You have a bye in round {round.round}. {wait}
      </>
    );
  if (!table)
    return (
      <>
        You have no table in round {round.round}. {wait}
      </>
    );
  if (table.result)
    return (
      <>
        Your game of round {round.round} is over. {wait}
      </>
    );
  return (
    <>
      In round {round.round} you have seat {table.seats.find(isOwn)?.seat} at table {table.table}.{" "}
      {due.includes(table.game) && <b>It is your turn. </b>}
      {table.game && <a href={link(`game/${table.game}`)}>Go to your game</a>}
    </>
  );
}

export function OwnPlace(props: Props) {
  return (
    <section class="card notice" aria-label="Your place">
      <p role="status">
        You are <b>{props.own.name}</b>. <NextStep {...props} />
      </p>
      <OtherDevice token={wallet.player()} />
    </section>
  );
}
