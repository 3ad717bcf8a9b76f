// A token that was renewed, or is another store's, fails every call, even a spectator's.
import { Code, ConnectError } from "@connectrpc/connect";
import { bearing, referee } from "./api";
import { Confirm } from "./confirm";
import { useQuery } from "./hooks";
import { wallet } from "./wallet";

function Token({ token, whose, forget }: { token: string; whose: string; forget(): void }) {
  const isLapsed = useQuery(
    (signal) =>
      referee.whoAmI({}, bearing(token, signal)).then(
        () => false,
        (error) => ConnectError.from(error).code === Code.Unauthenticated,
      ),
    [token],
  ).value;
  function drop(): void {
    forget();
    location.reload();
  }
  return isLapsed ? (
    <div class="card notice">
      This server does not accept the token {whose}.{" "}
      <Confirm
        label="Forget it"
        question="Forget the token?"
        yes={{ label: "Forget it for good", run: drop }}
      >
        <p>
          If it belongs to another store that was served at this address, it may work again when
          that store is back.
        </p>
      </Confirm>
    </div>
  ) : null;
}

/** Offers to forget each such token. Never unasked: its own server may be back tomorrow. */
export function Lapsed({ game = "" }: { game?: string }) {
  const account = wallet.account();
  return (
    <>
      {Object.entries(wallet.seats(game)).map(([seat, token]) => (
        <Token
          token={token}
          whose={`that you hold for seat ${seat}`}
          forget={() => wallet.dropSeat(game, Number(seat))}
        />
      ))}
      {wallet.hostToken(game) && (
        <Token
          token={wallet.hostToken(game)}
          whose="that you hold as the host"
          forget={() => wallet.keepHosted(game, "")}
        />
      )}
      {account && (
        <Token
          token={account}
          whose="that you signed in with"
          forget={() => wallet.setAccount("")}
        />
      )}
    </>
  );
}
