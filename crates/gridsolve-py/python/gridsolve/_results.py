"""What the functions return. The attributes are the fields of the command's JSON."""

import sys
from collections.abc import Hashable, Iterator
from itertools import repeat
from typing import Any

from . import _graphs, _native
from ._native import to_json
from ._values import Packed

KEYED_BY_NODE = ("plan", "certificate")


def _numbers(part: Any) -> Any:
    """A row of digits, or named numbers, as a list."""
    if isinstance(part, str):
        return [int(digit) for digit in part]
    return list(part.values()) if isinstance(part, dict) else part


class Fields:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields

    def to_dict(self) -> dict[str, Any]:
        """The fields that it has, as in the command's JSON."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fields) and self.to_dict() == other.to_dict()

    def _summary(self, *names: str) -> str:
        shown = (f"{name}={vars(self)[name]!r}" for name in names if name in vars(self))
        return f"{type(self).__name__}({', '.join(shown)})"


class Result(Fields):
    """A plan, and what is proven of it. A notebook shows its picture."""

    puzzle: str
    #: The plan's presses or score, and -1 where there is no plan.
    answer: int
    #: Whether the answer is proven.
    optimal: bool
    #: No plan does better.
    bound: int
    #: As in the command's JSON. For a graph, each node's presses.
    plan: Any
    #: Why there is no plan.
    certificate: Any = None
    name: str | None = None
    #: False where the answer is proven, but a longer search might give another plan for it.
    least: bool = True
    #: Where the level has costs, and so `answer` and `bound` are costs.
    presses: int | None = None
    nullity: int | None = None
    shortest_plans: int | None = None
    #: What a right program prints for a judge's input.
    output: str | None = None
    #: Where a judge's input can have several cases. If it has, only they have a plan and a bound.
    cases: list["Result"] | None = None

    #: The puzzle's name, the options and the input that it was solved from.
    _source: tuple[str, str, Packed] | None = None
    _nodes: list[Hashable] | None = None

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        if self.cases is not None:
            fields["cases"] = [case.to_dict() for case in self.cases]
        return fields

    def __repr__(self) -> str:
        return self._summary("puzzle", "answer", "optimal", *([] if self.optimal else ["bound"]))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The plan as numbers. A hexagon's rows are joined, and a graph's nodes keep their order."""
        if vars(self).get("plan") is None or copy is False:
            raise ValueError("there is no plan" if copy is not False else "a plan is no array")
        rows = [_numbers(row) for row in _numbers(self.plan)]
        if len({len(row) for row in rows if isinstance(row, list)}) > 1:
            rows = [number for row in rows for number in row]
        return sys.modules["numpy"].array(rows, dtype=dtype or int)

    def _repr_svg_(self) -> str | None:
        if self._source is None or "plan" not in vars(self):
            return None
        return _native.draw(*self._source, claim_of(self, repeat(self._nodes)))


class Survey(Fields):
    """What is true of every board under some rules."""

    lights: int
    buttons: int
    #: How many boards can be solved, as the exponent of each prime.
    solvable: dict[str, int]
    #: How many plans each of those has, in the same form.
    solutions: dict[str, int]
    nullity: int | None = None
    #: For a graph, each is keyed by its nodes.
    quiet_patterns: list[Any] | None = None
    #: How many boards need 0, 1, 2… presses.
    depths: list[int] | None = None
    hardest: dict[str, Any] | None = None

    def __repr__(self) -> str:
        return self._summary("lights", "buttons", "solvable", "solutions")


def result_of(fields: dict[str, Any], nodes: list[Hashable] | None = None) -> Result:
    result = Result(fields)
    # JSON has a large count as a string.
    if "shortest_plans" in fields:
        result.shortest_plans = int(fields["shortest_plans"])
    if "cases" in fields:
        result.cases = [result_of(case) for case in fields["cases"]]
    if nodes is not None:
        result._nodes = nodes
        for name in KEYED_BY_NODE:
            if fields.get(name) is not None:
                fields[name] = _graphs.by_node(fields[name], nodes)
    return result


def survey_of(fields: dict[str, Any], nodes: list[Hashable] | None) -> Survey:
    survey = Survey(fields)
    if survey.depths is not None:
        survey.depths = [int(boards) for boards in survey.depths]
    if survey.quiet_patterns is not None and nodes is not None:
        survey.quiet_patterns = [_graphs.by_node(quiet, nodes) for quiet in survey.quiet_patterns]
    return survey


def claim_of(result: object, each_nodes: Iterator[list[Hashable] | None]) -> str:
    """The JSON of a result, or of a list of them."""
    if isinstance(result, str):
        return result
    if isinstance(result, list):
        return f"[{','.join(claim_of(one, each_nodes) for one in result)}]"
    fields = result.to_dict() if isinstance(result, Result) else result
    nodes = next(each_nodes, None)
    if nodes is None or not isinstance(fields, dict):
        return to_json(fields)
    listed = {
        name: _graphs.in_order(fields[name], nodes, f"`{name}`")
        for name in KEYED_BY_NODE
        if isinstance(fields.get(name), dict)
    }
    return to_json({**fields, **listed})
