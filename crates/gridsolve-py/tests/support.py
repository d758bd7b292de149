"""The command that results are held against, which GRIDSOLVE names."""

import json
import os
import subprocess


def command(words, text=""):
    line = [os.environ["GRIDSOLVE"], *words.split()]
    run = subprocess.run(line, input=text, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    return run.stdout


def objects(words, text=""):
    return [json.loads(line) for line in command(f"{words} --json", text).splitlines()]
