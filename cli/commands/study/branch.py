"""Commands that make and list branches."""

import re
from collections import defaultdict
from enum import StrEnum
from typing import Annotated

import typer

from civlog.cli import arguments
from civlog.cli.arguments import AtOption, BotOption, GameArgument, InviteOption, NameOption
from civlog.cli.output import json_output
from civlog.cli.output.text import SHORT_ID, outlook, say, say_seats
from civlog.cli.session import Session
from civlog.service.client.base import Client
from civlog.v1 import referee_pb2 as pb


class Luck(StrEnum):
    same = "same"
    fresh = "fresh"


LUCK = {None: pb.LUCK_UNSPECIFIED, Luck.same: pb.LUCK_SAME, Luck.fresh: pb.LUCK_FRESH}


def make_branch(
    session: Session, client: Client, request: pb.BranchGameRequest, *, invite: bool = False
) -> None:
    if not invite:
        request.claim_seats.extend(arguments.every_seat(client.game(request.game).players))
    made = client.call(request, pb.BranchGameResponse)
    game = made.game

    def for_people() -> None:
        say(f"game {game.game}", bold=True)
        if made.sampled:
            say("It starts from your view of the game, with all that you can't see dealt anew.")
            if session.token:
                say("If that view holds secrets, only its seats and its host open it for now.")
        else:
            say(f"It branches from {game.parent[:SHORT_ID]} after version {game.branched_at}.")
        if request.follow:
            say(f"It followed {made.followed} of the later actions.")
        if made.stopped_at:
            say(f"It stopped at the action of version {made.stopped_at}: {made.stop_reason}")
        say_seats(made.seats)
        if made.host_token:
            say(f"host's token, to watch it with: {made.host_token}")
        say(f"version {game.version}: {outlook(game)}")

    data = {
        "game": game.game,
        "parent": game.parent or None,
        "version": game.version,
        "at": game.branched_at or None,
        "sampled": made.sampled,
        "followed": made.followed,
        "stopped_at": made.stopped_at or None,
        "stop_reason": made.stop_reason or None,
        "seats": json_output.seats(made.seats),
        "host_token": made.host_token or None,
    }
    session.emit(data, for_people)


def branch(
    session: Session,
    game: GameArgument,
    at: Annotated[int, typer.Option(metavar="V", help="The last version that the branch shares.")],
    luck: Annotated[
        Luck | None, typer.Option(case_sensitive=False, help="By default, the same.")
    ] = None,
    tried: Annotated[
        list[str] | None,
        typer.Option("--try", metavar="ACTION", help="Play this on the branch; or SEAT: ACTION."),
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Then replay the later actions while they are legal.")
    ] = False,
    seed: Annotated[str, typer.Option(metavar="S", help="The seed of its fresh luck.")] = "",
    draw: Annotated[
        list[str] | None,
        typer.Option(
            metavar="N=RESULT", help="Change a die or card of the next action: see `draws`."
        ),
    ] = None,
    name: NameOption = "",
    comment: Annotated[str, typer.Option(metavar="TEXT", help="Shown by `tree`.")] = "",
    invite: InviteOption = False,
    bot: BotOption = None,
) -> None:
    """Start another line of a game. The game itself never changes."""
    request = pb.BranchGameRequest(
        game=game,
        version=arguments.version(at),
        luck=LUCK[luck],
        seed=seed,
        try_actions=tried,
        follow=follow,
        draws=_results(draw),
        name=name,
        comment=comment,
        bots=arguments.bots(bot),
    )
    with session.client() as client:
        make_branch(session, client, request, invite=invite)


def _results(pairs: list[str] | None) -> dict[int, str]:
    found = [re.fullmatch(r"\s*(?:([0-9]{1,9})\s*=)?([^=]+)", pair) for pair in pairs or ()]
    results = {int(pair[1] or 1): pair[2] for pair in found if pair}
    if len(results) < len(found):
        raise typer.BadParameter(
            "write N=RESULT once for each draw, as in 2=6", param_hint="--draw"
        )
    return results


def _draw_json(draw: pb.Draw) -> json_output.Json:
    told = {name: getattr(draw, name) for name in ("number", "origin", "result", "source")}
    return told | {"sides": draw.sides or None, "faces": list(draw.faces)}


def draws(session: Session, game: GameArgument, at: AtOption = None) -> None:
    """List the dice and cards that an event drew, and what else each could have been."""
    with session.client() as client:
        request = pb.ListDrawsRequest(game=game, version=arguments.version(at))
        found = client.call(request, pb.ListDrawsResponse)

    def for_people() -> None:
        count = "1 draw" if len(found.draws) == 1 else f"{len(found.draws) or 'no'} draws"
        say(f"Version {found.version} has {count}", bold=True)
        for draw in found.draws:
            source = "" if draw.source == "seed" else f" ({draw.source})"
            others = f"1 to {draw.sides}" if draw.sides else ", ".join(draw.faces)
            say(f"{draw.number:>3}  {draw.origin}: {draw.result}{source}, out of {others}")

    data = {"game": found.game, "version": found.version}
    session.emit(data | {"draws": list(map(_draw_json, found.draws))}, for_people)


def _remarks(variation: pb.Variation) -> list[str]:
    lines = []
    if variation.seat:
        given = [f"{draw.origin} gives {draw.result}" for draw in variation.given]
        action = f"seat {variation.seat}: {variation.action or 'a secret action'}"
        lines.append("; ".join([action, *given]))
    lines += [f"# @{note.version} {note.author}: {note.text}" for note in variation.comments]
    if more := variation.comment_count - len(variation.comments):
        lines.append(f"# and {more} more: see `civlog notes {variation.game[:SHORT_ID]}`")
    return lines


def tree(session: Session, game: GameArgument) -> None:
    """Show a game's branches and theirs, each with its first action and its comments."""
    with session.client() as client:
        found = client.call(pb.GetTreeRequest(game=game), pb.GetTreeResponse)
    root, *rest = found.games
    variations = {variation.game: variation for variation in found.variations}
    branches = defaultdict(list)
    for summary in rest:
        branches[summary.parent].append(summary)

    def data(node: pb.GameSummary) -> json_output.Json:
        own = variations[node.game]
        given = list(map(_draw_json, own.given))
        first = {"seat": own.seat, "action": own.action or None, "draws": given}
        return json_output.summary(node) | {
            "first": first if own.seat else None,
            "comments": list(map(json_output.note, own.comments)),
            "branches": list(map(data, branches[node.game])),
        }

    def for_people(node: pb.GameSummary = root, lead: str = "", indent: str = "") -> None:
        fork = f" from {node.parent[:SHORT_ID]}@{node.branched_at}" if node.parent else ""
        fork += " with fresh luck" if node.luck == pb.LUCK_FRESH else ""
        name = f' "{node.name}"' if node.name else ""
        say(f"{lead}{node.game[:SHORT_ID]}{name}{fork}, to version {node.version}: {outlook(node)}")
        for remark in _remarks(variations[node.game]):
            say(f"{indent}{'|' if branches[node.game] else ' '}   {remark}")
        for child in branches[node.game]:
            last = child is branches[node.game][-1]
            for_people(
                child, indent + ("`- " if last else "|- "), indent + ("   " if last else "|  ")
            )

    session.emit(data(root), for_people)
