"""Carries out a line that was typed at a seat."""

from civlog.cli.piped import is_number
from civlog.cli.play.sitting import Sitting
from civlog.cli.play.words import COMMANDS
from civlog.cli.text import note, outlook, say, say_columns
from civlog.domain.errors import GameOver, InvalidInput, NotYourTurn, clipped


def obey(sitting: Sitting, line: str, *, patient: bool) -> None:
    """A `patient` action waits for its seat's turn, as a script's must."""
    command = sitting.words.command(line)
    if command is None:
        if patient:
            _wait(sitting, for_proposals=False)
        _act(sitting, line)
    else:
        _command(sitting, command, line.split()[1:], patient)
    sitting.refresh()


def _wait(sitting: Sitting, *, for_proposals: bool) -> None:
    while not (sitting.turn or sitting.is_over or (for_proposals and sitting.undecided)):
        if sitting.failure:
            raise sitting.failure
        sitting.changed.wait()


def _act(sitting: Sitting, line: str) -> None:
    turn = sitting.turn
    if sitting.is_over:
        raise GameOver(f"the game is over, so {clipped(line)} was not played")
    if turn is None:
        raise NotYourTurn(f"nothing is asked of you: {outlook(sitting.summary)}")
    if is_number(line):
        if not 1 <= int(line) <= len(turn.actions):
            raise InvalidInput(f"the actions are numbered 1 to {len(turn.actions)}")
        line = turn.actions[int(line) - 1]
    sitting.seat.act(line, turn)


def _command(sitting: Sitting, command: str, typed: list[str], patient: bool) -> None:
    seat = sitting.seat
    match command, [word.lower() for word in typed]:
        case "actions", []:
            sitting.list_actions()
        case "help", ([] | [_]) as words:
            _help(sitting, *words)
        case "show", []:
            sitting.draw(whole=True)
        case "log", ([] | [_]) as words if all(map(is_number, words)):
            sitting.retell(int(words[0]) if words else 20)
        case "takeback", []:
            seat.request(f"takeback {sitting.before_last_action()}")
        case (("takeback" | "bot"), [word]):
            seat.request(f"{command} {word}")
        case (("agree" | "refuse"), proposal):
            (sitting.undecided or [seat])[0].request(" ".join([command, *proposal]))
        case (("pause" | "resume" | "resign"), []):
            seat.request(command)
        case "passes", []:
            _list_passes(sitting, seat.passes())
        case "passes", ["set", *names] if names:
            _list_passes(sitting, seat.passes(set=names))
        case "passes", ["clear", *names] if names:
            _list_passes(sitting, seat.passes(clear=names))
        case "comment", [_, *_]:
            sitting.tell_note(seat.comment(" ".join(typed)))
        case "wait", []:
            if patient:
                _wait(sitting, for_proposals=True)
        case _ if command in COMMANDS:
            raise InvalidInput(f"write /{command} {COMMANDS[command][0]}".strip())
        case _:
            raise InvalidInput(f"no command {clipped(command)}; try `help`")


def _help(sitting: Sitting, word: str = "") -> None:
    menu = sitting.turn.menu if sitting.turn else None
    legal = [*menu, *(form.head for form in menu.forms)] if menu else []
    verbs = [*dict.fromkeys(action[0] for action in legal), *(f"/{name}" for name in COMMANDS)]
    rows = [row for verb in ([word] if word else verbs) for row in sitting.words.explain(verb)]
    if not rows:
        raise InvalidInput(
            f"{clipped(word)} is no verb of {sitting.summary.ruleset}, nor a command"
        )
    width = min(24, max(len(usage) for usage, _ in rows))
    for usage, meaning in rows:
        note(f"{usage:<{width}}  {meaning}")


def _list_passes(sitting: Sitting, standing: list[str]) -> None:
    rows = [(p.name, "set" if p.name in standing else "", p.help) for p in sitting.rules.passes]
    sitting.session.emit(
        {"passes": standing},
        lambda: say_columns(("PASS", "", ""), rows) if rows else say("This game has none."),
    )
