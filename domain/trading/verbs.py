"""The verbs of a negotiation, for a ruleset to list among its own."""

from typing import Final

from civlog.domain.declarations.verbs import Sort, Verb

DEALING_ENDED: Final = "DealingEnded"
"""What `done` records in a negotiation. The ruleset declares that verb."""

_TERMS: Final = "[give ITEMS] [get ITEMS] [promise TEXT]"
_SORTS: Final = (Sort.GOODS, Sort.GOODS, Sort.TEXT)

DEAL_VERBS: Final = (
    Verb(f"offer SEAT {_TERMS}", "Propose a deal.", (Sort.SEAT, *_SORTS), ("OfferMade",)),
    Verb(
        f"counter OFFER {_TERMS}",
        "Answer with other terms.",
        (Sort.WORD, *_SORTS),
        ("OfferCountered",),
    ),
    Verb("accept OFFER", "Make the exchange.", (Sort.WORD,), ("DealMade",)),
    Verb("decline OFFER", "Turn an offer down.", (Sort.WORD,), ("OfferDeclined",)),
    Verb("withdraw OFFER", "Take your offer back.", (Sort.WORD,), ("OfferWithdrawn",)),
)
