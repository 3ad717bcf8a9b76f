"""Copies a store, even a live one, into an empty one of either kind."""

from collections.abc import Iterator
from typing import Final

from civlog.domain.errors import Conflict
from civlog.service.store import Store, store_errors

_EVENTS_AT_ONCE: Final = 2000


def copy_events(source: Store, target: Store) -> Iterator[tuple[int, int]]:
    """Yields the position reached, and the last. Tokens and private keys are events too.

    Positions rise in the order of commits, and nothing is ever changed. So the events up to the
    last position at the start are the store exactly as it then stood.
    """
    with store_errors(target.location):
        if target.recorder.max_notification_id():
            raise Conflict(f"the store {target.location} is not empty")
        target.recorder.adopt(source.secret)
        target.secret = source.secret
    with store_errors(source.location):
        position, last = 0, source.recorder.max_notification_id() or 0
        while position < last:
            page = source.recorder.select_notifications(position + 1, _EVENTS_AT_ONCE, last)
            with store_errors(target.location):
                target.recorder.insert_events(page)
            position = page[-1].id
            yield position, last
    with store_errors(target.location):
        target.rebuild_snapshots()
        target.rebuild_projections()
