"""Commands that start a game and play it."""

from typing import Annotated

import typer

from civlog.cli import arguments, as_json
from civlog.cli.arguments import (
    AtOption,
    GameArgument,
    InviteOption,
    NameOption,
    RulesetArgument,
    SeatArgument,
    SeedOption,
    SettingsOption,
)
from civlog.cli.session import Session
from civlog.cli.text import outlook, say, say_columns, say_event, say_seats
from civlog.cli.text_files import read_file_options, read_text
from civlog.service.client import Client
from civlog.v1 import referee_pb2 as pb


def rulesets(
    session: Session,
    ruleset: Annotated[
        str, typer.Argument(metavar="[RULESET]", help="Also list its verbs and standing passes.")
    ] = "",
) -> None:
    """List the games that can be refereed, with their options."""
    with session.client() as client:
        if ruleset:
            request = pb.DescribeRulesetRequest(ruleset=ruleset)
            described = client.call(request, pb.DescribeRulesetResponse)
            found, verbs, passes = [described.ruleset], [*described.verbs], [*described.passes]
        else:
            found = list(client.call(pb.ListRulesetsRequest(), pb.ListRulesetsResponse).rulesets)
            verbs, passes = [], []

    def for_people() -> None:
        for rules in found:
            say(f"{rules.id}: {rules.title}", bold=True)
            say(f"  {rules.min_players} to {rules.max_players} players")
            for option in rules.options:
                value = option.default_value + "|FILE" * option.is_file
                say(f"  --option {option.name}={value}  {option.help}")
            if rules.missing:
                say(f"  not refereed: {'; '.join(rules.missing)}")
        if verbs:
            say_columns(["ACTION", ""], [(verb.usage, verb.help) for verb in verbs])
        if passes:
            say_columns(["STANDING PASS", ""], [(each.name, each.help) for each in passes])

    notation = {"verbs": [{"usage": v.usage, "help": v.help} for v in verbs]} if verbs else {}
    if ruleset:
        notation["passes"] = list(map(as_json.standing_pass, passes))
    session.emit([as_json.ruleset(rules) | notation for rules in found], for_people)


def new(
    session: Session,
    ruleset: RulesetArgument = "",
    players: Annotated[int | None, typer.Option(metavar="N", help="The number of seats.")] = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="FILE", help="Start from this position, in TOML.")
    ] = None,
    seed: SeedOption = "",
    option: SettingsOption = None,
    name: NameOption = "",
    invite: InviteOption = False,
) -> None:
    """Set up a game, and print each seat's token."""
    if scenario is None and (not ruleset or players is None):
        raise typer.BadParameter("give a RULESET and --players N, or a --scenario FILE")
    request = pb.CreateGameRequest(
        ruleset=ruleset,
        players=arguments.count(players or 0, "number of players"),
        scenario="" if scenario is None else read_text(scenario),
        options=arguments.settings(option),
        seed=seed,
        name=name,
        claim_all=not invite,
    )
    with session.client(creating=True) as client:
        read_file_options(client, request)
        created = client.call(request, pb.CreateGameResponse)

    def for_people() -> None:
        say(f"game {created.game.game}", bold=True)
        say_seats(created.seats)
        say(outlook(created.game))

    session.emit({"game": created.game.game, "seats": as_json.seats(created.seats)}, for_people)


def join(
    session: Session, invitation: Annotated[str, typer.Argument(metavar="INVITATION")]
) -> None:
    """Exchange a single-use invitation for its seat's token."""
    with session.client() as client:
        seat = client.call(pb.ClaimSeatRequest(invitation=invitation), pb.ClaimSeatResponse)
    session.emit(
        {"game": seat.game, "seat": seat.seat, "token": seat.token},
        lambda: say(f"game {seat.game}, seat {seat.seat}, token: {seat.token}"),
    )


def print_actions(session: Session, client: Client, request: pb.ListActionsRequest) -> None:
    listed = client.call(request, pb.ListActionsResponse)

    def for_people() -> None:
        for choice in listed.choices:
            prompt = choice.prompt
            say(f"seat {prompt.seat}: {prompt.question} (prompt {prompt.id})", bold=True)
            for action in choice.actions:
                say(f"  {action}")
            for form in choice.forms:
                say(f"  {form.usage}")
                for basket in form.baskets:
                    if limits := ", ".join(f"{x.most} {x.item}" for x in basket.limits):
                        say(f"    {basket.keyword} at most: {limits}")
        if not listed.choices:
            say(f"No action to show; {outlook(client.state(listed.game, listed.version))}")

    rows = [
        {"seat": choice.prompt.seat, "action": action, "prompt": choice.prompt.id}
        for choice in listed.choices
        for action in choice.actions
    ]
    forms = [as_json.form(c.prompt, form) for c in listed.choices for form in c.forms]
    session.emit({"version": listed.version, "actions": rows, "forms": forms}, for_people)


def actions(
    session: Session,
    game: GameArgument,
    seat: Annotated[int | None, typer.Option(metavar="S", help="Only this seat's.")] = None,
    at: AtOption = None,
) -> None:
    """List the legal actions."""
    request = pb.ListActionsRequest(
        game=game,
        version=arguments.version(at),
        seat=None if seat is None else arguments.count(seat, "seat"),
    )
    with session.client() as client:
        print_actions(session, client, request)


def act(
    session: Session,
    game: GameArgument,
    seat: SeatArgument,
    action: Annotated[list[str], typer.Argument(metavar="ACTION", help="As `actions` lists it.")],
    prompt: Annotated[str, typer.Option(metavar="ID", help="Answer this prompt or none.")] = "",
    key: Annotated[
        str, typer.Option("--key", metavar="KEY", help="A retry with this key applies once.")
    ] = "",
) -> None:
    """Play one action."""
    request = pb.SubmitActionRequest(
        game=game,
        seat=arguments.count(seat, "seat"),
        action=" ".join(action),
        prompt=prompt,
        idempotency_key=key,
    )
    with session.client() as client:
        done = client.call(request, pb.SubmitActionResponse)

    def for_people() -> None:
        say_event(done.event)
        if done.repeated:
            say("That was played already")
        elif done.game.version > done.version:
            say(f"now at version {done.game.version}: {outlook(done.game)}")
        else:
            say(outlook(done.game))

    data = {
        "version": done.version,
        "hash": done.hash,
        "repeated": done.repeated,
        "latest_version": done.game.version,
        "waiting": [prompt.seat for prompt in done.game.prompts],
    }
    session.emit(data, for_people)
