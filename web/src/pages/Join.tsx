// Where a link with an invitation or a seat's token leads. Nothing is used up before a click.
import { bearing, newKey, referee, retried, tournaments, unlessRefused } from "../api";
import { useQuery, useTask, useTitle } from "../hooks";
import { Lapsed } from "../lapsed";
import { Form, Problem, field } from "../parts";
import { link, replace } from "../route";
import { NameField, playerToken } from "../seating";
import { wallet } from "../wallet";
import { enter } from "./Tournament";

async function takeSeat(secret: string, name: string): Promise<string> {
  if (secret.startsWith("seat_")) {
    const { of, seat } = await referee.whoAmI({}, bearing(secret));
    wallet.keepSeat(of, seat, secret);
    return of;
  }
  const request = { invitation: secret, idempotencyKey: wallet.keyFor(secret, newKey()) };
  const player = await playerToken(name);
  const { game, seat, token } = await retried(() => referee.claimSeat(request, bearing(player)));
  wallet.keepSeat(game, seat, token);
  return game;
}

export function Join({ secret }: { secret: string }) {
  useTitle("Invitation");
  const task = useTask();
  const isInvitation = secret.startsWith("invite_");
  // A seat's invitation and a tournament's look alike.
  const { value, error } = useQuery(async () => {
    const asked = isInvitation ? tournaments.getTournament({ invitation: secret }) : undefined;
    return { tournament: (asked && (await unlessRefused(asked)))?.tournament };
  }, []);
  const event = value?.tournament;
  const accept = (data: FormData) =>
    task.run(async () => {
      if (event) replace(link(`tournament/${await enter(event, { invitation: secret })}`));
      else replace(link(`game/${await takeSeat(secret, field(data, "player"))}`));
    });
  return (
    <main class="page narrow-page">
      <h1>You are invited{event?.terms?.name && ` to ${event.terms.name}`}</h1>
      <Problem text={error} />
      {value && (
        <div class="card">
          <Form submit={accept}>
            {!event && isInvitation && <NameField />}
            <p class="help">This browser will keep your place, so use one that is your own.</p>
            <Problem text={task.error} />
            {task.error && <Lapsed />}
            <button class="act">{event ? "Join the tournament" : "Take the seat"}</button>
          </Form>
        </div>
      )}
    </main>
  );
}
