// Leaves nothing for the browser's next user, once its owner has a way back in.
import { useState } from "preact/hooks";
import { useQuery, useTitle } from "../hooks";
import { ownGames } from "../listing";
import { Copyable, Form } from "../parts";
import { wallet } from "../wallet";
import { nameOf } from "../words";

export function SignOut() {
  useTitle("Sign out");
  const code = wallet.code();
  // Another tab may take a seat meanwhile, which the code that was copied would lack.
  const [kept, setKept] = useState("");
  const live = useQuery(ownGames, [code]).value?.own.filter((game) => !game.result);
  return (
    <main class="page narrow-page">
      <h1>Sign out</h1>
      <div class="card">
        <Form submit={() => wallet.signOut()}>
          <p>This browser will forget your seats and your tokens, in all of its tabs.</p>
          {!!live?.length && <p>Still being played: {live.map(nameOf).join(", ")}.</p>}
          {code && (
            <>
              <p class="card notice">
                <b>Without this code, you may lose your games for good.</b> Keep it where only you
                can read it, and sign in with it on the first page.
              </p>
              <Copyable label="Your code" text={code} />
              <p class="help">Leave no copy on a shared device, not even in its clipboard.</p>
              <label class="inline">
                <input
                  type="checkbox"
                  required
                  checked={kept === code}
                  onChange={(event) => setKept(event.currentTarget.checked ? code : "")}
                />
                I have kept the code, or I don't need these games
              </label>
            </>
          )}
          <button class="danger">Sign out</button>
        </Form>
      </div>
    </main>
  );
}
