"""The guide's examples, typed at a real server."""

import re
import shlex
import subprocess

import pytest

from tests.programs import program
from tests.support import ROOT

BLOCKS = re.findall(
    r"```console\n(.*?)```", (ROOT / "docs/guides/other-languages.md").read_text(), re.S
)


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.split()[1])
def test_the_guides_examples(server, block):
    names = {"127.0.0.1:50051": server.address, "http://127.0.0.1:8080/": server.web}
    for exchange in block.split("$ ")[1:]:
        command, _, expected = exchange.partition("\n")
        for name, value in names.items():
            command = command.replace(name, value)
        tool, *arguments = shlex.split(command)
        done = subprocess.run(
            [program(tool), *arguments], capture_output=True, text=True, env={}, timeout=60
        )
        pattern = ".*?".join(map(re.escape, re.split(r"\.\.\.\n?", expected))).removesuffix("\\\n")
        pattern = re.sub("GAME|TOKEN", r"(?P<\g<0>>\\w+)", pattern)
        found = re.fullmatch(pattern + r"\s*", done.stdout + done.stderr, re.S)
        assert found, (command, done.stdout, done.stderr)
        names |= found.groupdict()
