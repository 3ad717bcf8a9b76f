"""The command table. A command's module is imported only when that command is used."""

from typing import Final, NamedTuple


class Entry(NamedTuple):
    source: str
    """`module:name` in this package: a function, or a group's functions by name."""
    summary: str


PANELS: Final = {
    "Start": {
        "demo": Entry("demo:demo", "Have bots play a game; replay, branch and audit it."),
        "serve": Entry("serving:serve", "Serve the API and the browser client."),
        "rulesets": Entry("playing:rulesets", "List the games that can be refereed."),
    },
    "Play": {
        "new": Entry("playing:new", "Set up a game."),
        "join": Entry("invitations:join", "Take a seat by its invitation."),
        "play": Entry("play.command:play", "Play a seat, against people or bots."),
        "actions": Entry("playing:actions", "List the legal actions."),
        "act": Entry("playing:act", "Play one action."),
        "passes": Entry("passes:passes", "Set a seat's standing passes."),
        "seat": Entry("rulings:SEAT_COMMANDS", "Resign, propose a pause or a takeback, or sign."),
        "selfplay": Entry("selfplay:selfplay", "Have bots play whole games."),
        "register": Entry("people:register", "Make an identity that lasts across games."),
        "whoami": Entry("people:whoami", "Say whose the token is, or renew it."),
    },
    "Look back": {
        "games": Entry("looking:games", "List the games."),
        "show": Entry("looking:show", "Draw the map and the positions."),
        "log": Entry("looking:log", "Tell a game's story."),
        "replay": Entry("replaying:replay", "Step through a game."),
        "diff": Entry("looking:diff", "Compare two moments."),
        "branch": Entry("branching:branch", "Start another line of a game."),
        "draws": Entry("branching:draws", "List the dice and cards that an event drew."),
        "tree": Entry("branching:tree", "Show a game's branches."),
        "whatif": Entry("whatif:whatif", "Compare a move with its alternatives."),
        "review": Entry("reviewing:review", "Chart a game's chances and turning points."),
        "comment": Entry("people:comment", "Comment on a version."),
        "notes": Entry("people:notes", "List a game's comments."),
    },
    "Prove and organise": {
        "export": Entry("files:export", "Write a record, a score sheet or a scenario."),
        "dataset": Entry("dataset.command:dataset", "Write games or events as Parquet or CSV."),
        "import": Entry("files:import_", "Check a record or a score sheet, and store it."),
        "audit": Entry("auditing:audit", "Check games, files or a tournament."),
        "receipts": Entry("proof:receipts", "List the receipts kept of a game."),
        "keys": Entry("proof:keys", "List or rotate the referee's keys."),
        "arbiter": Entry("rulings:ARBITER_COMMANDS", "Rule on a game."),
        "tournament": Entry("tournament.commands:TOURNAMENT_COMMANDS", "Run a tournament."),
        "store": Entry("stores:COMMANDS", "Copy, back up or rebuild the store."),
    },
}
COMMANDS: Final = {name: entry for panel in PANELS.values() for name, entry in panel.items()}
