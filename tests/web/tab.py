"""A person at a browser."""

from playwright.sync_api import expect

from civlog.v1 import referee_pb2 as pb
from tests.support import ROOT, Seated

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

_ON_OFFER = """async (prompt) => {
  await new Promise((next) => setTimeout(next));
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const open = document.querySelector(`.actions[data-prompt="${prompt}"][aria-busy=false]`);
  return open && {
    problem: open.querySelector(".problem")?.textContent,
    said: open.querySelector(".sentence b")?.textContent.split(" "),
    zones: all(".ground", (cell) => cell.dataset.zone),
    // A region may be so bent that the middle of its box is another's, so aim at its ring.
    lit: Object.fromEntries(all("[data-target]", (cell, n) => {
      const box = cell.getBoundingClientRect();
      const ring = document.querySelectorAll(".ring")[n].getBoundingClientRect();
      const [x, y] = [ring.x + ring.width / 2 - box.x, ring.y + ring.height / 2 - box.y];
      return [cell.dataset.target, { x, y }];
    })),
    buttons: all(".choices button", (button) => button.textContent),
  };
}"""


def new_game(server, **fields):
    request = pb.CreateGameRequest(claim_all=True, **fields)
    return Seated(server.client, server.client.call(request, pb.CreateGameResponse))


def example(name):
    return (ROOT / "examples" / f"{name}.toml").read_text("utf-8")


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.faults = []
        self.cells_clicked = 0
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))

    def go(self, path=""):
        self.page.goto(f"{self.url}#/{path}")
        return self

    def press(self, name):
        self.page.click(f'button:text-is("{name}"):visible')

    def sit(self, game, *seats):
        for seat in seats:
            self.go(f"join/{game.tokens[seat]}").press("Take the seat")
            self.page.wait_for_selector("main.room")
        return self

    def create(self, *sitters, name="", private=False, wait=False):
        """Starts a game of ffg2010 from the form."""
        page = self.go("new").page
        page.select_option("[name=ruleset]", "ffg2010")
        page.fill("[name=name]", name)
        for seat, sitter in enumerate(sitters, 1):
            page.select_option(f"[name=seat-{seat}]", sitter)
        page.get_by_text("Options").click()
        page.get_by_label("Private").set_checked(private)
        page.get_by_label("Wait until").set_checked(wait)
        self.press("Create the game")
        page.wait_for_selector("[name=ruleset]", state="detached")
        return self

    def shows(self, version):
        self.page.wait_for_selector(f'main[data-version="{version}"]')

    def logged(self):
        read = "entries => entries.map((entry) => +entry.dataset.version)"
        return self.page.eval_on_selector_all(".log li", read)

    def play(self, game, seat, action):
        """By clicks alone, and on the board wherever that can be."""
        before = game.summary
        prompt = next(prompt.id for prompt in before.prompts if prompt.seat == seat)
        asked = f'.actions[data-prompt="{prompt}"]'
        self.page.wait_for_selector(
            f'main[data-version="{before.version}"] {asked}[aria-busy=false]'
        )
        while offer := self.page.evaluate(_ON_OFFER, prompt):
            assert not offer["problem"]
            self._click_toward(action, offer)
        self.page.wait_for_selector(asked, state="detached")
        played = next(iter(game.client.events(game.id, "all", before.version)))
        assert (played.seat, played.action) == (seat, action)

    def _click_toward(self, action, offer):
        words, said = action.split(), offer["said"]
        for word in filter(None, said or ()):
            words.remove(word)
        places = [word for word in words if word in offer["zones"]]
        narrowing = [f"{w} …" for w in words if w not in places and f"{w} …" in offer["buttons"]]
        if said and places and places[0] in offer["lit"] and not narrowing:
            self.cells_clicked += 1
            self.page.click(f'[data-target="{places[0]}"]', position=offer["lit"][places[0]])
            return
        button = offer["buttons"].index(action if action in offer["buttons"] else narrowing[0])
        self.page.locator(".choices button").nth(button).click()
