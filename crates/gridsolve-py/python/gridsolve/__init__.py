"""Exact solvers for Lights Out, counters, two crosses and the atelier's kiln.

>>> import gridsolve
>>> gridsolve.solve("lights", ["111", "111", "111"])
Result(puzzle='lights', answer=5, optimal=True)
"""

from ._calls import check, generate, solve, survey
from ._native import VERSION
from ._results import Result, Survey

__version__ = VERSION
__all__ = ["Result", "Survey", "check", "generate", "solve", "survey"]
