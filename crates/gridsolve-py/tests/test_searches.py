"""Long searches beside the rest of a program."""

import multiprocessing
import os
import random
import signal
import threading
import time

import gridsolve
import pytest

# Its proof takes minutes.
[LONG] = gridsolve.generate("lights", size=31, wrap=True)
ENDLESS = {"effort": "1h"}
# Fractions of presses reach its target, so only a long search can say that whole ones do not.
STEPS = random.Random(1)
SPLIT = {
    "target": [1250] * 20,
    "matrix": [[STEPS.randrange(100) for _ in range(20)] for _ in range(120)],
}
IMPOSSIBLE = {"puzzle": "counters", "answer": -1, "optimal": True, "bound": -1, "plan": None}


def stopped_early():
    return gridsolve.solve("lights", LONG, time_limit=0.5, threads=2)


def test_a_time_limit_gives_the_best_plan():
    with pytest.warns(UserWarning, match="not proven best"):
        result = stopped_early()
    assert not result.optimal
    assert result.bound < result.answer == gridsolve.check("lights", LONG, result)


def test_hard_boards_do_not_starve_the_easy_ones():
    easy = gridsolve.generate("lights", size=19, count=20)
    with pytest.warns(UserWarning, match="3 of 23 answers are unproven") as warned:
        results = gridsolve.solve("lights", [LONG] * 3 + easy, each=True, time_limit=3)
    assert len(warned) == 1
    assert results[3:] == gridsolve.solve("lights", easy, each=True)


@pytest.mark.parametrize(
    "work",
    [
        lambda: gridsolve.solve("lights", LONG, ENDLESS),
        lambda: gridsolve.generate("lights", like=LONG, presses=(300, 400), count=100_000),
        lambda: gridsolve.check("counters", SPLIT, IMPOSSIBLE, ENDLESS),
    ],
)
def test_ctrl_c_ends_the_work(work):
    # The timer can only fire if the lock is released.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()

    def is_busy():
        before = time.process_time()
        time.sleep(0.2)
        return time.process_time() - before > 0.01

    assert not all(is_busy() for _ in range(100))


@pytest.mark.filterwarnings("ignore:.*not proven best")
def test_a_forked_process_searches_too():
    stopped_early()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(stopped_early).get(timeout=60).answer > 0
