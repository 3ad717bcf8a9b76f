// node load.cjs PORT GAMES MOVES: plays all the games at once. Prints the seconds, and each wait.
const { io } = require("socket.io-client");

const [port, games, moves] = process.argv.slice(2).map(Number);
const next = (socket, event) => new Promise((resolve) => socket.once(event, resolve));

async function join(number) {
  const socket = io(`http://127.0.0.1:${port}/like`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", `match-${number}`, "0", undefined, 2);
  await next(socket, "sync");
  return socket;
}

(async () => {
  const sockets = await Promise.all(Array.from({ length: games }, (_, number) => join(number)));
  const [waits, began] = [[], performance.now()];
  await Promise.all(
    sockets.map(async (socket, number) => {
      for (let move = 0; move < moves; move++) {
        const sent = performance.now();
        const payload = { type: "play", args: [move], playerID: "0" };
        socket.emit("update", { type: "MAKE_MOVE", payload }, move, `match-${number}`, "0");
        await next(socket, "update");
        waits.push((performance.now() - sent) / 1000);
      }
      socket.close();
    }),
  );
  console.log(JSON.stringify([(performance.now() - began) / 1000, waits]));
})();
