"""A game small enough to show the kernel alone: bid twice in secret, then a die breaks ties."""

from civlog.domain.actions import Menu
from civlog.domain.agenda import Question, Step
from civlog.domain.play import Play
from civlog.domain.ruleset import Ruleset


class Bid(Question[Play], frozen=True):
    name = "bid"
    secret = True

    def options(self, game):
        return Menu().add_each(("bid",), ["1", "2", "3"])

    def on_bid(self, game, amount):
        game.add(f"bid/{self.seat}", int(amount))
        return "BidMade"


class Tip(Step[Play], frozen=True):
    name = "tip"
    seat: int

    def run(self, game):
        game.add(f"tips/{self.seat}", 1)


class Settle(Step[Play], frozen=True):
    name = "settle"

    def run(self, game):
        bids = [(game.number(f"bid/{seat}"), game.roll("ties", 6)) for seat in game.seats]
        game.finish("auction", [1 + sum(other > own for other in bids) for own in bids])


class Auction(Ruleset[Play]):
    id = title = "auction"
    revision = 1
    min_players, max_players = 2, 3
    world = Play
    steps = (Bid, Tip, Settle)

    def set_up(self, game, options):
        for seat in game.seats:
            game.keep_private(f"bid/{seat}", (seat,))
        game.together({seat: [Bid(seat), Tip(seat), Bid(seat)] for seat in game.seats})
        game.then(Settle())
