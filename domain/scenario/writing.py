"""From any position of a game to a scenario's text."""

from collections.abc import Mapping
from typing import Any

from civlog.domain.documents.reading import document_of
from civlog.domain.documents.writing import write_document
from civlog.domain.errors import GameOver, InvalidInput
from civlog.domain.ruleset import Ruleset
from civlog.domain.scenario.copies import relabelled, write_labels
from civlog.domain.scenario.header import Header, write_header
from civlog.domain.scenario.position import NoLuck, Opening, described
from civlog.domain.scenario.resume import write_agenda, write_resume
from civlog.domain.table import PLAYERS, Table


def write_scenario(ruleset: Ruleset[Any], table: Table, options: Mapping[str, str]) -> str:
    """The text tells every secret of the table, but nothing of the luck to come."""
    if table.result:
        raise GameOver("the game is over; name an earlier version to write a scenario of")
    players = int(table.counters[PLAYERS])
    header, luck = Header(ruleset, players, ruleset.settings(players, options)), NoLuck()
    position, plain = described(header, table, luck)
    if plain.pieces.keys() != table.pieces.keys():
        raise InvalidInput(f"the position has pieces that no scenario of {ruleset.id} lays out")
    document = write_header(header) | position
    if labels := write_labels(plain, table):
        document["labels"] = labels
        plain = relabelled(plain, document_of(labels, "the labels"))
    resume = write_resume(plain, table)
    if resume or luck.was_asked or not _runs_on_to(ruleset, plain, table):
        document["resume"] = resume | {"agenda": write_agenda(table)}
    return write_document(document)


def _runs_on_to(ruleset: Ruleset[Any], plain: Table, real: Table) -> bool:
    if plain.agenda != real.agenda:
        return False
    opening = Opening(ruleset, plain.copy(), NoLuck(), recording=True)
    opening.run_on()
    return len(opening.game.changes) == len(real.prompts)  # It only opened them.
