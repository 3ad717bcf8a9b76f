// node server.cjs STATE.json FOLDER: a boardgame.io server on its FlatFile store. Prints its port.
const { FlatFile, Server } = require("boardgame.io/server");

const state = require(process.argv[2]);
const game = {
  name: "like",
  // Its undo stack would keep a copy of the state for each move.
  disableUndo: true,
  setup: () => state,
  moves: { play: ({ G }, number) => void (G.counters.turn = number) },
};
const server = Server({ games: [game], origins: [], db: new FlatFile({ dir: process.argv[3] }) });
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => console.log(`port ${appServer.address().port}`));
