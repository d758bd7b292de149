"""Python's values as the kit takes them. No other package is imported."""

import json
import sys
from itertools import pairwise
from typing import Any, TypeAlias

from ._native import to_json

# The command's text, a value's JSON, or rows, columns and their bits.
Packed: TypeAlias = bytes | str | tuple[int, int, bytes]

CONTAINERS = (list, tuple, dict)
# For fewer cells, lists are quicker than numpy's calls.
LEAST_FOR_BITS = 200
# A sparse matrix with fewer entries is simply written out.
LEAST_FOR_LISTS = 10_000


def _bits(array: Any) -> Packed | None:
    """A large board of zeros and ones, which a list would make a hundred times as slow."""
    numpy = sys.modules.get("numpy")
    # A subclass may mean more than its numbers, as a masked array does.
    if numpy is None or type(array) is not numpy.ndarray:
        return None
    if array.dtype.kind == "f" and ((array == 0) | (array == 1)).all():
        array = array.astype(bool)
    if array.dtype.kind not in "biu":
        return None
    if numpy.bitwise_or.reduce(array, axis=None) not in (0, 1):
        return None
    rows, cols = array.shape
    cells = array.astype(numpy.uint8, copy=False)
    return rows, cols, numpy.packbits(cells, axis=1, bitorder="little").tobytes()


def _of_array(array: Any, is_board: bool) -> Packed:
    is_large = is_board and array.ndim == 2 and getattr(array, "size", 0) >= LEAST_FOR_BITS
    return (_bits(array) if is_large else None) or to_json(array)


def _is_numbers(lights: object) -> bool:
    rows = lights if isinstance(lights, list | tuple) else ()
    return hasattr(lights, "ndim") or not any(isinstance(row, str) for row in rows)


def _count(cells: object) -> int:
    """The numbers among lists of them. None is a hole."""
    return sum(map(_count, cells)) if isinstance(cells, list) else int(cells is not None)


def with_listed_buttons(level: object) -> object:
    """A level's large sparse `matrix` as `buttons`, since its zeros may not fit the memory."""
    # A matrix in scipy's DOK format is a dict too.
    if not isinstance(level, dict) or hasattr(level, "tocsr"):
        return level
    if not hasattr(level.get("matrix"), "tocsr"):
        return level
    buttons, lights = level["matrix"].shape
    colours = level.get("colours", level.get("colors", 2))
    is_usual = "buttons" not in level and "lights" in level and _is_numbers(level["lights"])
    if buttons * lights < LEAST_FOR_LISTS or not is_usual or colours not in range(2, 65):
        return level
    count = _count(json.loads(to_json(level["lights"])))
    if count != lights:
        advice = "; it has a row for each of those, so transpose it" if buttons == count else ""
        raise ValueError(
            f"`matrix`: its rows have {lights} numbers, "
            f"expected one for each of the {count} lights{advice}"
        )
    matrix = level["matrix"].tocsr()
    if (matrix.data % 1 != 0).any():
        raise ValueError("`matrix`: found a fraction, expected whole numbers")
    steps = matrix.data.astype("int64") % colours
    moved = matrix.indices.repeat(steps).tolist()
    totals = [0, *steps.cumsum().tolist()]
    ends = [totals[entries] for entries in matrix.indptr.tolist()]
    rest = {name: value for name, value in level.items() if name != "matrix"}
    return {**rest, "buttons": [moved[start:end] for start, end in pairwise(ends)]}


def pack(value: object, is_board: bool) -> Packed:
    """`is_board` says whether an array of two dimensions is one board."""
    if isinstance(value, CONTAINERS):
        return to_json(value)
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if hasattr(value, "ndim"):
        return _of_array(value, is_board)
    if value is None or isinstance(value, int | float):
        raise TypeError(f"found {value!r}, expected a text, a level, a board or a graph")
    return to_json(value)
