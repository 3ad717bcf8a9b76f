"""Makes aggregates without replaying their events. Nothing else touches `eventsourcing`'s private
attributes, so an upgrade of that library can break only this."""

from copy import copy
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from eventsourcing.domain import Aggregate

_Aggregate = TypeVar("_Aggregate", bound=Aggregate)


def shallow_copy(aggregate: _Aggregate, stream: UUID | None = None) -> _Aggregate:
    """With nothing pending. The library's own `deepcopy` would cost more than a whole action."""
    twin = copy(aggregate)
    twin._pending_events = []
    twin._id = stream or aggregate.id
    return twin


def blank(kind: type[_Aggregate], stream: UUID, version: int, created: datetime) -> _Aggregate:
    """With none of its class's own attributes, for a snapshot to fill in."""
    aggregate = kind.__new__(kind)
    aggregate.__base_init__(stream, version, created)
    return aggregate
