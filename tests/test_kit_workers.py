"""The kit's games are played once in a run, however many workers examine them."""

import os
import subprocess
import sys

COUNTING_PLUGIN = """
from civlog.kit import games

def play_out(*arguments, play=games.play_out):
    with open("plays", "a") as log:
        print("played", file=log)
    return play(*arguments)

games.play_out = play_out
"""


def test_two_workers_that_examine_one_game_play_it_once(tmp_path):
    (tmp_path / "counting.py").write_text(COUNTING_PLUGIN)
    command = [sys.executable, "-m", "pytest", "--pyargs", "civlog.kit.test_state", "-pcounting"]
    command += ["-k", "conserved and golden-ages-2-random", "--dist=each", "--tx=2*popen"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "2 passed" in done.stdout, done.stdout + done.stderr
    assert (tmp_path / "plays").read_text() == "played\n"
