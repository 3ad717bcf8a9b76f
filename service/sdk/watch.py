"""How a stream of events resumes, written once for the blocking and the async client."""

from civlog.domain.errors import CivlogError, LimitReached, Unavailable
from civlog.service.sdk.operations import Operation, Pause
from civlog.service.sdk.retry import RESUME_SECONDS, Attempts
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import table_pb2 as tb


class Watch:
    """A place in a game's events. A client opens `request` again after each `recover`."""

    def __init__(self, request: pb.WatchEventsRequest, patience: float) -> None:
        self.request = request
        self._patience = patience
        self._openings = Attempts(request, patience)

    def received(self, reply: pb.WatchEventsResponse) -> tb.Event:
        self.request.after = reply.event.version
        return reply.event

    def recover(self, error: CivlogError) -> Operation[None]:
        """Waits until the stream may be opened again, or raises if it may not."""
        if isinstance(error, LimitReached):
            yield Pause(self._openings.pause_after(error))
        elif isinstance(error, Unavailable) and self._patience:
            yield Pause(RESUME_SECONDS)
            # A quiet stream never says that it is back, so patience is spent on a call that does.
            yield pb.GetGameRequest(game=self.request.game)
            self._openings = Attempts(self.request, self._patience)
        else:
            raise error
