from civlog.domain.game import Game


def versions(events):
    """The folded game at each version, with the event that comes next, if any."""
    game = Game.begin(events[0])
    for event in events[1:]:
        yield game, event
        game.append(event)
    yield game, None
