// What a seat may do beside playing: answer a proposal, make one, resign, or give the seat away.
import { bearing, newKey, referee } from "../api";
import { Confirm } from "../confirm";
import type { GameSummary } from "../gen/civlog/v1/referee_pb";
import { useQuery, useTask } from "../hooks";
import { Problem } from "../parts";
import { useSeen } from "../repeats";
import { go } from "../route";
import { wallet } from "../wallet";
import { nameOf } from "../words";
import { openBranch, type BranchFields } from "./Branches";
import type { Line } from "./line";

export interface Seated {
  game: GameSummary;
  line: Line;
  seat: number;
}

function useRulings({ game, line, seat }: Seated) {
  // Not every event, or bots would play a refusal off the screen before it is read.
  const task = useTask(() => line.events.findLast(({ actor }) => actor !== "bot")?.version);
  function send(ruling: string, answering: { proposal?: string; ifVersion?: number } = {}) {
    const request = { game: game.game, seat, ruling, idempotencyKey: newKey(), ...answering };
    return task.run(() => line.send(() => referee.submitRuling(request, bearing(line.token))));
  }
  return { send, task };
}

type Send = ReturnType<typeof useRulings>["send"];

function Undone({ line, version }: { line: Line; version: number }) {
  const count = line.events.slice(version).filter((event) => event.seat && !event.ruling).length;
  return (
    <p>
      This undoes {count} action{count === 1 ? "" : "s"}, and play goes on from turn{" "}
      {line.events[version - 1]?.turn}.
    </p>
  );
}

function Answers({ game, line, seat, send }: Seated & { send: Send }) {
  const { proposal, version } = game;
  const isSeen = useSeen(proposal);
  const answer = (word: string) => isSeen && send(word, { proposal, ifVersion: version });
  const button = (label: string, word: string) => (
    <button aria-disabled={!isSeen} onClick={() => answer(word)}>
      {label}
    </button>
  );
  const [verb, target] = proposal.split(" ");
  const agree =
    verb === "takeback" ? (
      <Confirm
        label="Agree"
        question={`Go back to version ${target}?`}
        yes={{ label: "Agree to go back", run: () => answer("agree") }}
        disabled={!isSeen}
      >
        <Undone line={line} version={Number(target)} />
      </Confirm>
    ) : (
      button("Agree", "agree")
    );
  return (
    <div class="buttons">
      {!game.agreed.includes(seat) && agree}
      {button(game.agreed[0] === seat ? "Withdraw" : "Refuse", "refuse")}
    </div>
  );
}

export function Proposal(props: Seated) {
  const { game, line, seat } = props;
  const { send, task } = useRulings(props);
  if (game.result || !(game.paused || game.proposal)) return null;
  const made = line.events.findLast((e) => e.kind === "ProposalMade" && e.version <= game.version);
  return (
    <section class="card notice proposal" role="status">
      {game.paused && (
        <p>
          The game is paused. {seat > 0 && <button onClick={() => send("resume")}>Resume</button>}
        </p>
      )}
      {game.proposal && (
        <p>
          Proposed: <b>{game.proposal}</b>. Agreed by seat {game.agreed.join(", ")}.
        </p>
      )}
      {/* A new proposal gets new buttons, which closes a dialog about the last one. */}
      {game.proposal && seat > 0 && (
        <Answers key={`${seat} ${made?.version} ${game.proposal}`} {...props} send={send} />
      )}
      <Problem text={task.error} />
    </section>
  );
}

export function Requests(props: Seated & { version: number }) {
  const { game, line, seat, version } = props;
  const { send, task } = useRulings(props);
  const returnable = useQuery(
    (signal) => referee.getGame({ game: game.game }, bearing(line.token, signal)),
    [game.version],
  ).value?.returnable;
  const facesBots = game.seats.every((each) => each.seat === seat || each.bot || each.out);
  const botsBut = (own: number) =>
    Object.fromEntries(
      game.seats.flatMap((each) =>
        each.seat === own ? [] : [[each.seat, each.bot || "heuristic"]],
      ),
    );
  const copy = (label: string, fields: BranchFields) => {
    const name = `A copy of ${nameOf(game)}`.slice(0, 200);
    const run = () => task.run(() => openBranch(game, line.token, { name, ...fields }));
    return game.commitment || game.tournament ? undefined : { label, run };
  };
  const handBack = () =>
    task.run(async () => {
      await referee.returnSeat({ game: game.game, seat }, bearing(line.token));
      wallet.dropSeat(game.game, seat);
      go("#/");
    });

  const takeback = facesBots ? (
    <Confirm
      label={`Take back to version ${version}`}
      question={`Go back to version ${version}?`}
      yes={{ label: "Go back", run: () => send(`takeback ${version}`) }}
      instead={copy("Play on from there in a copy", {
        version,
        claimSeats: [seat],
        bots: botsBut(seat),
      })}
    >
      <Undone line={line} version={version} />
    </Confirm>
  ) : (
    <button onClick={() => send(`takeback ${version}`)}>
      Propose a takeback to version {version}
    </button>
  );
  const bot = game.seats[seat - 1]?.bot ? (
    <button onClick={() => send("bot none")}>Play myself</button>
  ) : (
    <Confirm
      label="Let a bot play"
      question={`Hand seat ${seat} to a bot?`}
      yes={{ label: "Hand it over", run: () => send("bot heuristic") }}
      instead={copy("Let bots play a copy", { bots: botsBut(0) })}
    >
      <p>
        {facesBots
          ? "Only bots will be left. They will play the game to its end at once, and that can't be undone."
          : "The bot will make every move for you, and its moves count, until you press “Play myself”."}
      </p>
    </Confirm>
  );
  const pause = !game.paused && <button onClick={() => send("pause")}>Propose a pause</button>;
  const barsBots = game.tournament ? "In a tournament" : game.clock && "With a clock";
  return (
    <>
      <div class="buttons">
        {version < line.events.length ? takeback : pause}
        {!barsBots && bot}
        <Confirm
          label="Resign"
          question={`Resign seat ${seat}?`}
          yes={{ label: "Resign for good", run: () => send("resign") }}
        >
          <p>You will be placed last, and that can't be undone.</p>
          {!game.clock && <p>To stop for now, just close the page: the game waits for you.</p>}
        </Confirm>
        {returnable && (
          <Confirm
            label="Hand the seat back"
            question={`Hand seat ${seat} back?`}
            yes={{ label: "Hand it back", run: handBack }}
          >
            <p>You will leave the game, and the seat's invitation will work again.</p>
          </Confirm>
        )}
      </div>
      {barsBots && <p class="help">{barsBots}, only an arbiter can hand a seat to a bot.</p>}
      <Problem text={task.error} />
    </>
  );
}
