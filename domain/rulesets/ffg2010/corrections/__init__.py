"""The option `components`: an organiser's corrections to the box."""

from functools import lru_cache
from typing import Any

from civlog.domain.documents.entry import Entry
from civlog.domain.documents.reading import read_document
from civlog.domain.rulesets.ffg2010.box import Box
from civlog.domain.rulesets.ffg2010.corrections.checks import check_box
from civlog.domain.rulesets.ffg2010.corrections.limits import COMPONENTS


def _playable_box(document: Entry) -> Box:
    box = COMPONENTS.corrected(document)
    check_box(box, document)
    return box


def read_corrections(document: Entry) -> dict[str, Any]:
    return COMPONENTS.difference(_playable_box(document))


@lru_cache(maxsize=64)
def corrected_box(stored: str) -> Box:
    """Checked again, as a record from elsewhere may hold anything."""
    return _playable_box(read_document(stored, "components"))
