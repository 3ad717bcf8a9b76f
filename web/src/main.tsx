import { render } from "preact";
import { Compare } from "./pages/Compare";
import { Game } from "./pages/Game";
import { Join } from "./pages/Join";
import { Lobby } from "./pages/Lobby";
import { NewGame } from "./pages/NewGame";
import { Tournament } from "./pages/Tournament";
import { Waiting } from "./parts";
import { useRoute, type Route } from "./route";

function Page({ path: [page, id = "", other = ""], params }: Route) {
  if (!page) return <Lobby />;
  if (page === "new") return <NewGame />;
  if (page === "join") return <Join secret={id} />;
  if (page === "game") return <Game id={id} params={params} />;
  if (page === "compare") return <Compare ids={[id, other]} params={params} />;
  if (page === "tournament") return <Tournament id={id} />;
  return <Waiting error="There is no such page." />;
}

function App() {
  const route = useRoute();
  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" /> civlog
        </a>
        <nav>
          <a href="#/">Games</a>
          <a href="#/new">New game</a>
        </nav>
      </header>
      <Page key={route.path.join("/")} {...route} />
    </>
  );
}

render(<App />, document.body.appendChild(document.createElement("div")));
