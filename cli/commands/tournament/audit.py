"""What `audit` does with a tournament: its export, or one that a referee holds."""

import os
import tempfile
from typing import IO

from civlog.cli.commands.import_export import read_file
from civlog.cli.commands.tournament.show import export_front, export_parts
from civlog.cli.output.text import Progress
from civlog.cli.session import Session
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.html_report import Report
from civlog.replay.tournament.label import LONGEST_HEADER, looks_like_tournament


def is_export(name: str) -> bool:
    """Only a plain file is looked into, since a pipe can be read but once."""
    plain = os.path.isfile(os.path.expanduser(name))
    return plain and looks_like_tournament(read_file(name, LONGEST_HEADER))


def audit_export(subject: str, file: IO[bytes], evidence: Evidence, workers: int | None) -> Report:
    from civlog.replay.tournament.audit import audit_tournament  # Late, as few audits need it.

    return audit_tournament(subject, file, evidence, Progress("games audited"), workers)


def audit_stored(session: Session, name: str, evidence: Evidence, workers: int | None) -> Report:
    """Its export is audited here, so that the referee's word counts for nothing."""
    with tempfile.TemporaryFile() as file:
        with session.client() as client:
            file.writelines(export_parts(client, export_front(client, name)))
        file.seek(0)
        return audit_export(name, file, evidence, workers)
