import { useState } from "preact/hooks";
import { bearing, referee, tournaments } from "../api";
import type { GameSummary } from "../gen/civlog/v1/referee_pb";
import type { TournamentSummary } from "../gen/civlog/v1/tournament_pb";
import { useQuery, useTask, useTick, useTitle } from "../hooks";
import { Form, Problem, field } from "../parts";
import { link } from "../route";
import { wallet } from "../wallet";
import { nameOf, outlook } from "../words";
import { describe } from "./Tournament";

const PAGE = 30;
/** The server lists the oldest first, and a store may be huge. */
const MOST_PAGES = 20;

async function paged<T>(ask: (pageToken: string) => Promise<[T[], string]>): Promise<T[]> {
  const all: T[] = [];
  for (let page = 0, token = ""; page < MOST_PAGES && (token || !page); page++) {
    const [some, next] = await ask(token);
    all.push(...some);
    token = next;
  }
  return all;
}

async function listGames(account: string) {
  const list = (which: { mine?: boolean; myTurn?: boolean }) =>
    paged<GameSummary>(async (pageToken) => {
      const page = await referee.listGames(
        { pageToken, pageSize: 1000, ...which },
        bearing(account),
      );
      return [page.games, page.nextPageToken];
    });
  const open = new Map((await list({})).map((game) => [game.game, game]));
  const own = new Map<string, GameSummary>();
  const isPlayer = account.startsWith("player_");
  for (const game of isPlayer ? await list({ mine: true }) : []) own.set(game.game, game);
  const due = new Set((isPlayer ? await list({ myTurn: true }) : []).map(({ game }) => game));
  for (const id of wallet.games()) {
    const hidden = () =>
      referee.getGame({ game: id }, bearing(wallet.tokenFor(id))).catch(() => {});
    const game = open.get(id) ?? (await hidden())?.game;
    if (game) own.set(id, game);
    if (game?.prompts.some(({ seat }) => wallet.seats(id)[seat])) due.add(id);
  }
  return {
    due,
    own: [...own.values()],
    others: [...open.values()].filter((g) => !own.has(g.game)),
  };
}

function Games({ title, games, due }: { title: string; games: GameSummary[]; due?: Set<string> }) {
  const [shown, setShown] = useState(PAGE);
  const newest = games.toSorted((a, b) => b.updated.localeCompare(a.updated));
  return games.length ? (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul class="listing">
        {newest.slice(0, shown).map((game) => (
          <li key={game.game} class="card">
            <a href={link(`game/${game.game}`)}>{nameOf(game)}</a>
            {due?.has(game.game) && <span class="tag">▶ your turn</span>}
            <small>
              {game.ruleset}, {game.players} seats{game.parent && ", a branch"}
            </small>
            <small>
              Turn {game.turn}: {outlook(game)}
            </small>
          </li>
        ))}
      </ul>
      {shown < games.length && <button onClick={() => setShown(shown * 2)}>More</button>}
    </section>
  ) : null;
}

function Account({ token, change }: { token: string; change(token: string): void }) {
  const who = useQuery(() => referee.whoAmI({}, bearing(token)), [token]);
  const task = useTask();
  const signIn = (data: FormData) =>
    task.run(async () => {
      const given = field(data, "token");
      const { role, of, seat } = await referee.whoAmI({}, bearing(given));
      if (role === "seat") wallet.keepSeat(of, seat, given);
      change(role === "seat" ? "" : given);
    });
  const signOut = () => confirm("This browser will forget the token. Go on?") && change("");
  return token ? (
    <p>
      Signed in as <b>{who.error ? "no one known" : who.value?.name || who.value?.role}</b>{" "}
      <button onClick={signOut}>Sign out</button>
    </p>
  ) : (
    <details>
      <summary>Sign in with a token</summary>
      <Form submit={signIn}>
        <div class="share">
          <label>
            A seat's, a player's, an arbiter's or the operator's token
            <input name="token" type="password" required autocomplete="off" />
          </label>
          <button>Sign in</button>
        </div>
      </Form>
      <Problem text={task.error} />
    </details>
  );
}

export function Lobby() {
  useTitle("");
  const [account, setAccount] = useState({ token: wallet.account() });
  const inputs = [account, useTick(document.hidden ? 120 : 15)];
  const games = useQuery(() => listGames(account.token), inputs);
  const events = useQuery(
    () =>
      paged<TournamentSummary>(async (pageToken) => {
        const page = await tournaments.listTournaments({ pageToken }, bearing(account.token));
        return [page.tournaments, page.nextPageToken];
      }),
    inputs,
  ).value;
  const { own = [], others = [] } = games.value ?? {};
  function change(token: string): void {
    wallet.setAccount(token);
    setAccount({ token });
  }
  return (
    <main class="page">
      <div class="heading">
        <h1 class="standing">Games</h1>
        <a class="act" href="#/new">
          Start a game
        </a>
      </div>
      <Problem text={games.error} />
      {games.value && !own.length && !others.length && <p>There are no games here yet.</p>}
      <Games title="Your games" games={own} due={games.value?.due} />
      {!!events?.length && (
        <section aria-label="Tournaments">
          <h2>Tournaments</h2>
          <ul class="listing">
            {events.toReversed().map((each) => (
              <li class="card">
                <a href={link(`tournament/${each.tournament}`)}>
                  {each.terms?.name || each.tournament.slice(0, 8)}
                </a>
                <small>{describe(each)}</small>
              </li>
            ))}
          </ul>
        </section>
      )}
      <Games title="Being played" games={others.filter((game) => !game.result)} />
      <Games title="Finished" games={others.filter((game) => game.result)} />
      <Account token={account.token} change={change} />
    </main>
  );
}
