"""A question that a seat is asked, with all that it needs to answer."""

from dataclasses import dataclass, field

from civlog.domain.actions import Menu
from civlog.domain.forms import Form
from civlog.domain.views import View
from civlog.service.wire.from_proto import menu_of, view_of
from civlog.v1 import referee_pb2 as pb


@dataclass(frozen=True)
class Turn:
    seat: int
    version: int
    prompt: str
    """Its id, which keeps a late answer from landing on a later question."""
    question: str
    actions: tuple[str, ...]
    """Never empty."""
    forms: tuple[Form, ...]
    view: View = field(repr=False)
    menu: Menu = field(repr=False, compare=False)
    """The actions and forms, as a ruleset's own bot takes them."""
    summary: pb.GameSummary = field(repr=False)

    @classmethod
    def of(cls, summary: pb.GameSummary, choice: pb.Choice, state: pb.GetStateResponse) -> "Turn":
        prompt, menu = choice.prompt, menu_of(choice)
        asked = prompt.seat, summary.version, prompt.id, prompt.question
        return cls(*asked, tuple(choice.actions), menu.forms, view_of(state), menu, summary)


def open_prompt(summary: pb.GameSummary, seat: int) -> str:
    """The id of the prompt that a seat's holder may answer now, if there is one."""
    unattended = any(s.seat == seat and (s.bot or s.out) for s in summary.seats)
    if summary.paused or unattended:
        return ""
    return next((prompt.id for prompt in summary.prompts if prompt.seat == seat), "")
