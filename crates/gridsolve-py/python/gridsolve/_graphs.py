"""A networkx graph as a level of lights.

The path a - b - c, all lit, is `{"lights": [1, 1, 1], "buttons": [[0, 1], [1, 0, 2], [2, 1]]}`,
and that level's plan `[0, 1, 0]` is `{"a": 0, "b": 1, "c": 0}`.
"""

import sys
from collections.abc import Hashable, Mapping
from typing import Any


def is_graph(value: object) -> bool:
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(value, networkx.Graph)


def take_level(graph: Any, options: dict[str, Any]) -> dict[str, object]:
    """A level holds its own rules, so those move into it from `options`."""
    number = {node: at for at, node in enumerate(graph)}
    buttons = [
        [number[node], *(number[other] for other in graph[node] if other != node)] for node in graph
    ]
    lit = {node: data["lit"] for node, data in graph.nodes(data=True) if "lit" in data}
    lights = in_order(lit, list(graph), "`lit`") if lit else [1] * len(graph)
    level: dict[str, object] = {"lights": lights, "buttons": buttons}
    for field, attribute, usual in (("costs", "cost", 1), ("limits", "limit", None)):
        if any(attribute in data for _, data in graph.nodes(data=True)):
            level[field] = [value for _, value in graph.nodes(data=attribute, default=usual)]

    for name in ("colours", "colors"):
        if options.get(name) is not None and "colours" not in level:
            level["colours"] = options.pop(name)
    if isinstance(options.get("target"), Mapping):
        level["target"] = in_order(options.pop("target"), list(graph), "`target`")
    elif options.get("uniform") is True:
        del options["uniform"]
        level["target"] = "uniform"
    return level


def in_order(by_node: Mapping[Any, object], nodes: list[Hashable], what: str) -> list[object]:
    for node in nodes:
        if node not in by_node:
            raise ValueError(f"the node {node!r} has no {what}; give every node one")
    if len(by_node) > len(nodes):
        raise ValueError(f"{what} names a node that the graph does not have")
    return [by_node[node] for node in nodes]


def by_node(numbers: list[int], nodes: list[Hashable]) -> dict[Hashable, int]:
    return dict(zip(nodes, numbers, strict=True))
