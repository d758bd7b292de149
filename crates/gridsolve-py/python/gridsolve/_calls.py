"""The four functions."""

import json
import warnings
from collections.abc import Hashable, Iterator, Mapping
from itertools import repeat
from typing import Any, Literal, overload

from . import _graphs, _native
from ._native import to_json
from ._results import Result, Survey, claim_of, result_of, survey_of
from ._values import Packed, pack, with_listed_buttons

Options = Mapping[str, object] | None
Nodes = list[Hashable] | None

_decode = json.JSONDecoder().raw_decode


def _unpack(reply: tuple[str, list[str]]) -> Any:
    text, notes = reply
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return _decode(text)[0]


def _merged(options: Options, more: dict[str, Any]) -> dict[str, Any]:
    return more if options is None else {**options, **more}


def _as_level(puzzle: str | int, value: Any, options: dict[str, Any]) -> tuple[object, Nodes]:
    """A graph takes its rules out of `options`."""
    if not _graphs.is_graph(value):
        return with_listed_buttons(value), None
    if puzzle != "lights":
        raise TypeError(f"a graph is an input of lights, not of {puzzle}")
    return _graphs.take_level(value, options), list(value)


def _take_like(puzzle: str | int, options: dict[str, Any]) -> Nodes:
    if options.get("like") is None:
        return None
    options["like"], nodes = _as_level(puzzle, options["like"], options)
    return nodes


def _prepare(
    puzzle: str | int, value: Any, options: dict[str, Any]
) -> tuple[tuple[str, str, Packed], Iterator[Nodes]]:
    """Also gives the nodes of each input in turn."""
    nodes: Iterator[Nodes]
    if options.get("like") is not None:
        own = _take_like(puzzle, options)
        value = value if own is None else _graphs.by_label(value, own, "light")
        nodes = repeat(own)
    elif options.get("each") and isinstance(value, list | tuple):
        if len({_graphs.is_graph(one) for one in value}) > 1:
            raise TypeError("found graphs beside other inputs, expected only one kind")
        given = options
        levels = []
        for one in value:
            options = dict(given)
            levels.append(_as_level(puzzle, one, options))
        value = [level for level, _ in levels]
        nodes = (own for _, own in levels)
    else:
        value, own = _as_level(puzzle, value, options)
        nodes = repeat(own)
    packed = pack(value, is_board=not options.get("each"))
    return (str(puzzle), to_json(options) if options else "{}", packed), nodes


@overload
def solve(
    puzzle: str | int, input: object, options: Options = None, *, each: Literal[True], **more: Any
) -> list[Result]: ...
@overload
def solve(puzzle: str | int, input: object, options: Options = None, **more: Any) -> Result: ...
def solve(
    puzzle: str | int, input: object, options: Options = None, **more: Any
) -> Result | list[Result]:
    """Finds the best plan, or with `each=True` that of each of several inputs.

    `puzzle` is a puzzle's or a judge's name. `input` is the command's text, a level, a list of
    rows, an array, a data frame or a graph. The options are the command's flags, such as
    `colours=3` or `time_limit="2s"`. A time limit gives the best plan so far.
    """
    source, nodes = _prepare(puzzle, input, _merged(options, more))
    found = _unpack(_native.solve(*source))
    if isinstance(found, list):
        return [result_of(fields, next(nodes)) for fields in found]
    result = result_of(found, next(nodes))
    result._source = source
    return result


@overload
def check(
    puzzle: str | int,
    input: object,
    result: Result | dict[str, Any] | str,
    options: Options = None,
    **more: Any,
) -> int: ...
@overload
def check(
    puzzle: str | int, input: object, result: list[Any], options: Options = None, **more: Any
) -> list[int]: ...
def check(
    puzzle: str | int, input: object, result: object, options: Options = None, **more: Any
) -> Any:
    """Replays a result, and gives its score. A `ValueError` says why its plan is illegal."""
    source, nodes = _prepare(puzzle, input, _merged(options, more))
    return _unpack(_native.check(*source, claim_of(result, nodes)))


def generate(puzzle: str | int, options: Options = None, **more: Any) -> list[Any]:
    """Makes inputs: levels for lights and counters, and texts for the others and for judges."""
    given = _merged(options, more)
    _take_like(puzzle, given)
    inputs: list[Any] = _unpack(_native.generate(str(puzzle), to_json(given)))
    return inputs


def survey(puzzle: str | int, options: Options = None, **more: Any) -> Survey:
    """Says what is true of every board under some rules."""
    given = _merged(options, more)
    nodes = _take_like(puzzle, given)
    return survey_of(_unpack(_native.survey(str(puzzle), to_json(given))), nodes)
