"""Prints the package's times. GRIDSOLVE is the path of a release build of the command."""

import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from typing import Any

import gridsolve
import numpy
from scipy.optimize import LinearConstraint, milp

ROUNDS = 15


def race(*runners: Callable[[], object]) -> list[float]:
    """Each one's median seconds, as they take turns."""
    times: list[list[float]] = [[] for _ in runners]
    for _ in range(ROUNDS):
        for run, own in zip(runners, times, strict=True):
            start = time.perf_counter()
            run()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def small_boards() -> None:
    levels = gridsolve.generate("lights", size=5, family="solvable", count=2000)
    lists = [[[int(cell) for cell in row] for row in level["lights"]] for level in levels]
    forms: dict[str, list[Any]] = {
        "a level": levels,
        "lists": lists,
        "an array": [numpy.array(rows) for rows in lists],
    }

    def solving(boards: list[Any]) -> Callable[[], int]:
        return lambda: sum(gridsolve.solve("lights", board).answer for board in boards)

    runners = [solving(boards) for boards in forms.values()]
    assert len({run() for run in runners}) == 1
    for form, seconds in zip(forms, race(*runners), strict=True):
        print(f"5x5 from {form}: {1e6 * seconds / len(levels):.1f} µs")


def large_board() -> None:
    board = numpy.random.default_rng(0).integers(0, 2, (2000, 2000))
    with tempfile.NamedTemporaryFile() as file:
        numpy.savetxt(file.name, board, fmt="%d")
        command = [os.environ["GRIDSOLVE"], "solve", "lights", file.name]
        assert int(subprocess.check_output(command)) == gridsolve.solve("lights", board).answer
        flags = board.astype(bool)
        with_plan, alone, of_integers, of_flags = race(
            lambda: subprocess.run([*command, "--json"], stdout=subprocess.DEVNULL, check=True),
            lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
            lambda: gridsolve.solve("lights", board),
            lambda: gridsolve.solve("lights", flags),
        )
    print(f"2000x2000, the command: {1e3 * with_plan:.1f} ms, or {1e3 * alone:.1f} without a plan")
    for kind, seconds in [("int64", of_integers), ("bool", of_flags)]:
        print(f"2000x2000 of {kind}: {1e3 * seconds:.1f} ms, {seconds / with_plan:.2f} of that")


def by_milp(machine: dict[str, Any]) -> int:
    target = machine["target"]
    matrix = [[button.count(at) for button in machine["buttons"]] for at in range(len(target))]
    ones = numpy.ones(len(machine["buttons"]))
    found = milp(ones, constraints=LinearConstraint(matrix, target, target), integrality=ones)
    return round(found.fun) if found.success else -1


def counters() -> None:
    machines = gridsolve.generate("counters", family="advent", count=100)

    def ours() -> list[int]:
        return [gridsolve.solve("counters", machine).answer for machine in machines]

    def theirs() -> list[int]:
        return [by_milp(machine) for machine in machines]

    assert ours() == theirs()
    own, other = race(ours, theirs)
    print(f"counters: {1e6 * own / len(machines):.1f} µs, {other / own:.0f} times as fast as milp")


def ctrl_c() -> None:
    [endless] = gridsolve.generate("lights", size=31, wrap=True)
    wait = 0.3
    delays = []
    for _ in range(ROUNDS):
        threading.Timer(wait, os.kill, (os.getpid(), signal.SIGINT)).start()
        start = time.perf_counter()
        try:
            gridsolve.solve("lights", endless, effort="1h")
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - start - wait)
    print(f"Ctrl-C: heard within {1e3 * max(delays):.0f} ms")


if __name__ == "__main__":
    small_boards()
    large_board()
    counters()
    ctrl_c()
