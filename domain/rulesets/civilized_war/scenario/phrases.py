"""Lists such as `["2 militia", "archers"]`."""

from collections.abc import Collection

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.civilized_war.atlas import ABBREVIATIONS
from civlog.domain.rulesets.civilized_war.corrections import MOST_TOKENS
from civlog.domain.rulesets.civilized_war.world import World


def repeated(entry: Entry) -> list[Entry]:
    """Each item, as many times as a number before or after it says."""
    items = []
    for item in entry.each():
        words, count = item.words(), 1
        for end in (0, -1):
            if len(words) > 1 and words[end].isdecimal():
                count = item.holding(words.pop(end)).number(1, MOST_TOKENS)
                break
        items += [item.phrase(words)] * count
    return items


def read_area(game: World, entry: Entry, among: Collection[str] = ()) -> str:
    text = entry.text("the name of an area")
    area = entry.holding(ABBREVIATIONS.get(text, text)).name(game.box.areas, "area")
    if area not in game.atlas.areas:
        raise entry.refusal(f"{area} is not on the map with {len(game.seats)} seats")
    if area not in (among or game.atlas.lands):
        raise entry.refusal(f"{area} is not {'a coast' if among else 'land'}")
    return area


def by_area(game: World, table: Entry) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for key, entry in table.items():
        if found.setdefault(read_area(game, entry.holding(key)), entry) is not entry:
            raise entry.refusal("this is given twice")
    return found
