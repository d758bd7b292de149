"""The four functions."""

import json
import warnings
from collections.abc import Hashable, Mapping
from typing import Any, Literal, overload

from . import _graphs, _native
from ._native import to_json
from ._results import Result, Survey, claim_of, result_of, survey_of
from ._values import Packed, pack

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


def _prepare(
    puzzle: str | int, value: Any, options: dict[str, Any]
) -> tuple[tuple[str, str, Packed], Nodes]:
    nodes = None
    if _graphs.is_graph(value):
        if puzzle != "lights":
            raise TypeError(f"a graph is an input of lights, not of {puzzle}")
        nodes = list(value)
        value = _graphs.take_level(value, options)
    packed = pack(value, is_board=not options.get("each"))
    return (str(puzzle), to_json(options) if options else "{}", packed), nodes


def _with_like(options: dict[str, Any]) -> tuple[str, Nodes]:
    like = options.get("like")
    if like is None or not _graphs.is_graph(like):
        return to_json(options), None
    options["like"] = _graphs.take_level(like, options)
    return to_json(options), list(like)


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
    rows, a numpy array or a networkx graph. The options are the command's flags, such as
    `colours=3` or `time_limit="2s"`. A time limit gives the best plan so far.
    """
    source, nodes = _prepare(puzzle, input, _merged(options, more))
    found = _unpack(_native.solve(*source))
    if isinstance(found, list):
        return [result_of(fields) for fields in found]
    result = result_of(found, nodes)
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
    given, _ = _with_like(_merged(options, more))
    inputs: list[Any] = _unpack(_native.generate(str(puzzle), given))
    return inputs


def survey(puzzle: str | int, options: Options = None, **more: Any) -> Survey:
    """Says what is true of every board under some rules."""
    given, nodes = _with_like(_merged(options, more))
    return survey_of(_unpack(_native.survey(str(puzzle), given)), nodes)
