// Signing in with one token, or with the code that signing out gave.
import { bearing, referee, retried, unlessRefused } from "./api";
import { useQuery, useTask } from "./hooks";
import { Form, Problem, field } from "./parts";
import { go, link } from "./route";
import { wallet } from "./wallet";

async function keep(secret: string): Promise<true> {
  if (secret.startsWith("invite_")) {
    const { game, seat, used } = await referee.getInvitation({ invitation: secret });
    if (!used) wallet.keepInvitation(game, seat, secret);
    return true;
  }
  const { role, of, seat } = await referee.whoAmI({}, bearing(secret));
  if (role === "seat") wallet.keepSeat(of, seat, secret);
  else if (role === "host") wallet.keepHosted(of, secret);
  else wallet.setAccount(secret);
  return true;
}

/** A code is tokens and invitations, with spaces between. One that has lapsed spoils no other. */
async function signIn(code: string): Promise<void> {
  if (/^(invite|entry)_\w+$/.test(code)) return go(link(`join/${code}`));
  const secrets = code.split(/\s+/);
  if (secrets.length === 1) return void (await keep(code));
  let refused = 0;
  for (const secret of secrets) if (!(await unlessRefused(retried(() => keep(secret))))) refused++;
  if (refused)
    throw new Error(`${refused} of the code's ${secrets.length} parts are not valid here`);
}

export function Account() {
  const token = wallet.account();
  const who = useQuery(() => referee.whoAmI({}, bearing(token)), [token]);
  const task = useTask();
  return (
    <>
      {token ? (
        <p>
          Signed in as <b>{who.error ? "no one known" : who.value?.name || who.value?.role}</b>
        </p>
      ) : (
        <details>
          <summary>Sign in with a token</summary>
          <Form submit={(data) => task.run(() => signIn(field(data, "token")))}>
            <div class="share">
              <label>
                Any token, or the code that you kept when you signed out
                <input name="token" type="password" required autocomplete="off" />
              </label>
              <button>Sign in</button>
            </div>
          </Form>
        </details>
      )}
      <Problem text={task.error} />
    </>
  );
}
