"""Positions as TOML files, specified in docs/reference/scenarios.md."""

from civlog.domain.scenario.reading import Scenario, read_scenario
from civlog.domain.scenario.writing import write_scenario

__all__ = ["Scenario", "read_scenario", "write_scenario"]
