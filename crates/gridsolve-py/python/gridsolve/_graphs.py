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
    if isinstance(options.get("target"), Mapping) or _labels(options.get("target")) is not None:
        level["target"] = by_label(options.pop("target"), list(graph), "`target`")
    elif options.get("uniform") is True:
        del options["uniform"]
        level["target"] = "uniform"
    return level


def _labels(value: object) -> Any:
    """Those of a series, or of a data frame's columns."""
    pandas = sys.modules.get("pandas")
    is_labelled = pandas is not None and isinstance(value, pandas.Series | pandas.DataFrame)
    return getattr(value, "axes", [])[-1] if is_labelled else None


def by_label(value: Any, nodes: list[Hashable], what: str) -> object:
    """A mapping, a series, a data frame's columns or a list of series, in the nodes' order."""
    if isinstance(value, list | tuple):
        return [one if _labels(one) is None else by_label(one, nodes, what) for one in value]
    labels = _labels(value)
    if labels is None:
        is_by_node = isinstance(value, Mapping) and not hasattr(value, "tocsr")
        return in_order(value, nodes, what) if is_by_node and "lights" not in value else value
    # pandas' own numbering names no node, unless the nodes are numbers too.
    if list(labels) == list(range(len(labels))) and not set(labels) & set(nodes):
        return value
    if not labels.is_unique:
        raise ValueError(f"a node has more than one {what}")
    places = in_order({label: at for at, label in enumerate(labels)}, nodes, what)
    return value.take(places, axis=value.ndim - 1)


def in_order(by_node: Mapping[Any, object], nodes: list[Hashable], what: str) -> list[object]:
    for node in nodes:
        if node not in by_node:
            raise ValueError(f"the node {node!r} has no {what}; give every node one")
    if len(by_node) > len(nodes):
        raise ValueError(f"found a {what} for a node that the graph does not have")
    return [by_node[node] for node in nodes]


def by_node(numbers: list[int], nodes: list[Hashable]) -> dict[Hashable, int]:
    return dict(zip(nodes, numbers, strict=True))
